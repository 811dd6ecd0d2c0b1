"""Adds NPCs by name, one at a time or as a numbered group."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablekeeper.engine.actions import drafts, journal, library, maps, records
from tablekeeper.engine.actions import turns as turn_actions
from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import fold, listed
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.dice import notation
from tablekeeper.engine.dice.sources import DiceSource, RandomDice
from tablekeeper.engine.model.records import Listing, Record
from tablekeeper.engine.rules.combat import groups, lineup, turns
from tablekeeper.engine.rules.combat.groups import Group, unhurt
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.story import maps as charts
from tablekeeper.engine.rules.story import persons, scenes
from tablekeeper.engine.rules.story.views import Scene


def is_job(text: str) -> bool:
    """Return whether a text reads like "a bartender", and not like a name."""
    article, _, rest = text.strip().partition(" ")
    return article in ("a", "an") and bool(rest)


def model_for(campaign: Campaign, name: str) -> Listing | None:
    """Return the NPC that "guards" are copies of: a Guard, a Harbour guard or Guard 1."""
    endings = (f" {fold(groups.singular(name))}", f" {fold(name)}")
    npcs = campaign.listing("npc", groups.singular(name)) + campaign.listing("npc", name)
    known = (each for each in npcs if f" {fold(copies.stem_of(each.name))}".endswith(endings))
    return min(
        known,
        key=lambda each: (bool(turns.out(campaign, campaign.get(each.id))), len(each.name)),
        default=None,
    )


def source_of(campaign: Campaign, name: str) -> Record | None:
    """Return what a group of this name is made from: a library monster, or one of the cast.

    One of the cast wins if it has just that name, as the game master may have changed it.
    """
    model, entry = model_for(campaign, name), groups.in_library(campaign.system, name)
    own = campaign.get(model.id) if model else None
    if own and entry and own.values.get("looted"):  # a copy would have no gear
        return entry
    if own and entry and campaign.system.fight.overflow and turns.out(campaign, own):
        return entry  # what overflow took from them is not known
    if (
        own
        and entry
        and fold(copies.stem_of(own.name))
        not in map(fold, (entry.name, name, groups.singular(name)))
    ):
        return entry
    return own or entry


def add_npcs(
    campaign: Campaign, text: str, scene_id: str | None = None, seed: int | None = None
) -> list[str]:
    """Add an NPC by name, to a scene's cast too, which an NPC who has that name just joins.

    "Three guards" or "2d4 rats" makes several, from the library or one of the cast if either has
    that name. "A bartender" invents one.
    """
    text = text.strip()
    if not campaign.named(text) and _people_in(campaign, text)[0]:
        return add_foes(campaign, text, scene_id, seed)
    parts = groups.within(text) if is_job(text) or groups.read(text) else []
    if len(parts) > 1 and all(source_of(campaign, it.name) for it in parts):
        return add_foes(campaign, text, scene_id, seed)
    name = text.partition(" ")[2] if is_job(text) else text
    monster = groups.in_library(campaign.system, name)
    if is_job(text) and not monster:
        return [drafts.npc(campaign, None, scene_id, wanted=text)]
    with campaign.step("Add an NPC") as step:
        here = Scene(campaign.get(scene_id)).cast if scene_id else None
        named = (each.id for each in campaign.named(text) if each.kind == "npc")
        if group := groups.read(text):
            made = _add_group(campaign, group, RandomDice(seed), scene_id)
        elif here is not None and (known := [key for key in named if key not in here]):
            made = known[:1]
        elif monster and (is_job(text) or fold(monster.name) == fold(text)):
            made = _add_group(campaign, Group("1", name), RandomDice(seed), scene_id)
        else:
            made = [records.create(campaign, "npc", text)]
        _join(campaign, scene_id, made)
        step.label = f"Add {text or campaign.get(made[0]).name}"
    return made


def add_arrivals(
    campaign: Campaign, text: str, scene_id: str, seed: int | None = None
) -> list[str]:
    """Add to a scene whoever a table's result tells of, with tokens if it is on a map."""
    with campaign.step("Bring them into the scene") as step:
        dice = RandomDice(seed)
        made = [
            key
            for group in groups.within(text)
            for key in _add_group(campaign, _trimmed(campaign, group), dice, scene_id)
        ]
        if not made:
            raise Refusal("That result names nobody to bring in.")
        _join(campaign, scene_id, made)
        step.notices.insert(0, f"{listed(each.name for each in campaign.several(made))}.")
    return made


