"""Difficulty scores, and the curves that packs are generated along."""
