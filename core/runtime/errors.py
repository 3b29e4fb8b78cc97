"""Failures that are the user's to hear about, as opposed to bugs."""


class FileError(Exception):
    """A file can't be read or written. The text names the file, the place and the cause."""

    def __init__(self, file: object, cause: str, place: str = "") -> None:
        super().__init__(": ".join(part for part in (str(file), place, cause) if part))

    def __reduce__(self) -> tuple[object, ...]:
        """Make it picklable, so that a worker process can return it."""
        return type(self), ("", str(self))


def cause_of(error: OSError) -> str:
    """The operating system's message, in lower case."""
    return (error.strerror or str(error)).lower()


class IllegalMove(Exception):
    """The rules refuse a move. The text says why."""


class RulesFailed(Exception):
    """A custom rule is missing, did not compile, or raised. The text names the profile, the rule and the cause."""


class Refusal(Exception):
    """A task can't be done on this level. The text says why."""

    numbers: tuple[int, ...] = ()  # of the levels at fault, where the task had many


class CannotShow(Exception):
    """No picture can be made. The text says why."""
