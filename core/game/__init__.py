"""What the shell needs from a game, and the values that every game shares: sessions, verdicts and trap maps."""
