"""The Level panel: the selected level's fields, verdict, score and checks."""
