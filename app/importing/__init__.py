"""Bringing levels into the open pack: from files, by dropping, and through the clipboard."""
