"""An NPC as a person: which parts of a sheet are the stat block, and which tell who they are."""

from tablekeeper.engine.model.fields import AnyField, Text
from tablekeeper.engine.model.kinds import Kind
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.model.schema import Section
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.story.views import Person

_PERSONAL_STYLES = ("header", "person", "whereabouts", "ties", "gear", "holds", "moves")
_NOTES = ("notes", "gm_notes")


def applies(game: GameData, kind: Kind) -> bool:
    return kind.id == "npc" and Person.feature in game.features


def lacks_stats(game: GameData, record: Record) -> bool:
    return record.kind == "npc" and Person.of(game, record).just_a_person


def role_field(kind: Kind) -> AnyField | None:
    """Return the line under a name that says what someone is."""
    headers = (
        it for section in kind.sections if section.style == "header" for it in section.fields
    )
    return next((it for it in headers if isinstance(it, Text) and not it.unseen), None)


def secret_field(kind: Kind) -> AnyField | None:
    """Return the field for what someone hides. A game may have its own."""
    found = (kind.fields.get(key) for key in ("own_secret", "secret"))
    return next((each for each in found if isinstance(each, Text) and each.secret), None)


def is_stat_block(kind: Kind, section: Section) -> bool:
    """Return whether a section is one that someone who is just a person goes without."""
    personal = section.style in _PERSONAL_STYLES or section.id in _NOTES
    return not personal and secret_field(kind) not in section.fields


def how_to_play(game: GameData, record: Record) -> str:
    """Return someone's manner and want, in a line."""
    person = Person.of(game, record)
    want = person.want.strip() and f"Wants {person.want.strip()}"
    return " · ".join(filter(None, (person.manner.strip().rstrip("."), want)))
