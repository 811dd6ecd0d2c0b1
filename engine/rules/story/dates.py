"""The campaign's calendar: the name of each day, and the day that a typed date means.

Time is a count of minutes since the midnight that began day 1. A calendar only names the days, so
changing it moves nothing.
"""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold, listed, quoted

TURN, HOUR, DAY = 10, 60, 1440
SPANS = {"turn": TURN, "hour": HOUR, "day": DAY, "week": 7 * DAY}
LAST_DAY = 694_000
MOST_MONTHS, LONGEST_MONTH = 100, 1000
HOURS = {"dawn": 6, "morning": 8, "noon": 12, "dusk": 18, "evening": 20, "night": 22}
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_CLOCK = r"(\d{1,2})(?::(\d\d))? ?(am|pm)|(\d{1,2}):(\d\d)|(" + "|".join(HOURS) + "|midnight)"
_TIME = re.compile(rf"(?:^|[ ,]+)(?:at )?(?:{_CLOCK})$")


class Month(Struct, frozen=True):
    name: str
    days: Annotated[int, Meta(ge=1, le=LONGEST_MONTH)]


class Date(NamedTuple):
    year: int
    month: int
    """Counted from 0."""
    day: int


class Calendar(Struct, frozen=True):
    sort: Literal["days", "real", "own"] = "days"
    first: Annotated[int, Meta(ge=-(10**9), le=10**9)] = 1
    """The place of day 1 among all days, where the first day of year 1 is 1."""
    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    first_weekday: int = 0

    def __post_init__(self) -> None:
        if self.sort == "own" and not self.months:
            raise ValueError("it has no months")

    def name(self, day: int) -> str:
        """Return a day's short name: "Day 3", or "3 Thaw"."""
        if self.sort == "days":
            return f"Day {day:,}"
        found = self._date(day)
        return f"{found.day} {self._month_names[found.month]}"

    def with_year(self, day: int) -> str:
        return self.name(day) if self.sort == "days" else f"{self.name(day)} {self._date(day).year}"

    def in_full(self, day: int) -> str:
        return " ".join(filter(None, (self.weekday(day), self.with_year(day))))

    def weekday(self, day: int) -> str:
        if self.sort == "real":
            return _WEEKDAYS.split()[self._real(day).weekday()]
        names = self.weekdays if self.sort == "own" else ()
        return names[(self.first_weekday + day - 1) % len(names)] if names else ""

    def moment(self, minutes: int) -> str:
        return f"{self.name(day_of(minutes))}, {time_of(minutes)}"

    def with_today(self, written: str, today: int) -> "Calendar":
        """Return the calendar on which day number `today` has the date that is written."""
        return replace(self, first=self._place(self._read(fold(written), today)) - today + 1)

    def read(self, written: str, now: int) -> tuple[int, int | None]:
        """Return the day that some words mean, and the minute of it if they give one."""
        text, minute, today = fold(written).replace("tonight", "today night"), None, day_of(now)
        if clock := _TIME.search(text):
            text, minute = text[: clock.start()], _minute(clock)
        if relative := re.fullmatch(r"(?:\+|in )(\d{1,6})(?: ?(day|week)s?)?", text):
            day = today + int(relative[1]) * (7 if relative[2] == "week" else 1)
        elif text in (nearby := {"": 0, "today": 0, "tomorrow": 1, "yesterday": -1}):
            day = today + nearby[text]
        elif number := re.fullmatch(r"(day ?)?(\d{1,6})", text.replace(",", "")):
            counted = number[1] or self.sort == "days"
            day = int(number[2]) if counted else self._next_numbered(int(number[2]), today)
        elif weekday := [n for n in range(today + 1, today + 101) if fold(self.weekday(n)) == text]:
            day = weekday[0]
        elif self.sort == "days":
            raise Refusal(f"{quoted(written)} is not a day such as 5, +3 or tomorrow 18:00.")
        else:
            day = self._place(self._read(text, today)) - self.first + 1
        if not 1 <= day <= LAST_DAY:
            side = f"before the campaign's first day, {self.with_year(1)}" if day < 1 else ""
            raise Refusal(f"{quoted(written)} is {side or 'too far ahead'}.")
        return day, minute

    @property
    def _month_names(self) -> list[str]:
        return _MONTHS.split() if self.sort == "real" else [each.name for each in self.months]

    def _real(self, day: int) -> date:
        return date.fromordinal(max(1, min(date.max.toordinal(), self.first + day - 1)))

    def _date(self, day: int) -> Date:
        if self.sort == "real":
            found = self._real(day)
            return Date(found.year, found.month - 1, found.day)
        years, left = divmod(self.first + day - 2, sum(each.days for each in self.months))
        month = 0
        while left >= self.months[month].days:
            left, month = left - self.months[month].days, month + 1
        return Date(years + 1, month, left + 1)

    def _place(self, wanted: Date) -> int:
        name = self._month_names[wanted.month]
        if self.sort == "real":
            with suppress(ValueError):
                return date(wanted.year, wanted.month + 1, wanted.day).toordinal()
        elif 1 <= wanted.day <= self.months[wanted.month].days:
            lengths = [each.days for each in self.months]
            return (wanted.year - 1) * sum(lengths) + sum(lengths[: wanted.month]) + wanted.day
        raise Refusal(f"There is no {wanted.day} {name} {wanted.year}.")

    def _next_numbered(self, number: int, today: int) -> int:
        days = range(today, today + 2 * LONGEST_MONTH)
        if found := next((each for each in days if self._date(each).day == number), 0):
            return found
        raise Refusal(f"No month to come has a day {number}.")

    def _read(self, text: str, today: int) -> Date:
        """Return a folded date. With no year, it is the one that is nearest to today."""
        names = list(map(fold, self._month_names))
        iso = re.fullmatch(r"(\d{1,4})-(\d\d?)-(\d\d?)", text)
        if iso and 1 <= int(iso[2]) <= len(names):
            return Date(int(iso[1]), int(iso[2]) - 1, int(iso[3]))
        day, year = r"(?P<day>\d{1,4})(?:st|nd|rd|th)?", r"(?:,? (?P<year>-?\d{1,4}))?"
        shapes = (rf"{day} (?:of )?(?P<month>.+?){year}", rf"(?P<month>.+?) {day}{year}")
        for match in filter(None, (re.fullmatch(shape, text) for shape in shapes)):
            alike = [n for n, name in enumerate(names) if name == match["month"]]
            alike = alike or [n for n, name in enumerate(names) if name.startswith(match["month"])]
            if len(alike) == 1:
                now = self._date(today)
                nearest = now.year + round((now.month - alike[0]) / len(names))
                return Date(int(match["year"] or nearest), alike[0], int(match["day"]))
        months = listed(self._month_names[:12], "and")
        raise Refusal(
            f"{quoted(text)} is not a date such as 3 {self._month_names[0]} 412. "
            f"The months are {months}."
        )