def add_foes(
    campaign: Campaign, text: str, scene_id: str | None, seed: int | None = None
) -> list[str]:
    """Add all whom a line lists, such as "an orc and 2 goblins". It never invents a person,
    and one who is named is no copy."""
    people, rest = _people_in(campaign, text)
    if people and not campaign.named(text.strip()):
        with campaign.step(f"Add {text.strip()}"):
            here = Scene(campaign.get(scene_id)).cast if scene_id else ()
            _join(campaign, scene_id, [each for each in people if each not in here])
            return people + [
                key for each in rest for key in add_foes(campaign, each, scene_id, seed)
            ]
    found = groups.within(text)
    several = len(found) > 1 and any(it.number != "1" for it in found)
    if not (several or is_job(text) or (len(found) > 1 and groups.read(text))):
        return add_npcs(campaign, text, scene_id, seed)
    with campaign.step(f"Add {text.strip()}"):
        dice = RandomDice(seed)
        made = [key for group in found for key in _add_group(campaign, group, dice, scene_id)]
        _join(campaign, scene_id, made)
    return made


def _people_in(campaign: Campaign, text: str) -> tuple[list[str], list[str]]:
    """Return the ids of the people whom a line lists by name, and the rest of what it lists."""
    people, rest = [], []
    for part in filter(None, groups.parts(text)):
        named = (it for it in campaign.named(part) if it.kind == "npc")
        if person := next((it for it in named if not persons.is_extra(campaign.system, it)), None):
            people.append(person.id)
        else:
            rest.append(part)
    return list(dict.fromkeys(people)), rest


def reinforce(campaign: Campaign, text: str, scene_id: str | None) -> list[str]:
    """Add NPCs as `add_foes` does, and to the running turn order even if there is no scene."""
    with campaign.step(f"Add {text.strip()}"):
        made = add_foes(campaign, text, scene_id)
        if turns.running(campaign):
            _reinforce(campaign, made, "")
    return made


def add_entry(campaign: Campaign, entry_id: str, scene_id: str, seed: int | None = None) -> str:
    """Add to a scene one of the library's monsters."""
    name = campaign.system.library[entry_id].name
    with campaign.step(f"Add {name}"):
        made = library.bring(campaign, entry_id, _numbered(campaign, name, 1, scene_id)[0])
        _set_apart(campaign, made, RandomDice(seed))
        _join(campaign, scene_id, [made])
    return made


def add_like(campaign: Campaign, record_id: str, scene_id: str, seed: int | None = None) -> str:
    """Add to a scene one more like someone who is in it."""
    with campaign.step(f"Add another {copies.stem_of(campaign.get(record_id).name)}"):
        (made,) = _copies(campaign, campaign.get(record_id), 1, scene_id)
        _set_apart(campaign, made, RandomDice(seed))
        _join(campaign, scene_id, [made])
    return made


def remove(campaign: Campaign, ids: Sequence[str], scene_id: str) -> None:
    """Take some out of a scene. A numbered copy that is in no other goes to the trash."""
    scene, people = campaign.get(scene_id), campaign.several(ids)
    with campaign.step(f"Take {listed(each.name for each in people[:3])} out of {scene.name}"):
        records.write(
            campaign, scene_id, {"cast": [it for it in Scene(scene).cast if it not in ids]}
        )
        extras = (it for it in people if it.kind == "npc" and it.name != copies.stem_of(it.name))
        if spare := [each.id for each in extras if not campaign.backlinks(each.id, "cast")]:
            records.delete(campaign, spare)


def _set_apart(campaign: Campaign, record_id: str, dice: DiceSource) -> None:
    if values := campaign.system.hooks.newcomer(campaign.sheet(record_id), dice):
        records.write(campaign, record_id, values)


def _trimmed(campaign: Campaign, group: Group) -> Group:
    """Return "goblins arguing over a boot" as "goblins", if some of its words name a monster."""
    words = group.name.split()[:8]
    runs = (
        " ".join(words[start : start + size])
        for size in (3, 2, 1)
        for start in range(len(words) - size + 1)
    )
    return group._replace(
        name=next((it for it in runs if source_of(campaign, it)), " ".join(words[:4]))
    )


