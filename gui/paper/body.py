"""Sets a side's blocks as strips."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from tablekeeper.engine.cards import blocks as paper
from tablekeeper.engine.cards.blocks import Block, Paragraph
from tablekeeper.gui.paper import art, box_runs, entries, figures, strips
from tablekeeper.gui.paper.frames import FRAMES
from tablekeeper.gui.paper.frames.frame import Frame
from tablekeeper.gui.paper.strips import Room, Strip

_SHORT = 6
"""The most lines that stay together with the line that introduces them."""


def set_blocks(
    blocks: Sequence[Block], room: Room, frame: Frame, picture: bytes | None = None
) -> list[Strip]:
    labels = tuple([block.label for block in blocks if isinstance(block, paper.Boxes)])
    indent = figures.label_width(labels, room) if labels else 0
    found: list[Strip] = []
    led = False
    for block in blocks:
        if isinstance(block, Paragraph):
            lines = strips.paragraph(block, room)
            if led and len(lines) <= _SHORT:  # such as what a spell does, under its name
                lines[:-1] = (replace(each, keep=True) for each in lines[:-1])
            found += lines
            led = block.leads
            continue
        led = False
        if isinstance(block, paper.Columns):
            found += strips.table(block, room)
        elif isinstance(block, paper.Entries):
            found += entries.strips(block, room)
        elif not isinstance(block, paper.Illustration):
            found += figure(
                block, room, indent * isinstance(block, paper.Boxes), frame.stock.style.frame
            )
        elif image := picture and art.picture(
            picture, art.pixels_for(room.width), saving=frame.stock.saving
        ):
            found.append(figures.illustration(image, room, 0.5 if len(blocks) > 1 else 1))
    return found


@lru_cache(maxsize=2048)
def figure(block: Block, room: Room, indent: float, frame: str) -> tuple[Strip, ...]:
    """Return a drawn block's strips. Cached, since many cards have one track in the same state."""
    made: Iterable[Strip]
    match block:
        case paper.Boxes():
            made = figures.boxes(block, room, indent)
        case paper.BoxRun():
            made = box_runs.strips(block, room)
        case paper.Tiles():
            made = FRAMES[frame].tiles(block, room)
        case paper.Heading():
            made = FRAMES[frame].heading(block, room)
        case paper.Dice():
            made = figures.dice(block, room)
        case paper.Dial():
            made = figures.dial(block, room)
        case paper.Slots():
            made = figures.slots(block, room)
        case _:
            made = [strips.rule(room)]
    return tuple(made)
