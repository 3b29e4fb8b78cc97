"""Sort with special tubes or custom rules, where the standard shortcuts do not all hold."""
