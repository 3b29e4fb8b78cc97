"""Sort levels in the binary pack, the CSV report and Unity JSON."""
