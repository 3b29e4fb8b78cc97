"""Times as people read them."""

from datetime import date, datetime


def moment(seconds: float) -> str:
    """To the second, since several saves may fall in one minute."""
    then = datetime.fromtimestamp(seconds)
    days = (date.today() - then.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{then.day} {then:%b %Y}")
    return f"{day} at {then:%H:%M:%S}"
