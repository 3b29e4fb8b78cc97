"""The parts of a difficulty rating that games share."""
