"""Values, rules and files. Nothing here knows Qt."""
