"""Proofs, hints and analysis. Nothing here knows Qt."""
