"""Sort levels as other programs and people write them. `foreign` is the way in.

A text goes through `lines`, `sheets` and `brackets`. Then `texts` chooses one of the `dialects`, in which `grouping`
and `tables` make a `Sketch` of each level. JSON gets there by `json_search` and `json_levels`, unless it is already
in our shape, as `declared` tells. `settling` decides what the sketches leave open, and gives a pack's JSON.
"""
