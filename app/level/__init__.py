"""The Level and Tune panels: what is known of the selected level, and changing it."""
