"""The spells that a caster adds to their list on gaining a level."""

from collections.abc import Iterator
from random import Random

from tablekeeper.engine.model.effects import Append, Effect
from tablekeeper.engine.model.fields import Choice, Option
from tablekeeper.engine.rules.core.offers import Prompter
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.systems.basic_fantasy import shelves, tables
from tablekeeper.engine.systems.basic_fantasy.derived import is_a
from tablekeeper.engine.systems.basic_fantasy.magic import spell_table, spells

_FAVOURITES = (
    *("Cure Light Wounds", "Sleep", "Magic Missile", "Charm Person", "Protection from Evil"),
    *("Shield", "Light", "Bless", "Web", "Fireball", "Hold Person", "Invisibility"),
    *("Mirror Image", "Spiritual Hammer", "Lightning Bolt", "Haste", "Striking", "Cure Disease"),
    *("Cure Serious Wounds", "Neutralize Poison", "Ice Storm", "Raise Dead", "Cloudkill"),
    *("Hold Monster", "Wall of Fire", "Heal", "Blade Barrier", "Disintegrate", "Death Spell"),
)
"""Our order of usefulness to an adventurer, within each level of spell."""
_RANKS = {name: rank for rank, name in enumerate(_FAVOURITES)}


def gained(ask: Prompter, sheet: Sheet, level: int) -> Iterator[Effect]:
    """Ask for a spell for each casting that a level adds, unless they know enough to fill it.

    A cleric's question starts on a spell. A magic-user's starts on none, as theirs must be found.
    """
    known = [each for each in spells.known(sheet) if each.name != "Read Magic"]
    had = {spell_table.key(each.name) for each in known} | {spell_table.key("Read Magic")}
    for tier in tables.SPELL_LEVELS:
        before, now = (tables.castings(sheet["class"], it, tier) for it in (level - 1, level))
        if now <= max(before, sum(each.row["level"] == tier for each in known)):
            continue
        fitted = (
            shelves.fitted(sheet, "spells", it) for it in sheet.reader.system.presets["spells"]
        )
        rows = {
            row["name"]: row
            for row, rank in fitted
            if rank == tier and spell_table.key(row["name"]) not in had
        }
        names = sorted(
            rows, key=lambda it: (_RANKS.get(it, len(_RANKS)), spell_table.is_a_reverse(it), it)
        )
        question = Choice(
            id=f"spell_{tier}",
            label=f"New level {tier} spell",
            options=tuple(Option(id=name, label=name) for name in names),
            default=names[0] if names and is_a(sheet, "cleric") else "",
            optional=True,
            menu=True,
        )
        if names and (name := ask(question)):
            yield Append(field="spells", row=dict(rows[name]))


def choose(sheet: Sheet, question: Choice, random: Random) -> str:
    """Return a ready-made caster's new spell: the most useful, or for a magic-user the next."""
    return random.choice(question.options[: 1 if is_a(sheet, "cleric") else 2]).id
