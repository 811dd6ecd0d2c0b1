"""The entries for a roll, a move, and a game's fights."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.engine.game_editing import outline, renaming, wording
from tablekeeper.engine.game_editing.entries import Entry, Input
from tablekeeper.engine.game_editing.form import NUMBERS, TONES, Form
from tablekeeper.engine.game_editing.toml_edits import SYSTEM, Edits, tables, title
from tablekeeper.engine.model.records import Values
from tablekeeper.engine.rules.combat import conditions
from tablekeeper.engine.systems.own_games.throws import FACES

_PEOPLE = ("character", "npc")
_DOES = {
    "damage": "Deal damage",
    "change": "Change a number",
    "set": "Set a number",
    "condition": "Give a condition",
    "tick": "Tick a clock",
    "tell": "Write in the journal",
}
_UNTIL = {
    "scene": "The scene ends",
    "turn_end": "Their next turn ends",
    "turn_start": "Their next turn starts",
    "removed": "It is removed",
}
_ASKED = {"number": "A number", "flag": "A tick, which counts as 1"}
_ANY = {"min": -99, "max": 99}
_ORDERS = {"highest": "Highest roll first", "clockwise": "Round the table"}


def _own_fields(form: Form) -> list[Values]:
    sections = form.document.get((SYSTEM, "sections"), {}).values()
    return [it for section in sections for it in section.get("fields", ())]


def _clicked(form: Form, roll_id: str) -> list[str]:
    """Return the names that clicks on the sheet give a roll."""
    found = []
    for field in _own_fields(form):
        named, _, prompt = field.get("roll", "").partition(".")
        if named == roll_id:
            found += [prompt, *(f"{prompt}_{it['id']}" for it in field.get("columns", ())[1:])]
    return list(dict.fromkeys(found))


def _roll_names(form: Form, roll_id: str) -> list[str]:
    roll, sheet = form.document.get((SYSTEM, "rolls", roll_id), {}), form.sheet_names()
    asked = (it["id"] for key in ("inputs", "prompts") for it in roll.get(key, ()))
    return [
        *_clicked(form, roll_id),
        *asked,
        *sheet,
        *(f"target_{it}" for it in sheet if roll.get("target")),
    ]


def roll(form: Form) -> Iterator[Entry]:
    key, kinds = str(form.place[2]), form.document.get((SYSTEM, "kinds"))
    names, clicks = _roll_names(form, key), _clicked(form, key)
    yield form.entry(Input.TEXT, "label", "Name", apply=partial(_name_roll, form), is_name=True)
    who = [it for it in _PEOPLE if key in kinds.get(it, {}).get("rolls", ())]
    yield form.entry(
        Input.MANY,
        "who",
        "In the roll panel of",
        value=who,
        options={it: outline.sheets(form.document)[it] for it in _PEOPLE},
        apply=partial(_give_roll, key),
    )
    chosen = [it["id"] for it in _own_fields(form) if it.get("roll", "").partition(".")[0] == key]
    rolled = {
        it: label
        for it, label in form.fields("number", "derived", "die", "rows").items()
        if not it.endswith("_max")
    }
    hint = (
        f"Formulas call the one that is chosen {', '.join(clicks)}"
        if clicks
        else "Formulas can then use the one that is chosen"
    )
    yield form.entry(
        Input.MANY,
        "clicks",
        "Rolled with one of",
        value=chosen,
        options=rolled,
        hint=hint,
        apply=partial(_set_clicks, key),
    )
    yield form.entry(
        Input.DICE,
        "dice",
        "Dice",
        names=names,
        needed=True,
        hint="Such as 1d20, {weapon}, or {stat}d6>=5 to count successes",
    )
    yield form.formula("adds", "Adds", names, hint="Nothing, or such as stat + 1")
    yield form.entry(Input.FLAG, "target", "Against a target, whose fields are target_…")
    yield form.entry(Input.FLAG, "advantage", "Offers advantage and disadvantage")
    last = len(form.part["outcomes"]) - 1

    def outcome(row: Form) -> list[Entry]:
        when = row.formula("when", "When", ["total", *names, *FACES], hint="Such as total <= stat")
        told = [row.choice("tone", "Colour", TONES), row.entry(Input.FLAG, "success", "A success")]
        return [row.named(), *[when] * (row.place[-1] != last), *told]

    new = {"id": f"{outline.NEW}outcome", "label": "New outcome", "when": "total >= 5"}
    yield form.table(
        "outcomes",
        "Outcomes: the first that holds, or else the last",
        "an outcome",
        outcome,
        new,
        needed=True,
    )
    asked = {"type": "number", "id": f"{outline.NEW}question", **_ANY}
    yield form.table(
        "prompts", "Asked at each roll, such as a difficulty", "a question", _question, asked
    )
    theirs = [form.fields(*NUMBERS, kinds=[it]) for it in who or ["character"]]
    numbers = {it: name for it, name in theirs[0].items() if it in theirs[-1]}

    def cost(row: Form) -> list[Entry]:
        return [
            row.choice("field", "Number", numbers, needed=True),
            row.formula("by", "By", names, needed=True, hint="Such as -1, or 2 * push"),
            row.choice("overflow", "The rest goes to", {"": "Nothing", **numbers}),
        ]

    if numbers:
        first = next(it for it in (*form.fields("resource", "track"), *numbers) if it in numbers)
        yield form.table("costs", "Paid at each roll", "a cost", cost, {"field": first, "by": -1})


def _question(row: Form) -> list[Entry]:
    start = [row.entry(Input.NUMBER, "default", "Starts at")] * (row.part["type"] == "number")

    def retype(edits: Edits, sort: str) -> None:
        kept = {key: row.part[key] for key in ("id", "label", "hint") if key in row.part}
        edits.put(row.place, {"type": sort, **kept, **(_ANY if sort == "number" else {})})

    sort = (
        [row.choice("type", "Asks for", _ASKED, apply=retype)] if row.part["type"] in _ASKED else []
    )
    return [replace(row.named(), hint=f"Formulas call it {row.part['id']}"), *sort, *start]


def _name_roll(form: Form, edits: Edits, label: str) -> None:
    old = str(form.place[2])
    wording.reword(edits, form.part["label"], label)
    edits.put((*form.place, "label"), label or form.part["label"])
    if old.startswith(outline.NEW) and label:
        new = renaming.id_for(label, form.document.get((SYSTEM, "rolls")))
        table = edits.get(form.place).unwrap()
        edits.put(form.place, None)
        edits.put((SYSTEM, "rolls", new), table)
        edits.get((SYSTEM, "rolls", new, "outcomes")).multiline(True)
        renaming.rename_roll(edits, old, new)


def _give_roll(key: str, edits: Edits, kinds: list[str]) -> None:
    for kind in _PEOPLE:
        place = (SYSTEM, "kinds", kind, "rolls")
        others = [it for it in edits.get(place, ()) if it != key]
        edits.put(place, [*others, *[key] * (kind in kinds)] or None)


def _set_clicks(key: str, edits: Edits, chosen: list[str]) -> None:
    """Have some fields set a roll up. Numbers are its `stat`, and a list's row has its own name."""
    for section in edits.get((SYSTEM, "sections"), {}).values():
        for field in section.get("fields", ()):
            has = field.get("roll", "").partition(".")[0] == key
            if has and field["id"] not in chosen:
                del field["roll"]
            elif field["id"] in chosen and not has:
                armoury = field["id"] == edits.get((SYSTEM, "gear", "attacks"))
                row = (
                    "weapon"
                    if armoury
                    else renaming.id_for(field["id"].removesuffix("s"), [field["id"]])
                )
                field["roll"] = f"{key}.{row if field['type'] == 'rows' else 'stat'}"


