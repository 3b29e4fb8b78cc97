"""Sort levels as other programs and people write them. `importer` is the entry point.

A text is split by `lines`, `sheets` and `brackets`. `texts` then chooses one of the `dialects`, and `grouping` and
`tables` make a `RawLevel` of each level. JSON gets there through `json_search` and `json_levels`, unless `level_data`
finds it in our shape already. `resolving` decides what is still ambiguous, and gives a pack's JSON.
"""
