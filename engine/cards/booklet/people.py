"""A booklet's cast: a stat block where each is first met, and an entry for each who is a person."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import structs
from msgspec.structs import replace

from tablekeeper.engine.cards import (
    arrangements,
    content,
    page_links,
    parts,
    prose,
    run_in_lists,
    running_aids,
    shared_cards,
)
from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards.blocks import Block, Card, Paragraph, dotted, labelled
from tablekeeper.engine.cards.booklet import sections as booklet_sections
from tablekeeper.engine.cards.booklet.monsters import Monsters
from tablekeeper.engine.cards.booklet_blocks import Anchor, Item, StatBlock, Title
from tablekeeper.engine.cards.field_blocks import PrintMode, in_a_line
from tablekeeper.engine.cards.mission_contents import Contents
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story import factions, persons, places, relations
from tablekeeper.engine.rules.story.views import Mission, Scene


class Cast:
    """Remembers whose stat block has been given. Ask for the scenes first, and in order."""

    def __init__(self, reader: CampaignReader, contents: Contents, mode: PrintMode) -> None:
        self._reader, self._contents, self._mode = reader, contents, mode._replace(full=False)
        kinds = (kind.id for kind in reader.system.kinds_on("cast") if kind.id != "character")
        self._all = contents.of_kind(*kinds)
        self._in_scenes = {key for each in contents.scenes for key in Scene(each.record).cast}
        self._people = {each.id for each in self._all if self._is_a_person(each)}
        self._given: set[str] = set()

    def in_scene(self, scene: Record) -> Iterator[Item]:
        """Yield who is in a scene, and the stat blocks of those who have not been met before."""
        met = [it for it in map(self._reader.find, Scene(scene).cast) if it and it in self._all]
        for group in self._alike(each for each in met if each.id in self._people):
            person = group[0]
            manner = prose.line(persons.how_to_play(self._reader.system, person))
            earlier = page_links.to(_stats(person.id), "stats") * (person.id in self._given)
            text = dotted(self._role(person), manner, earlier)
            yield labelled(page_links.to(person.id, booklet_sections.group_name(group)), text, "•")
        again = (it for it in met if it.id in self._given and it.id not in self._people)
        for card, ids in self._cards(again):
            yield labelled(page_links.to(ids[0], card.title), "", "•")
        yield from self._stat_blocks(met)

    def people(self) -> Iterator[Item]:
        """Yield an entry for each person, with the stat block of one who is in no scene."""
        for group in self._alike(each for each in self._all if each.id in self._people):
            sheet = Sheet(self._reader, group[0])
            if group[1:]:
                yield Anchor(tuple(each.id for each in group[1:]))
            yield Title(group[0].id, booklet_sections.group_name(group))
            if not (told := [*self._about(sheet, group), *self._stat_blocks(group)]):
                told = [labelled("", sheet.kind.label)]
            yield from told

    def others(self) -> Iterator[Item]:
        """Yield the stat blocks of those who are in no scene, such as wandering monsters."""
        return self._stat_blocks([each for each in self._all if each.id not in self._people])

    def with_monsters(self, table: Sequence[Block], *, wandering: bool) -> Iterator[Item]:
        """Yield a table with the page of each monster it names, then the blocks not yet given."""
        named: dict[str, Record] = {}

        def anchor(monster: Record) -> str:
            named[monster.id] = monster
            return _stats(monster.id)

        results, *notes = table
        if isinstance(results, paper.Columns) and results.head[1:] == (running_aids.RESULT,):
            rows = tuple(
                (roll, self._monsters.linked(result, anchor, wandering=wandering))
                for roll, result in results.rows
            )
            results = structs.replace(results, rows=rows)
        yield from (results, *notes)
        yield from self._stat_blocks(list(named.values()))

    @cached_property
    def _monsters(self) -> Monsters:
        npcs = [each for each in self._all if each.kind == "npc" and self._has_stats(each)]
        return Monsters(self._reader, npcs)

    def _alike(self, people: Iterable[Record]) -> list[list[Record]]:
        """Return people in groups: the copies of whom all the same is said, or one alone."""
        found: dict[object, list[Record]] = {}
        for each in people:
            key: object = each.id
            if each.values:
                told = (*self._personal(Sheet(self._reader, each)), "notes", "gm_notes")
                place = places.of(self._reader, each)
                ties = (it.words(each.id) for it in relations.with_factions(self._reader, each))
                said = self._role(each), *(each.values.get(it) for it in told), *ties
                key = copies.stem_of(each.name), each.picture, place and place.id, *said
            found.setdefault(key, []).append(each)
        return list(found.values())

    def _about(self, sheet: Sheet, group: Sequence[Record]) -> Iterator[Item]:
        reader, record = self._reader, sheet.record
        if not record.values:
            return
        if role := self._role(record):
            yield Paragraph((paper.Span(role, italic=True),))
        yield from booklet_sections.picture(sheet)
        yield from prose.blocks(record.values.get("notes", ""))
        if not content.is_stranger(sheet, self._mode):
            for key, title in self._personal(sheet).items():
                yield from prose.blocks(record.values.get(key, ""), title)
            yield from prose.blocks(record.values.get("gm_notes", ""), "GM")
        for tie in relations.with_factions(reader, record):
            source, target = (
                it if it.id == record.id else replace(it, name=page_links.named(it))
                for it in (tie.source, tie.target)
            )
            words = tie._replace(source=source, target=target).words(record.id)
            yield labelled("", words[:1].upper() + words[1:], "•")
        yield from booklet_sections.naming("Place", [places.of(reader, record)])
        ids = {each.id for each in group}
        scenes = (it for it in self._contents.scenes if ids.intersection(Scene(it.record).cast))
        if where := ", ".join(page_links.to(it.record.id, it.title) for it in scenes):
            stats = page_links.to(_stats(record.id), "stats") * (record.id in self._given)
            yield labelled("Met in", dotted(where, stats))

    def _role(self, record: Record) -> str:
        return content.role(Sheet(self._reader, record)) if record.values else ""

    def _personal(self, sheet: Sheet) -> dict[str, str]:
        """Return the titles of the fields that say who someone is."""
        secret = persons.secret_field(sheet.kind)
        titles = {"manner": "Manner", "want": "Wants"}
        titles = titles if persons.applies(self._reader.system, sheet.kind) else {}
        return titles | ({secret.id: "Secret"} if secret else {})

    def _has_stats(self, record: Record) -> bool:
        stranger = content.is_stranger(Sheet(self._reader, record), self._mode)
        lacks = persons.lacks_stats(self._reader.system, record)
        return bool(record.values) and not stranger and not lacks

    def _is_a_person(self, record: Record) -> bool:
        personal = self._personal(Sheet(self._reader, record))
        return (
            not self._has_stats(record)
            or record.id in Mission(self._contents.mission).patron
            or any(record.values.get(key) for key in personal)
            or bool(relations.of(self._reader, record.id))
            or (record.id not in self._in_scenes and self._belongs(record))
        )

    def _belongs(self, record: Record) -> bool:
        """Return whether someone has a faction or a place, which only an entry would tell."""
        return bool(factions.of_member(self._reader, record.id) or places.of(self._reader, record))

    def _stat_blocks(self, records: Sequence[Record]) -> Iterator[Item]:
        new = [each for each in records if each.id not in self._given and self._has_stats(each)]
        self._given.update(each.id for each in new)
        for card, ids in self._cards(new):
            yield Anchor((*map(_stats, ids), *(key for key in ids if key not in self._people)))
            yield StatBlock(card.title, card.subtitle, tuple(_compact(card)))

    def _cards(self, records: Iterable[Record]) -> list[tuple[Card, list[str]]]:
        return shared_cards.grouped(map(self._card, records))

    def _card(self, record: Record) -> Card:
        """Return someone's card. A person's leaves out what their entry says."""
        sheet = Sheet(self._reader, replace(record, picture=None))
        person = record.id in self._people
        told = (*self._personal(sheet), "notes", "gm_notes") if person else ("gm_notes",)
        blanks = {key: "" for key in told if key in record.values}
        sheet = Sheet(self._reader, replace(sheet.record, values={**record.values, **blanks}))
        secrets = () if person else prose.blocks(record.values.get("gm_notes", ""), "GM")
        plan = arrangements.plan(self._reader.system, sheet.kind)
        given = plan.arrangement
        left_out = {it.id for it in sheet.kind.sections if it.style == "ties"}
        left_out |= {key for key, part in given.parts.items() if part.show == "targets"}
        shown = [key for key in (*plan.front, *plan.back) if key not in left_out]
        subtitle = given.subtitle
        return structs.replace(
            content.heading(sheet),
            subtitle=content.subtitle(sheet) if subtitle is None else parts.text(sheet, subtitle),
            icon="",
            blocks=(*content.side(sheet, shown, self._mode), paper.Rule(), *secrets),
            badges=parts.tiles(sheet, given.badges),
            footer=(parts.text(sheet, given.left), parts.text(sheet, given.right)),
        )


def _stats(record_id: str) -> str:
    return f"stats {record_id}"


def _compact(card: Card) -> Iterator[Block]:
    """Yield a card's blocks with its figures and lists run into lines, and its tracks last."""
    blocks: list[Block] = []
    for block in (paper.Tiles(card.badges), *card.blocks):
        if not isinstance(block, paper.Tiles):
            blocks.append(block)
        elif block.tiles:
            notes = [f" ({it.note})" * bool(it.note) for it in block.tiles]
            pairs = zip(block.tiles, notes, strict=True)
            if blocks and not isinstance(blocks[-1], paper.Heading):
                blocks.append(paper.Rule())  # or it would run on from the list above
            blocks.append(in_a_line([(it.label, it.value + note) for it, note in pairs]))
    tracks = [each for each in blocks if isinstance(each, paper.Boxes | paper.BoxRun)]
    words = run_in_lists.tightened(each for each in blocks if each not in tracks)
    for block, following in zip(words, [*words[1:], None], strict=False):
        if not isinstance(block, paper.Heading) or not isinstance(following, paper.Heading | None):
            yield block
    if footer := dotted(*card.footer):
        yield labelled("", footer)
    yield from tracks
