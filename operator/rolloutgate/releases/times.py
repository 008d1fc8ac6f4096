"""The times and durations that a user may give."""

from datetime import datetime, timedelta

LONGEST_DURATION = timedelta(days=365)


def mistake_in(instant: datetime) -> str | None:
    """Why objects cannot be judged as at this time. It completes a sentence that begins with the time."""
    if instant.utcoffset() is None:
        return "has no time zone. Write it as in 2026-03-01T12:00:00Z."
    if not 1970 <= instant.year < 9000:
        return "is not between the years 1970 and 9000."
    return None
