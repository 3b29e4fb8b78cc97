"""The fast path for sort levels under the standard rules."""
