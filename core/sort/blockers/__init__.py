"""Special tubes: gates, keys, hidden units, own capacities and one-colour tubes."""
