"""Work on a whole pack: the release gate, comparing versions, and exporting."""
