import pytest

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.rules.story import dates
from tablekeeper.engine.rules.story.dates import Calendar

OWN = Calendar(
    "own", 1, dates.read_months("Thaw 30, Sowing: 31 days; Long Night 5"), ("Sun", "Moon", "Star")
)
VIENNA = Calendar("real").with_today("28 February 1968", 1)


def test_the_real_calendar_has_leap_years_and_weekdays():
    # 1968 was a leap year, and its 1 March a Friday.
    assert [VIENNA.in_full(day) for day in (2, 3)] == [
        "Thursday 29 February 1968",
        "Friday 1 March 1968",
    ]


def test_a_calendar_of_ones_own_runs_through_its_months_into_the_next_year():
    own = OWN.with_today("30 thaw 412", 1)
    assert [own.in_full(day) for day in (1, 2, 33, 37, 38)] == [
        "Sun 30 Thaw 412",
        "Moon 1 Sowing 412",
        "Star 1 Long Night 412",
        "Sun 5 Long Night 412",
        "Moon 1 Thaw 413",
    ]


@pytest.mark.parametrize("calendar", [Calendar(), VIENNA, OWN, OWN.with_today("2 Sowing -3", 9)])
def test_every_day_is_read_back_from_its_name(calendar):
    for day in (*range(1, 140), 1000, 99_999):
        assert calendar.read(calendar.with_year(day), 0) == (day, None)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("tomorrow", (2, None)),
        ("tonight", (1, 1320)),
        ("+3", (4, None)),
        ("in 2 weeks", (15, None)),
        ("day 5 at dusk", (5, 1080)),
        ("March 3rd, 6:30pm", (5, 1110)),
        ("1968-03-03 00:05", (5, 5)),
        ("3", (5, None)),
        ("friday 12am", (3, 0)),
        ("  3 MAR  ", (5, None)),
    ],
)
def test_a_day_is_written_in_many_ways(written, meant):
    assert VIENNA.read(written, 480) == meant


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("30 February", "no 30 February 1968"),
        ("1 January 1968", "before the campaign's first day"),
        ("3 Ma", "not a date"),
        ("today 25:00", "not a time of day"),
        ("day 999999", "too far ahead"),
    ],
)
def test_what_is_no_day_is_refused_with_its_cause(written, cause):
    with pytest.raises(Refusal, match=cause):
        VIENNA.read(written, 480)


@pytest.mark.parametrize(
    "stored", ["", "{", '{"sort": "own"}', '{"months": [{"name": "A", "days": 0}]}']
)
def test_a_broken_calendar_counts_the_days(stored):
    assert dates.decoded(stored).in_full(3) == "Day 3"
