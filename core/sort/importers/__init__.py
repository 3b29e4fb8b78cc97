"""Sort levels as other programs and people write them.

A `game_format` describes a file. With one, `text_file` or `tree_file` finds each level's words, and `boards` makes our
JSON of them. Without one, `text_proposals` and `tree_proposals` list formats, and `inference` takes the one whose
levels come out valid. `reading` joins these steps.
"""
