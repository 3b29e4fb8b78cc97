"""Rinse: washing a wall of tiles with a few pours of water."""
