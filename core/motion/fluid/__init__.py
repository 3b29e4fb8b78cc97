"""Liquid as particles."""
