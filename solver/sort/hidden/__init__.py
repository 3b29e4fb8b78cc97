"""The fairness of levels with hidden units. No other level loads it."""
