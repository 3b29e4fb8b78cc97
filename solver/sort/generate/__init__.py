"""Sort boards for the generator to try."""
