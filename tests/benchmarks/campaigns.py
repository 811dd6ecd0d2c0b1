"""The sample campaign, grown to any size."""

import random
from itertools import product

from tablekeeper.engine import import_records, new_campaign

LARGE = 10_000
_SYLLABLES = (
    "an bel cor dra el fen gar hol is jor kel lum mar nor os pel quin ros sal tor ul var wen yor"
)
WORDS = ["".join(parts) for parts in product(_SYLLABLES.split(), repeat=2)]
COMMON = "the a of and to in harbour salt ledger night ferry tide signal debt pilot lantern fog"


def document(size):
    """So many records with notes that link to each other, and five journal lines for each."""
    chance = random.Random(size)

    def words(count):
        return " ".join(chance.choice(chance.choice((WORDS, COMMON.split()))) for _ in range(count))

    records = []
    for n in range(size):
        kind = (
            "mission"
            if n % 100 == 0
            else ("npc", "npc", "npc", "npc", "lore", "lore", "lore", "item", "item", "scene")[
                n % 10
            ]
        )
        kind = "clock" if n % 100 == 1 else kind
        link = f" See [[{chance.choice(records)['name']}]]." if records else ""
        record = {
            "id": f"r{n}",
            "kind": kind,
            "name": f"{' '.join(chance.choices(WORDS, k=2)).title()} {n}",
        }
        record |= {"notes": f"{words(40)}.{link}", "tags": [chance.choice(WORDS[:30])]}
        if kind in ("scene", "clock"):
            record["parent"] = f"r{n - n % 100}"
        elif kind == "item":
            record["parent"] = f"r{n - n % 10 + 2}"
        elif kind == "mission":
            record["fields"] = {"status": "finished"}
        records.append(record)
    journal = []
    for n in range(5 * size):
        line = {"kind": "note", "data": {"text": words(12)}}
        if n % 2:
            change = {"field": "stress", "before": 0, "after": 1}
            line = {
                "kind": "change",
                "record": f"r{chance.randrange(size // 10) * 10 + 2}",
                "data": change,
            }
        journal.append(line | {"night": 1 + n // 250})
    return {"records": records, "journal": journal}


def grown(folder, size):
    """The path of the sample with so many more records. It is made once."""
    if not (path := folder / f"sample and {size}.tablekeeper").exists():
        new_campaign(path, sample=True)
        if size:
            import_records(path, document(size))
    return path
