"""Sort levels as other programs and people write them."""
