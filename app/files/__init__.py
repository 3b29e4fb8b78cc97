"""Opening and saving packs, with autosaves, backups and reloading."""