def move(form: Form) -> Iterator[Entry]:
    document, (roll_id, after, _) = form.document, form.part["place"].partition(".")
    rolls, sheet = document.get((SYSTEM, "rolls"), {}), form.sheet_names()
    places = {
        f"{key}.{it['id']}": f"After {roll['label']}: {it['label']}"
        for key, roll in rolls.items()
        for it in roll["outcomes"]
    }
    places |= {
        key: f"On the sheet, under {title({**it, 'id': key}, 'title')}"
        for key, it in document.get((SYSTEM, "sections"), {}).items()
        if it.get("style", "form") in ("tracks", "form", "traits", "moves")
    }
    names = [
        *(["total", *_roll_names(form, roll_id), *FACES] if after else sheet),
        *(f"target_{it}" for it in sheet),
    ]
    yield form.named()
    yield form.choice("place", "Offered", places | {"menu": "In their menu"}, needed=True)
    yield form.entry(
        Input.DICE,
        "dice",
        "First throws",
        names=names,
        hint="Nothing, or such as 1d8 or {weapon}. Formulas call the total rolled",
    )
    names = [*["rolled"] * bool(form.part.get("dice")), *names]
    yield form.table(
        "effects",
        "What it does",
        "an effect",
        partial(_effect, names),
        _effect_of(form, "change"),
        needed=True,
    )
    yield form.entry(Input.TEXT, "hint", "Hint")


def _effect_of(form: Form, does: str) -> Values:
    number = next(iter(form.fields("resource", "track") or form.fields(*NUMBERS)), "")
    game = form.document.system
    starts: dict[str, Values] = {
        "damage": {"field": number, "by": 1},
        "change": {"field": number, "by": -1},
        "set": {"field": number, "to": 0},
        "condition": {"name": conditions.of(game)[0].name if game else ""},
        "tick": {"by": 1},
        "tell": {"text": "does something"},
    }
    return {"do": does, **starts[does]}


