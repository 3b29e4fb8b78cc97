"""The command line. Only opening the editor loads Qt."""
