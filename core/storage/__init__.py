"""Writing files safely: atomic saves, backups and the program's own folders."""
