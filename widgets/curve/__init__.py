"""The curve panel."""
