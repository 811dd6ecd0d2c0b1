"""Decides which of the things that were put on the player screen it has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from tablekeeper.engine.actions import play
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import turns
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.races import race
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import LoreCategory
from tablekeeper.gui.session.screen_state import PARTY, ROLL, TURNS


class Arrangement(NamedTuple):
    """The ids of what stands in each part of the screen."""

    turns: bool = False
    pages: tuple[str, ...] = ()
    clocks: tuple[str, ...] = ()
    roll: bool = False
    party: tuple[str, ...] | None = None
    props: tuple[str, ...] = ()
    """The pages that are drawn as on paper."""


def has_a_look(record: Record) -> bool:
    """Return whether a record is shown as a prop. A picture with no look is shown large."""
    if record.kind != "lore" or record.values.get("category") != LoreCategory.HANDOUT:
        return False
    return bool(record.values.get("prop_look") or (record["notes"].strip() and not record.picture))


def arrange(view: PlayerView, things: Sequence[str], scene: Record | None) -> Arrangement:
    shown = [record for thing in things if (record := view.find(thing))]
    texts = [record for record in shown if record.kind != "clock"]
    if texts and texts[-1].kind in race.KINDS:  # a race needs the whole width
        texts = texts[-1:]
    else:
        texts = [each for each in texts if each.kind not in race.KINDS]
        charts = [each for each in texts if each.kind == "map"][
            -1:
        ]  # a map stays until it is taken off
        texts = charts + [each for each in texts if each.kind != "map"][len(charts) - 2 :]
    party = None
    if PARTY in things:
        members = scenes.party(view, view.find(scene.parent) if scene else None)
        party = tuple(each.id for each in turns.seated(view, members))
    return Arrangement(
        TURNS in things and turns.running(view) is not None,
        tuple(each.id for each in texts),
        tuple(each.id for each in shown if each.kind == "clock"),
        ROLL in things and view.entry(view.setting(play.OPEN_ROLL)) is not None,
        party,
        tuple(each.id for each in texts if has_a_look(each)),
    )