def _add_group(
    campaign: Campaign, group: Group, dice: DiceSource, scene_id: str | None
) -> list[str]:
    count = (
        int(group.number)
        if group.number.isdecimal()
        else max(1, notation.parse(group.number).roll(dice)[0])
    )
    source, singular = source_of(campaign, group.name), groups.singular(group.name)
    if source is None:
        names = _numbered(campaign, singular[:1].upper() + singular[1:], count, scene_id)
        if akin := _akin(campaign, singular):
            with campaign.step("Add NPCs") as step:
                step.notices.append(f"The library has no {singular}: it starts as its {akin.name}.")
                return [library.bring(campaign, akin.id, each) for each in names]
        with campaign.step("Add NPCs") as step:
            if lineup.has_forecast(campaign):
                step.notices.append(
                    f"The library has no {singular}: write or borrow its statistics."
                )
            return [records.create(campaign, "npc", each) for each in names]
    if source.in_library and fold(source.name) not in (fold(group.name), fold(singular)):
        with campaign.step("Add NPCs") as step:
            step.notices.append(f"The library's nearest to “{group.name}” is {source.name}.")
    if source.in_library:
        made = [
            library.bring(campaign, source.id, it)
            for it in _numbered(campaign, source.name, count, scene_id)
        ]
    else:
        made = _copies(campaign, source, count, scene_id)
    for key in made:
        _set_apart(campaign, key, dice)
    return made


def _akin(campaign: Campaign, name: str) -> Record | None:
    """Return the library's monster that a name starts with, as "goblin boss" does."""
    first, _, rest = name.partition(" ")
    return groups.in_library(campaign.system, first) if rest else None


def add_copies(
    campaign: Campaign, record_id: str, count: int, scene_id: str | None = None
) -> list[str]:
    """Add numbered copies with their own tracks and gear. In a scene they replace the original."""
    original = campaign.get(record_id)
    with campaign.step(f"Add {count} of {original.name}"):
        made = _copies(campaign, original, count, scene_id)
        _join(
            campaign,
            scene_id,
            made,
            instead_of=record_id if original.name == copies.stem_of(original.name) else "",
        )
    return made


def _copies(campaign: Campaign, original: Record, count: int, scene_id: str | None) -> list[str]:
    made = []
    for name in _numbered(campaign, original.name, count, scene_id, original.kind):
        copy, *contents = copies.fresh(campaign, original)
        campaign.store.records.add([replace(unhurt(campaign.system, copy), name=name), *contents])
        made.append(copy.id)
    return made


def _numbered(
    campaign: Campaign, name: str, count: int, scene_id: str | None, kind: str = "npc"
) -> list[str]:
    """Return names for newcomers. In a scene, the numbers of other scenes' NPCs are free."""
    if not 1 <= count <= limits.COPIES:
        raise Refusal(f"Make from 1 to {limits.COPIES} copies at a time, not {count}.")
    stem = copies.stem_of(name)
    alike = campaign.listing(kind, stem)
    if count == 1 and all(fold(copies.stem_of(each.name)) != fold(stem) for each in alike):
        return [stem]
    taken = {
        fold(each.name)
        for each in campaign.several(it.id for it in alike)
        if not (scene_id and groups.is_elsewhere(campaign, each, scene_id))
    }
    names = (f"{stem} {number}" for number in range(1, len(taken) + count + 1))
    return [each for each in names if fold(each) not in taken][:count]


def _join(campaign: Campaign, scene_id: str | None, ids: list[str], instead_of: str = "") -> None:
    if scene := campaign.find(scene_id):
        cast = [each for each in Scene(scene).cast if each != instead_of]
        records.write(campaign, scene.id, {"cast": [*cast, *ids]})
        if turns.running(campaign) and (now := scenes.in_play(campaign)) and now.id == scene.id:
            _reinforce(campaign, ids, instead_of)
        for chart in charts.pinning(campaign, scene.id):
            if (room := charts.read(campaign, chart).party_room) and room.id == scene.id:
                maps.stand_cast(campaign, chart.id, scene.id)


def _reinforce(campaign: Campaign, ids: list[str], instead_of: str) -> None:
    """Give newcomers their places in the running turn order."""
    fighting = {each.id for each in turns.order(campaign)}
    if instead_of in fighting:
        turn_actions.leave(campaign, instead_of)
    for each in campaign.several(key for key in ids if key not in fighting):
        turn_actions.join(campaign, each.id)
        journal.event(campaign, each.id, "joins the fight")
