"""Reading levels from any supported file or folder."""
