"""Dates and times of day as people and instruments write them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import numpy as np
from dateutil import parser

_DAY = 86_400
_EPOCH = datetime(1970, 1, 1)
_DATE = re.compile(
    r"(?<![\d.:])(\d{4}[-/.]\d\d?[-/.]\d\d?|(\d\d?)(?:([-/])(\d\d?)[-/](?:\d{4}|\d\d)|\.\d\d?\.\d{4})"
    r"|\d\d?[-. ]+[^\W\d]{3,9}[-., ]+\d{2,4}|[^\W\d]{3,9}\.? \d\d?,? \d{4})(?!\d)"
)
_MINUTES = re.compile(r"(\d+):([0-5]\d(?:[.,]\d+)?)")
_OTHER_DAY = re.compile(r"export|print|generated|version|firmware|build|calibrat|expir", re.I)
_SHORT_DATE = re.compile(r"(\d\d?\.\d\d?\.)\d\d +\d")
_HOUR = re.compile(
    r"(?<!\d)(\d\d?)(?::(\d\d?)(?::(\d\d?(?:[.,]\d+)?))?|\.(\d\d)\.(\d\d))\s*([ap]m)?"
    r"\s*(z|utc|[+-]\d\d:?\d\d)?",
    re.I,
)


@dataclass(frozen=True)
class Times:
    """`seconds` count from 1970 if `dated`, and otherwise from anywhere. NaN is unreadable."""

    seconds: np.ndarray
    dated: bool = False
    aware: bool = False
    undecided: str | None = None

    @classmethod
    def of_numbers(cls, numbers: np.ndarray, unit_s: float) -> "Times":
        """Counts that fall between the years 2000 and 2100 are Unix time, in s, ms, µs or ns."""
        known = numbers[np.isfinite(numbers)]
        for scale in (1, 1e3, 1e6, 1e9):
            if len(known) and known.min() / scale > 9.4e8 and known.max() / scale < 4.1e9:
                return cls(numbers / scale, dated=True, aware=True)
        return cls(numbers * unit_s)

    @classmethod
    def of_minutes(cls, texts: Sequence[str]) -> "Times | None":
        """A stopwatch's 01:30, unless it could as well be hours and minutes of a day."""
        found = [_MINUTES.fullmatch(text) for text in texts]
        seconds = np.array(
            [60 * int(f[1]) + float(f[2].replace(",", ".")) if f else np.nan for f in found]
        )
        known = seconds[~np.isnan(seconds)]
        if 2 * len(known) <= len(texts):
            return None
        if known[0] > 1 and known.max() <= 24 * 60 and not (known % 1).any():
            return None
        seconds[~np.isnan(seconds)] = np.unwrap(known, period=3600)
        return cls(seconds)

    @classmethod
    def of_texts(cls, texts: Sequence[str], day_first: bool | None) -> "Times":
        """If nothing says whether 01/02 is in January, the times are left `undecided`."""
        day_first = day_order(texts) if day_first is None else day_first
        doubt = next(filter(_is_ambiguous, texts), None) if day_first is None else None
        if doubt:
            either = [cls.of_texts(texts, order).seconds for order in (True, False)]
            return cls(min(either, key=lambda s: np.nanmax(s) - np.nanmin(s)), undecided=doubt)
        read = [_read(text, bool(day_first)) for text in texts]
        seconds = np.array([seconds for seconds, _, _ in read], dtype=float)
        if dated := any(dated for _, dated, _ in read):
            seconds[[not dated for _, dated, _ in read]] = np.nan
        else:
            known = ~np.isnan(seconds)
            seconds[known] = np.unwrap(seconds[known], period=_DAY)
        return cls(seconds, dated, dated and any(aware for _, _, aware in read))

    def moment(self, row: int) -> datetime | None:
        if not self.dated or np.isnan(self.seconds[row]):
            return None
        moment = _EPOCH + timedelta(seconds=float(self.seconds[row]))
        return moment.replace(tzinfo=UTC) if self.aware else moment


def are_day_counts(numbers: np.ndarray, named_date: bool) -> bool:
    """A spreadsheet's dates from 2000 to 2060. Seconds can be as large, but step further."""
    known = numbers[np.isfinite(numbers)]
    if not len(known) or known.min() < 36_526 or known.max() > 58_441:
        return False
    steps = np.diff(np.unique(known))
    return named_date or (len(steps) > 0 and bool(np.median(steps) < 9e-4))


def spell_day_count(days: float) -> str:
    if not np.isfinite(days):
        return ""
    moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * _DAY, 3))
    return moment.isoformat(" ")


def day_order(texts: Iterable[str]) -> bool | None:
    """Whether the day comes first, going by the first date that can be read only one way."""
    for text in texts:
        if (found := _DATE.search(text)) and found[3] and max(int(found[2]), int(found[4])) > 12:
            return int(found[2]) > 12
    return None


def lead_time(lead: Iterable[tuple[int, str]], day_first: bool | None) -> Times:
    """The first date in the lines above a table that can be that of measuring."""
    dated = (text for _, text in lead if _DATE.search(text) and not _OTHER_DAY.search(text))
    return Times.of_texts([next(dated, "")], day_first)


def is_time(text: str) -> bool:
    """A date, an hour or both, and nothing else."""
    rest = _HOUR.sub("", _DATE.sub("", _full_year(text))).strip(" T,")
    return bool(text) and (not rest or bool(_MINUTES.fullmatch(text)))


def _full_year(text: str) -> str:
    short = _SHORT_DATE.match(text)
    return f"{short[1]}20{text[short.end(1) :]}" if short else text


def _is_ambiguous(text: str) -> bool:
    found = _DATE.search(text)
    return bool(found and found[3] and int(found[2]) != int(found[4]))


def _read(text: str, day_first: bool) -> tuple[float, bool, bool]:
    """Seconds, whether there was a date, and whether there was a time zone."""
    text = _full_year(text)
    date = _DATE.search(text)
    midnight = _midnight(date[0], day_first) if date else 0.0
    if not (
        hour := _HOUR.search(text, date.end() if date else 0)
        or (date and _HOUR.match(text[: date.start()]))
    ):
        return midnight if date else np.nan, bool(date), False
    hours = int(hour[1]) % 12 + 12 * (hour[6].lower() == "pm") if hour[6] else int(hour[1])
    seconds = float((hour[3] or hour[5] or "0").replace(",", "."))
    seconds += midnight + 3600 * hours + 60 * int(hour[2] or hour[4])
    if (zone := hour[7]) and zone[0] in "+-":
        seconds -= int(f"{zone[0]}1") * (3600 * int(zone[1:3]) + 60 * int(zone[-2:]))
    return seconds, bool(date), bool(zone)


@lru_cache(maxsize=1024)
def _midnight(date: str, day_first: bool) -> float:
    # No country puts the month first between points, or the day second after the year.
    day_first = not date[:4].isdigit() and (day_first or "." in date)
    try:
        day = parser.parse(date, dayfirst=day_first, ignoretz=True)
    except (ValueError, OverflowError):
        return np.nan
    parts = re.fullmatch(r"(\d\d?)\D(\d\d?)\D\d+", date)
    # The parser would quietly swap a day and a month that do not fit the order.
    swapped = parts and day.day != int(parts[1 if day_first else 2])
    return np.nan if swapped else (day - _EPOCH).total_seconds()
