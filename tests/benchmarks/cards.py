"""How long cards take.

A round prints the same 5,000 cards as ten jobs of 500 and as one job, so that a busy machine
disturbs both alike. Each figure is the median of the rounds, in processor time. Every job starts
with empty caches of text and strips, and no two characters share a name or a line of text.
"""

import random
from functools import partial
from pathlib import Path
from statistics import mean, median

from figures import Row
from figures import timed as processor_time
from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from revisions import Revision

from tablekeeper.engine import import_records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards.placement.layout import Layout
from tablekeeper.engine.cards.requests import PrintRequest, PrintRun
from tablekeeper.gui import commands
from tablekeeper.gui.kit import fonts
from tablekeeper.gui.paper import body, figures, text, tiles
from tablekeeper.gui.paper.job import Job

PRINT_JOB = Path(__file__).with_name("print_job.py")
FEW, MANY, ROUNDS, PAIRS = 500, 5000, 3, 5
WORDS = "harbour salt ledger night ferry tide signal debt pilot lantern choir fog crane log"


def characters(count):
    """With five stats, six tracks, four quirks, three items in a pack, and notes."""
    chance = random.Random(1)

    def phrase(number, length):
        return f"{' '.join(chance.choices(WORDS.split(), k=length)).capitalize()} {number}"

    for n in range(count):
        fields = {s: chance.randint(0, 4) for s in ("tactics", "tech", "grit", "cover", "reflex")}
        fields |= {track: chance.randint(0, 6) for track in ("stress", "heat", "trust")}
        fields |= {track: chance.randint(0, 3) for track in ("wounds", "moral", "fate")}
        fields |= {quirk: phrase(n, 4) for quirk in ("vice", "anchor", "trigger", "secret")}
        fields |= {"ground": chance.randint(1, 2), "sea": chance.randint(0, 2)}
        person = {"id": f"c{n}", "kind": "character", "name": phrase(n, 2)}
        yield person | {"fields": fields, "notes": phrase(n, 12)}
        yield {"id": f"p{n}", "kind": "pack", "name": "Satchel", "parent": f"c{n}"}
        yield from ({"kind": "item", "name": phrase(n, 1), "parent": f"p{n}"} for _ in range(3))


def one_line_cards(names, path):
    """An outline and a name, nine to a sheet, with nothing between the loop and Qt."""
    writer = QPdfWriter(str(path))
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    mm = writer.resolution() / 25.4
    with QPainter(writer) as painter:
        painter.setFont(fonts.sans(round(4 * mm)))
        for number, name in enumerate(names):
            if number and number % 9 == 0:
                writer.newPage()
            row, column = divmod(number % 9, 3)
            rect = QRectF((10.5 + 63 * column) * mm, (16.5 + 88 * row) * mm, 63 * mm, 88 * mm)
            painter.drawRect(rect)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, name)


def full_cards(cards, path):
    Job(cards, Layout()).save_pdf(path, "")


def read(path):
    with Campaign(path) as campaign:
        run = PrintRun(campaign, PrintRequest(style="plain"))
        return list(run.printables(run.choose("character")))


def timed(work):
    grids = (tiles._value, tiles._grid, tiles._least_of)
    for cached in (text.words, text.measure, body.figure, figures.label_width, *grids):
        cached.cache_clear()
    return processor_time(work)


def one_round(cards, pdf):
    """The times of 500 one-line cards, 500 full cards and all 5,000."""
    plain, few = [], []
    for start in range(0, MANY, FEW):
        some = cards[start : start + FEW]
        plain.append(timed(partial(one_line_cards, [card.title for card in some], pdf)))
        few.append(timed(partial(full_cards, some, pdf)))
    return mean(plain), mean(few), timed(partial(full_cards, cards, pdf))


def against(baseline, folder):
    """The whole command on 500 characters, both sides of each, against the baseline's one side.

    The two run by turns, and the pair with the median ratio counts.
    """
    Campaign.create(path := folder / "deck.tablekeeper", "operative").close()
    import_records(path, list(characters(FEW)))
    for style in ("dossier", "grimoire", "console"):
        pairs = [
            (Revision().run(PRINT_JOB, path, "--style", style), baseline.run(PRINT_JOB, path))
            for _ in range(PAIRS)
        ]
        pairs.sort(key=lambda pair: pair[0][0] / pair[1][0])
        (took, size), (before, was) = pairs[PAIRS // 2]
        yield Row(f"Cards: 500 in {style}, against {baseline.name}", took, before, 1)
        yield Row("Cards: their PDF", size, was, 3, "KiB")


def rows(folder, baseline):
    commands.application(display=False)
    yield from against(baseline, folder) if baseline else ()
    Campaign.create(path := folder / "crowd.tablekeeper", "operative").close()
    import_records(path, list(characters(MANY)))
    cards = []
    reading = timed(lambda: cards.extend(read(path))) * FEW / MANY
    rounds = [one_round(cards, folder / "cards.pdf") for _ in range(ROUNDS)]
    plain, few, many = map(median, zip(*rounds, strict=True))
    yield Row("Cards: 500 full against 500 of one line", few, plain, 20)
    yield Row("Cards: 5,000 full against 500", many, few, 11)
    yield Row("Cards: the first again, with reading the campaign", few + reading, plain)
