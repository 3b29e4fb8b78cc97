"""Ball Sort and Water Sort: the level, its edits and its rules."""
