"""The preview's animation and physics, with no drawing."""
