"""Small pieces of English that messages share."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def sentence(clause: str) -> str:
    """Capitalise the first letter only: the rest may hold a user's own names."""
    return clause[:1].upper() + clause[1:]


def duration(seconds: float) -> str:
    return f"{max(1, round(seconds))} s" if seconds < 90 else f"{round(seconds / 60)} min"
