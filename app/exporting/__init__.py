"""File › Export: levels, reports and pictures."""
