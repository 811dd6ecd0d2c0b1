"""Finding the mistakes in a user's system.toml that its shape alone does not show.

Each is a key and a cause. A file with none can neither stop the window nor reach beyond itself.
"""

import re
import string
from functools import partial

from tablekeeper.engine.base import limits
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import listed, quoted
from tablekeeper.engine.dice import notation
from tablekeeper.engine.model import amounts, formulas
from tablekeeper.engine.model.fields import Derived, DieStep, Number, Rows, Track
from tablekeeper.engine.model.schema import SystemFile
from tablekeeper.engine.rules.combat.written_moves import BLANK
from tablekeeper.engine.rules.core import shared_toml
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games import names, play_checks
from tablekeeper.engine.systems.own_games.field_checks import (
    EXTENDABLE,
    ID,
    Mistakes,
    refused,
    unknown,
    wrong_fields,
    wrong_formula,
    wrong_ids,
    wrong_references,
)
from tablekeeper.engine.systems.own_games.rolls import clicked

_STYLES = ("header", "tiles", "minor_tiles", "tracks", "form", "traits", "holds", "moves")
_FIGURES = ("tiles", "minor_tiles")
_BORROWED = ("gear", "cargo", "experience", "action_cards", "deck")
_OPTION_TEXT = {"number", "colour", "stat", "skill", "difficulty", "action", "rationale"}
_KEPT = ("open_roll", "night")
MOST_FIELDS = 500


def of_file(own: SystemFile, shared: SystemFile) -> Mistakes:
    """Yield the mistakes that must be mended before the kinds can be put together."""
    if (
        sum(len(section.fields) for section in own.sections.values()) > MOST_FIELDS
        or len(own.kinds) > 50
    ):
        yield "sections", f"a game has at most {MOST_FIELDS} fields and 50 kinds"
        return
    if not own.name.strip():
        yield "name", "it cannot be empty"
    for name in ("character", "npc"):
        if name not in own.kinds or own.kinds[name].page != "cast":
            yield f"kinds.{name}", 'every game needs this kind, with page = "cast"'
    for part in ("kinds", "sections", "rolls"):
        yield from wrong_ids(part, getattr(own, part))
    for name, kind in own.kinds.items():
        if name in shared.kinds and name not in EXTENDABLE:
            yield f"kinds.{name}", "this kind is the app's own, and cannot be changed"
        elif name not in shared.kinds and kind.page not in ("", "cast"):
            yield f"kinds.{name}.page", 'it must be "cast", or left out for a kind that others hold'
        yield from unknown(
            f"kinds.{name}.sections", kind.sections, (*own.sections, *_BORROWED), "section"
        )
        yield from unknown(
            f"kinds.{name}.parents", kind.parents, (*own.kinds, *shared.kinds, "carrier"), "kind"
        )
        yield from unknown(f"kinds.{name}.rolls", kind.rolls, own.rolls, "roll")
    for name, section in own.sections.items():
        key = f"sections.{name}"
        if name in shared.sections or name in ("scene_type", "options"):
            yield key, "the app has a section of this name, so choose another"
        if section.style not in _STYLES:
            yield f"{key}.style", f"it must be {listed(_STYLES, 'or')}"
        if section.style == "holds":
            yield from unknown(
                f"{key}.holds",
                [section.holds],
                [each for each in own.kinds if own.kinds[each].parents],
                "held kind",
            )
        if section.tab and not section.title:
            yield f"{key}.title", "a tab needs one"
        yield from wrong_fields(key, section.fields)
        for field in section.fields:
            if section.style in _FIGURES and (
                isinstance(field, Track) or not isinstance(field, Number | DieStep | Derived)
            ):
                yield f"{key}.{field.id}", "a tile must be a number, a die or a derived value"
            if field.roll and not (
                field.roll.partition(".")[0] in own.rolls
                and ID.fullmatch(field.roll.partition(".")[2])
            ):
                yield f"{key}.{field.id}.roll", "it must be ROLL.PROMPT, naming one of the rolls"
    table = (*own.settings, *own.pools)
    yield from wrong_fields("settings", (*table, *shared.settings), plain=True)
    for field in table:
        if field.id in _KEPT:
            yield f"settings.{field.id}", "the app keeps this id for itself"
    for where, when in [
        *((f"settings.{each.id}", each.when) for each in table),
        *((f"panels.{each.id}", each.when) for each in own.panels),
    ]:
        yield from wrong_formula(f"{where}.when", when, [each.id for each in table])
    for name, roll in own.rolls.items():
        yield from play_checks.of_roll(f"rolls.{name}", roll)
    for move in own.moves:
        yield from wrong_formula(
            f"moves.{move.id}.when", move.when, [it.id for it in (*table, *shared.settings)]
        )
    yield from refused("fight.out", lambda: formulas.names_in(own.fight.out or "0"))
    yield from _extras(own)
    yield from _gear(own)


