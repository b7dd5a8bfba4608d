"""Dates as people write them."""

import re
from collections.abc import Iterator
from datetime import date, datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DATE = re.compile(
    rf"""(?=[\d{"".join(month[0] for month in _MONTHS)}])(?<!\d)(?:
        (?P<y1>\d{{4}})[-/.年][ ]?(?P<m1>\d\d?)[-/.月][ ]?(?P<d1>\d\d?)
      | (?P<y2>(?:19|20)\d\d)(?P<m2>\d\d)(?P<d2>\d\d)
      | (?P<d3>\d\d?)(?:st|nd|rd|th|\.)?[\s-](?:of\s)?(?P<m3>{_MONTH})\.?,?[\s-](?P<y3>\d{{4}})
      | \b(?P<m4>{_MONTH})\.?\s(?P<d4>\d\d?)(?:st|nd|rd|th)?,?\s(?P<y4>\d{{4}})
      | (?P<d5>\d\d?)(?P<separator>[-/.])(?P<m5>\d\d?)[-/.](?P<y5>\d{{4}})
    )(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)


def find_date(text: str, *, day_first: bool = False) -> str | None:
    """The first date in the text, as `YYYY-MM-DD`.

    `03/04/2026` could be either of two days, so it is no date unless the format says that the day comes first.
    """
    for match in _DATE.finditer(text):
        form = (match.lastgroup or "")[-1]
        written = match["m" + form]
        month = int(written) if written.isdigit() else _MONTHS.index(written[:3].casefold()) + 1
        day = int(match["d" + form])
        if form == "5":
            if month > 12:
                day, month = month, day
            elif day <= 12 and day != month and not day_first and match["separator"] != ".":
                continue
        try:
            return date(int(match["y" + form]), month, day).isoformat()
        except ValueError:
            continue
    return None


def date_at(text: str, position: int = 0) -> str | None:
    """The date that starts exactly there."""
    match = _DATE.match(text, position)
    return find_date(match[0]) if match else None


def dates_in(text: str) -> Iterator[tuple[int, str]]:
    """Each date, with where it starts."""
    return ((match.start(), day) for match in _DATE.finditer(text) if (day := find_date(match[0])))


def iso_time(text: str) -> datetime | None:
    """A date or time in ISO form. None if the text is none, or names one that does not exist."""
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None
