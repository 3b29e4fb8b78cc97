"""The pack as a whole: its list, table, curve and rules, and generating it."""
