"""Who would fight in a scene, copied out of the campaign so that trials can change nothing."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.engine.model.fields import Derived, Number, Resource
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.rules.combat import groups, loot, turns
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.reader import CampaignReader, descendants
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.gear.views import Follower
from tablekeeper.engine.rules.story import persons, scenes
from tablekeeper.engine.rules.story.views import Scene

_UNREAD = {"notes", "gm_notes", "read_aloud", "pressure", "stakes", "exit", "board_place"}


class Lineup(Struct, frozen=True):
    system: System
    party: tuple[Record, ...]
    foes: tuple[Record, ...]
    gear: tuple[Record, ...]
    settings: Mapping[str, Value]
    turn_order: Record
    """It has the method that the table last used, and the seating."""
    scene: Record

    @property
    def band(self) -> list[Record]:
        """Return the most numerous sort of foe."""
        return max(groups.banded(self.foes).values(), key=len)

    @property
    def band_name(self) -> str:
        return copies.stem_of(self.band[0].name).removeprefix("The ")

    @property
    def unarmed(self) -> list[Record]:
        """Return the foes who have no attack on their sheets and no weapon, as when just named."""
        attacks, holders = self.system.gear.attacks, {it.id: it.parent for it in self.gear}
        armed = {holders.get(it.parent or "", it.parent) for it in self.gear if it.kind == "item"}
        return [it for it in self.foes if it.values.get(attacks) == () and it.id not in armed]

    def one_fewer(self) -> "Lineup | None":
        foes = tuple(each for each in self.foes if each is not self.band[-1])
        return replace(self, foes=foes) if foes else None

    def one_more(self) -> "Lineup":
        """Return the lineup with a twin of the last of the band, who has the same gear."""
        ids, made = {self.band[-1].id}, [replace(self.band[-1], id=f"{self.band[-1].id}+")]
        for each in self.gear:
            if each.parent in ids:
                ids.add(each.id)
                made.append(replace(each, id=f"{each.id}+", parent=f"{each.parent}+"))
        return replace(self, foes=(*self.foes, made[0]), gear=(*self.gear, *made[1:]))


def has_forecast(reader: CampaignReader) -> bool:
    return System.of(reader.system).hooks.fight.turn is not None


def foes_of(reader: CampaignReader, scene: Record) -> list[Record]:
    """Return a scene's NPCs who have statistics and do not travel with the party."""
    return [
        each
        for each in filter(None, map(reader.find, Scene(scene).cast))
        if each.kind == "npc"
        and not persons.lacks_stats(reader.system, each)
        and not Follower.of(reader.system, each).with_party
    ]


def left_out(reader: CampaignReader, scene: Record) -> list[Record]:
    """Return a scene's NPCs who are in no forecast, as they have no statistics."""
    cast = (it for it in map(reader.find, Scene(scene).cast) if it and it.kind == "npc")
    return [each for each in cast if persons.lacks_stats(reader.system, each)]


def lacking(reader: CampaignReader, scene: Record) -> str:
    """Return which of a scene's foes cannot be beaten, for want of a maximum to lose, or ""."""
    kind = reader.system.kind("npc")
    counts = (it for it in kind.tracks_at_table if isinstance(it, Number))
    pool = next((it for it in counts if not isinstance(it, Derived)), None)
    if not (has_forecast(reader) and isinstance(pool, Resource) and pool.ceiling):
        return ""
    blank = [it for it in foes_of(reader, scene) if not Sheet(reader, it)[pool.ceiling]]
    blank = [each for each in blank if not turns.out(reader, each)]
    return f"No {pool.title} written for {loot.named(blank)}" if blank else ""


def of(reader: CampaignReader, scene: Record) -> Lineup | None:
    """Return the sides as they stand now, or None if either has no one on their feet, or if a
    foe is `lacking`."""
    if not has_forecast(reader) or lacking(reader, scene):
        return None
    if not (foes := [it for it in foes_of(reader, scene) if not turns.out(reader, it)]):
        return None
    party = [
        it for it in scenes.party(reader, reader.find(scene.parent)) if not turns.out(reader, it)
    ]
    if not party:
        return None
    system, used = System.of(reader.system), turns.find(reader)
    how = {**system.kind(turns.KIND).defaults, "method": system.turns.method}
    chosen = how.keys() & {"method", "by_action", "target", "seating", "alike_together"}
    how |= {key: used[key] for key in chosen} if used else {}
    gear = [held for each in (*party, *foes) for held in descendants(reader, each.id)]
    settings = {it.id: reader.setting(it.id) for it in system.settings + system.pools}
    return Lineup(
        system,
        tuple(map(_bare, party)),
        tuple(map(_bare, foes)),
        tuple(gear),
        {key: value for key, value in settings.items() if value is not None},
        Record(turns.KIND, "The turn order", turns.KIND, values=how),
        _bare(replace(scene, name="", parent=None)),
    )


def _bare(record: Record) -> Record:
    """Return a record without the prose that no roll reads, so that editing it changes no fight."""
    prose = dict.fromkeys(record.values.keys() & _UNREAD, "")
    return replace(record, values={**record.values, **prose}, mentions={})
