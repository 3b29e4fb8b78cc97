"""The formats that levels and pictures are exported in."""
