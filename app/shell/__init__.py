"""What every feature is given: the action registry, docks, notices and the other shared services."""
