"""The fast search for levels with no special tubes and no custom rules."""