@lru_cache(maxsize=8)
def decoded(stored: str) -> Calendar:
    """Return a stored calendar. With none, or a broken one, the days are simply counted."""
    try:
        return msgspec.json.decode(stored, type=Calendar)
    except msgspec.DecodeError:
        return Calendar()


def read_months(written: str) -> tuple[Month, ...]:
    """Return the months in "Thaw 30, Sowing 31". One with no number has 30 days."""
    months: list[Month] = []
    for part in names_in(written):
        match = re.fullmatch(r"(.+?)[ :(]+(\d{1,6})(?: days?)?\)?", part)
        name, days = (match[1], int(match[2])) if match else (part, 30)
        if not 1 <= days <= LONGEST_MONTH:
            raise Refusal(f"{quoted(name)} must have from 1 to {LONGEST_MONTH:,} days.")
        if fold(name) in (fold(each.name) for each in months):
            raise Refusal(f"Two months are named {quoted(name)}.")
        months.append(Month(name, days))
    if not months:
        raise Refusal("Name the months, such as Thaw 30, Sowing 31.")
    return tuple(months)


def names_in(written: str) -> tuple[str, ...]:
    names = tuple(filter(None, (" ".join(it.split())[:60] for it in re.split(r"[,;\n]", written))))
    if len(names) > MOST_MONTHS:
        raise Refusal(f"A calendar has at most {MOST_MONTHS} months, and as many weekdays.")
    return names


def day_of(minutes: int) -> int:
    return minutes // DAY + 1


def time_of(minutes: int) -> str:
    return f"{minutes % DAY // HOUR:02}:{minutes % HOUR:02}"


def at(day: int, minute: int = 0) -> int:
    return (day - 1) * DAY + minute


def _minute(clock: re.Match[str]) -> int:
    if clock[6]:
        return HOURS.get(clock[6], 0) * HOUR
    hour, minute = int(clock[1] or clock[4]), int(clock[2] or clock[5] or 0)
    if minute >= HOUR or hour > (12 if clock[3] else 23):
        raise Refusal(f"{quoted(clock[0].strip(' ,'))} is not a time of day.")
    return ((hour % 12 + 12 * (clock[3] == "pm")) if clock[3] else hour) * HOUR + minute