def _effect(names: list[str], row: Form) -> list[Entry]:
    does, numbers, game = row.part["do"], row.fields(*NUMBERS), row.document.system

    def retype(edits: Edits, chosen: str) -> None:
        edits.put(
            row.place,
            {
                **_effect_of(row, chosen),
                **{key: row.part[key] for key in ["on"] if key in row.part and chosen != "tick"},
            },
        )

    if does not in _DOES:
        return [
            row.choice(
                "do", "Does", {does: "Something that is edited as text", **_DOES}, apply=retype
            )
        ]
    if does == "tick":
        return [
            row.choice("do", "Does", _DOES, apply=retype),
            row.formula("by", "By", names, needed=True, hint="Such as 1, or -1 to turn it back"),
            row.entry(Input.TEXT, "text", "Asks which with", usual="Clock"),
        ]
    found = [
        row.choice("do", "Does", _DOES, apply=retype),
        row.choice("on", "To", {"self": "Themselves", "target": "The target"}, usual="self"),
    ]
    if does == "tell":
        return [*found, row.entry(Input.TEXT, "text", "After their name")]
    if does == "condition":
        return [
            *found,
            row.choice(
                "name",
                "Condition",
                {it.name: it.name for it in (conditions.of(game) if game else ())},
            ),
        ]
    if does == "damage":
        return [
            *found,
            row.formula("by", "Amount", names, needed=True, hint="Such as total, or rolled"),
            row.formula("less", "Less", names, hint="Such as target_armour. It never heals"),
            row.choice("field", "Comes off", numbers),
            row.choice("overflow", "The rest goes to", {"": "Nothing", **numbers}),
        ]
    key = "by" if does == "change" else "to"
    found += [
        row.choice("field", "Number", numbers),
        row.formula(key, key.capitalize(), names, needed=True, hint="Such as -total"),
    ]
    return found + [row.choice("overflow", "The rest goes to", {"": "Nothing", **numbers})] * (
        does == "change"
    )


def _overflow(form: Form, edits: Edits, field_id: str) -> None:
    """Name the number that damage overflows into, and show it at the table."""
    edits.put((*form.place, "overflow"), field_id or None)
    game = form.document.system
    for kind in (game.kinds[each] for each in _PEOPLE) if game else ():
        if field_id in kind.fields:
            shown = dict.fromkeys((*(it.id for it in kind.tracks_at_table), field_id))
            edits.put((SYSTEM, "kinds", kind.id, "at_table"), list(shown))


def _name_condition(row: Form, edits: Edits, name: str) -> None:
    old = row.part["name"]
    wording.reword(edits, old, name)
    for effect in tables(edits.get((SYSTEM, "moves"))):
        if effect.get("do") == "condition" and effect.get("name") == old:
            effect["name"] = name
    edits.put((*row.place, "name"), name)


def fight(form: Form) -> Iterator[Entry]:
    numbers, rolls = (
        {"": "Nothing", **form.fields(*NUMBERS)},
        form.document.get((SYSTEM, "rolls"), {}),
    )
    theirs = form.document.get((SYSTEM, "kinds", "character", "rolls"), ())
    chosen = form.document.get((*form.place, "attack"))
    aimed = {
        key: it["label"]
        for key, it in rolls.items()
        if key == chosen or (it.get("target") and key in theirs)
    }
    yield form.formula(
        "out", "Out of the fight when", form.sheet_names(), hint="Such as hit_points == 0"
    )
    yield form.entry(Input.TEXT, "out_label", "Then they are called", usual="Out")
    yield form.choice("health", "Typed damage goes to", numbers)
    yield form.choice("overflow", "And the rest to", numbers, apply=partial(_overflow, form))
    yield form.choice(
        "attack",
        "The usual attack",
        {"": "None", **aimed},
        hint="A roll against a target. Only with one has a fight a forecast",
    )
    yield form.formula(
        "reward", "A beaten foe's XP", form.sheet_names(["npc"]), hint="For each, such as level"
    )
    turns = Form(form.document, (SYSTEM, "turns"))
    yield turns.choice("method", "Turn order", _ORDERS, usual="highest")
    hint = "When the highest goes first. The other orders have dice of their own"
    yield turns.entry(Input.TEXT, "dice", "Each rolls", usual="1d20", hint=hint)
    yield turns.choice("bonus", "And adds", {"": "Nothing", **form.fields("number", "derived")})

    def condition(row: Form) -> list[Entry]:
        return [
            row.entry(
                Input.TEXT, "name", "Name", apply=partial(_name_condition, row), is_name=True
            ),
            row.choice("until", "Until", _UNTIL, usual="scene"),
            row.entry(Input.NUMBER, "adds", "Adds to their rolls"),
            row.entry(Input.NUMBER, "against", "Adds to rolls against them"),
            row.entry(Input.FLAG, "loses_turn", "They lose their turns"),
        ]

    yield form.table(
        "conditions", "Conditions", "a condition", condition, {"name": "New condition"}
    )
