"""Puts the copies of a monster on one card, with a track each."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablekeeper.engine.cards.blocks import Block, Boxes, BoxRun, Card
from tablekeeper.engine.cards.booklet_blocks import Printable
from tablekeeper.engine.cards.field_blocks import box_run

_NUMBERED = re.compile(r"(.+) #?(\d{1,3}|[A-Z])")

_MOST_ROWS = 3
"""The most tracks for which a card has a row each. More stand side by side."""


def shared(printables: Iterable[Printable]) -> Iterator[Printable]:
    """Yield the cards, with one for all the NPCs that differ only in their number and tracks.

    Copies are listed together, so a run of one name is all that is held back.
    """
    run: dict[Card, list[tuple[str, Card]]] = {}
    for each in printables:
        stem, mark = _name(each)
        if run and stem != next(iter(run)).title:
            yield from map(_merged, run.items())
            run = {}
        if isinstance(each, Card) and each.kind == "npc":
            run.setdefault(_alike(each, stem), []).append((mark, each))
        else:
            yield each
    yield from map(_merged, run.items())


def grouped(cards: Iterable[Card]) -> list[tuple[Card, list[str]]]:
    """Return a card for each set of copies, in whatever order they come, with the copies' keys."""
    groups: dict[Card, list[tuple[str, Card]]] = {}
    for card in cards:
        stem, mark = _name(card)
        groups.setdefault(_alike(card, stem), []).append((mark, card))
    return [(_merged(group, 0), [card.key for _, card in group[1]]) for group in groups.items()]


def _alike(card: Card, stem: str) -> Card:
    """Return what a card has in common with its copies."""
    blocks, back = map(_without_tracks, (card.blocks, card.back))
    return replace(card, key="", title=stem, stamp="", blocks=blocks, back=back)


def _name(printable: Printable) -> tuple[str, str]:
    match = _NUMBERED.fullmatch(printable.title)
    return (match[1], match[2]) if match else (printable.title, "")


def _without_tracks(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    return tuple(Boxes("", 0, 0) if isinstance(block, Boxes) else block for block in blocks)


def _merged(group: tuple[Card, list[tuple[str, Card]]], most_rows: int = _MOST_ROWS) -> Card:
    alike, copies = group
    if len(copies) == 1:
        return copies[0][1]
    copies.sort(key=lambda copy: (len(copy[0]), copy[0]))
    marks = [mark or "1" for mark, _ in copies]
    if len(set(marks)) < len(marks):
        marks = [str(number) for number in range(1, len(marks) + 1)]
    cards = [card for _, card in copies]
    tracks = sum(isinstance(block, Boxes) for block in (*alike.blocks, *alike.back))

    def merged(sides: list[tuple[Block, ...]]) -> Iterator[Block]:
        for blocks in zip(*sides, strict=True):
            pairs = zip(marks, blocks, strict=True)
            if not (each := [(mark, it) for mark, it in pairs if isinstance(it, Boxes)]):
                yield blocks[0]
            elif tracks * len(cards) > most_rows:
                yield _side_by_side(each)
            else:
                for mark, block in each:
                    yield replace(block, label=f"{mark} {block.label}" if tracks > 1 else mark)

    return replace(
        alike,
        key=cards[0].key,
        title=f"{alike.title} ×{len(cards)}",
        blocks=tuple(merged([card.blocks for card in cards])),
        back=tuple(merged([card.back for card in cards])),
    )


def _side_by_side(tracks: list[tuple[str, Boxes]]) -> BoxRun:
    """Return one track of each copy, under the words that all their labels have."""
    labels = [track.label.split() for _, track in tracks]
    label = " ".join(word for word in labels[0] if all(word in each for each in labels))
    return box_run(label, [replace(it, label="#" * mark.isdigit() + mark) for mark, it in tracks])
