"""Finds the scene that is being played, though the game master may be reading another."""

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.journal import SCENE_BEGUN, Entry
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import maps, scenes
from tablekeeper.engine.rules.story.views import Scene

_LOOKED_AT = 100
"""How many lines of the journal."""


def scene(reader: CampaignReader) -> Record | None:
    """Return the unfinished scene that was last begun or rolled in tonight, or else that on the
    table. The one on the table also counts if the party stands in it."""
    shown, night = scenes.in_play(reader), reader.setting("night")
    if shown is None or not night or _holds_the_party(reader, shown):
        return shown
    named = filter(None, map(_scene_of, reader.journal(_LOOKED_AT, night=night)))
    last = reader.find(next(named, None))
    return last if last and last.parent == shown.parent and not Scene(last).played else shown


def _holds_the_party(reader: CampaignReader, room: Record) -> bool:
    return any(maps.read(reader, it).party_room == room for it in maps.pinning(reader, room.id))


def _scene_of(entry: Entry) -> str | None:
    return entry.record if entry.tells(SCENE_BEGUN) else entry.data.get("about", {}).get("scene")
