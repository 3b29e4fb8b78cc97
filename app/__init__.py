"""The editor's document, jobs and controllers, and the command line."""