def of_system(system: System, own: SystemFile) -> Mistakes:
    """Yield the mistakes that show only against the finished kinds."""
    settings = [field.id for field in system.settings + system.pools]
    for name in own.kinds:
        kind, key = system.kinds[name], f"kinds.{name}"
        yield from unknown(f"{key}.at_table", kind.spec.at_table, kind.fields, "field")
        packs = [
            each for each, entry in system.library.items() if entry.kind == "pack" and kind.carries
        ]
        yield from unknown(
            f"{key}.starts_with", kind.spec.starts_with, packs, "pack that it can wear, called"
        )
        named = [
            each.id
            for each in kind.fields.values()
            if isinstance(each, Rows) and each.columns[0].id == "name"
        ]
        yield from unknown(f"{key}.conditions", filter(None, [kind.spec.conditions]), named, "list")
        for section in kind.sections:
            yield from wrong_formula(
                f"sections.{section.id}.when", section.when, (*kind.fields, *settings)
            )
            if section.style == "holds" and not system.kind(section.holds).may_be_in(kind):
                yield (
                    f"kinds.{section.holds}.parents",
                    f"it must include {quoted(name)}, which holds it",
                )
        for field in kind.fields.values():
            yield from wrong_references(f"{key}.{field.id}", field, kind, system)
        for roll_id in kind.rolls:
            roll = own.rolls[roll_id]
            yield from wrong_formula(f"rolls.{roll_id}.when", roll.when, (*kind.fields, *settings))
            known = names.in_roll(system, roll_id, kind)
            for taken, formula in roll.takes.items():
                yield from wrong_formula(
                    f"rolls.{roll_id}.takes.{taken}, for {kind.a_noun}", formula, known
                )
            yield from play_checks.of_throw(
                f"rolls.{roll_id}", roll, known, f", for {kind.a_noun}" * (name != "character")
            )
            yield from play_checks.of_costs(f"rolls.{roll_id}.costs", roll, kind, known)
            for each in clicked(kind, roll_id).keys() & {
                field.id for field in roll.inputs + roll.prompts
            }:
                yield (
                    f"rolls.{roll_id}",
                    f"{quoted(each)} is answered by a click, so it cannot be an input or "
                    "a prompt too",
                )
    for roll_id in own.rolls.keys() - {it for kind in system.kinds.values() for it in kind.rolls}:
        yield from play_checks.of_throw(
            f"rolls.{roll_id}",
            own.rolls[roll_id],
            names.in_roll(system, roll_id, system.kinds["character"]),
        )
    yield from play_checks.of_fight(system, own)
    for panel in own.panels:
        yield from unknown(
            f"panels.{panel.id}.fields", panel.fields, system.kinds["character"].fields, "field"
        )
        yield from unknown(
            f"panels.{panel.id}.holds", filter(None, [panel.holds]), own.kinds, "kind"
        )
    places = [*own.sections, *_BORROWED, "menu", "table", *(panel.id for panel in own.panels)]
    places += [
        f"{name}.{outcome.id}" for name, roll in own.rolls.items() for outcome in roll.outcomes
    ]
    for move in own.moves:
        yield from unknown(
            f"moves.{move.id}.place", [move.place], places, "section, panel or ROLL.OUTCOME"
        )
        known = names.in_move(system, move)
        for blank in BLANK.findall(move.dice):
            yield from wrong_formula(f"moves.{move.id}.dice", blank or "()", known)
        for effect in move.effects:
            yield from refused(
                f"moves.{move.id}.effects", partial(play_checks.check_effect, effect, system, known)
            )


def _extras(own: SystemFile) -> Mistakes:
    scenes = own.scenes
    yield from unknown("scenes.roll", filter(None, [scenes.roll]), own.rolls, "roll")
    yield from unknown("scenes.answers", scenes.answers, ("stat", "skill", "difficulty"), "column")
    yield from wrong_ids("scenes.types", [each.id for each in scenes.types])
    yield from wrong_ids("scenes.slots", [each.id for each in scenes.slots])
    yield from refused("scenes.option_text", lambda: _template(scenes.option_text))
    yield from refused("turns.dice", lambda: notation.parse(own.turns.dice))
    numbers = [
        each.id
        for section in own.sections.values()
        for each in section.fields
        if isinstance(each, Number | Derived)
    ]
    yield from unknown("turns.bonus", filter(None, [own.turns.bonus]), numbers, "number")
    yield from wrong_ids("panels", [each.id for each in own.panels])
    yield from wrong_ids("moves", [each.id for each in own.moves])
    for command in own.commands:
        known = [each.id for each in (own.panels if command.panel else own.moves)]
        yield from unknown(
            f"commands.{command.name}", [command.panel or command.move], known, "panel or move"
        )


def _gear(own: SystemFile) -> Mistakes:
    gear, fields = own.gear, [it for section in own.sections.values() for it in section.fields]
    yield from unknown("without", own.without, shared_toml.features(), "feature")
    lists = [each.id for each in fields if isinstance(each, Rows)]
    yield from unknown("gear.attacks", filter(None, [gear.attacks]), lists, "list")
    numbers = [each.id for each in fields if isinstance(each, Number | Derived)]
    yield from unknown("gear.figures", gear.figures, numbers, "number")
    for coin in gear.coins:
        if not 0.01 <= coin.worth <= 10**6 or amounts.read(str(coin.worth)) is None:
            yield f"gear.coins.{coin.id}", "its worth must be from 0.01 to a million, in hundredths"
        if not all(re.fullmatch(r"[^\d.,+-]{1,20}", it.strip()) for it in (coin.id, *coin.aliases)):
            yield "gear.coins", "a coin's name must be a short word or a sign"
    if not (0 <= gear.shop_purse <= limits.NUMBER and 0 <= gear.common_price <= limits.NUMBER):
        yield "gear", "shop_purse and common_price must be from 0 to a thousand million"


def _template(text: str) -> None:
    try:
        blanks = [part for part in string.Formatter().parse(text) if part[1] is not None]
    except ValueError:
        raise Refusal("its braces do not match") from None
    if any(name not in _OPTION_TEXT or spec or conversion for _, name, spec, conversion in blanks):
        raise Refusal(f"its braces may hold only {listed(sorted(_OPTION_TEXT), 'or')}")
