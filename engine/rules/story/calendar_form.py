"""The questions that set up a campaign's calendar."""

from datetime import date

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold
from tablekeeper.engine.model.fields import Choice, Option, Text
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import dates, timeline
from tablekeeper.engine.rules.story.dates import Calendar

_SORTS = (
    Option(id="days", label="Count the days"),
    Option(id="real", label="The real one"),
    Option(id="own", label="My own"),
)


def asked(ask: Prompter, reader: CampaignReader) -> tuple[Calendar, int]:
    """Return the calendar and the present time that the answers come to."""
    old, now = timeline.calendar(reader), timeline.now(reader)
    today = dates.day_of(now)
    sort = ask(Choice(id="sort", label="Calendar", options=_SORTS, default=old.sort))
    new, written = Calendar(), old.with_year(today) if old.sort == sort else ""
    if sort == "real":
        new = Calendar("real", date.today().toordinal() - today + 1)
        written = ask(
            Text(id="real_date", label="Today is", default=written or new.with_year(today))
        )
    elif sort == "own":
        months = ", ".join(f"{each.name} {each.days}" for each in old.months)
        months = ask(Text(id="months", default=months, hint="Thaw 30, Sowing 31, Highsun 30"))
        weekdays = ask(Text(id="weekdays", default=", ".join(old.weekdays), hint="If it has any"))
        written = ask(Text(id="own_date", label="Today is", default=written, hint="3 Thaw 412"))
    clock = ask(Text(id="time", label="The time is", default=dates.time_of(now), short=True))
    if sort == "own":
        new = Calendar("own", 2 - today, dates.read_months(months), dates.names_in(weekdays))
        if new.weekdays:
            names = {str(n): name for n, name in enumerate(new.weekdays)}
            same = (key for key, name in names.items() if name == old.weekday(today))
            weekday = int(ask.one_of("weekday", "Today's weekday", names, next(same, "0")))
            new = replace(new, first_weekday=(weekday - today + 1) % len(names))
    if sort != "days" and fold(written):
        new = new.with_today(written, today)
    if (minute := Calendar().read(clock, now)[1]) is None:
        raise Refusal("Give the time of day, such as 18:30 or dusk.")
    ask.say(f"It is {new.in_full(today)}, {dates.time_of(minute)}.")
    return new, dates.at(today, minute)
