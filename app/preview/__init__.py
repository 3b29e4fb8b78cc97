"""The Preview and Style panels."""
