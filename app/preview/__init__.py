"""The Preview and Style panels, and the demos that show them off."""
