"""The menu items that act on records, for any menu that is about them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tablekeeper.engine.actions import drafts, fellows, missions, npc_groups, records, world
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.record_header import VISIBILITY
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import alike
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.story import persons, scenes, until_play
from tablekeeper.engine.rules.story.views import Lore, LoreCategory
from tablekeeper.gui.forms.question_popover import Questions
from tablekeeper.gui.kit.controls import literal, shortened
from tablekeeper.gui.kit.keys import delete_label
from tablekeeper.gui.kit.menus import add_action
from tablekeeper.gui.session import Session, screen_pages

_TAGS = Text(id="tags", hint="One or more, with commas between")


def fill(menu: QMenu, session: Session, ids: Sequence[str], anchor: QWidget) -> None:
    run = session.run
    if len(ids) == 1:
        _add_own(menu, session, session.campaign.get(ids[0]))
    add_action(menu, "Tag…", partial(ask_tags, session, ids, anchor))
    add_visibility(menu, session, ids)
    add_action(menu, "Export…", partial(session.export_wanted.emit, "gm", tuple(ids)))
    if [record.kind for record in session.campaign.several(ids)] == ["character"]:
        add_action(
            menu, "Save for its player…", partial(session.export_wanted.emit, "own", tuple(ids))
        )
    menu.addSeparator()
    add_action(menu, "Duplicate\tCtrl+D", partial(duplicate, session, ids))
    add_action(menu, delete_label(), partial(run, records.delete, ids))


def duplicate(session: Session, ids: Sequence[str]) -> None:
    if made := session.run(records.duplicate_all, ids):
        session.record_wanted.emit(made[-1])


def ask_tags(session: Session, ids: Sequence[str], anchor: QWidget) -> None:
    Questions(
        session,
        anchor,
        "Add",
        [_TAGS],
        lambda given: session.succeeds(records.tag, ids, given["tags"]),
    )


def add_visibility(
    menu: QMenu, session: Session, ids: Sequence[str], *, nested: bool = True
) -> None:
    choices = menu.addMenu("Players see") if nested else menu
    chosen, game = session.campaign.several(ids), session.campaign.system
    now = {None if until_play.waits(game, each) else each.visibility for each in chosen}
    for option in VISIBILITY.options:
        act = partial(session.run, records.set_visibility, ids, option.id)
        add_action(choices, option.title, act, checked=now == {option.id})
    if all(until_play.can_wait(game, each) for each in chosen):
        wait = partial(session.run, records.hide_until_play, ids)
        add_action(choices, "Hidden until run or met", wait, checked=now == {None})


def add_showing(
    menu: QMenu, session: Session, record: Record, text: str = "On the player screen"
) -> None:
    """Add the item that puts a record on the player screen.

    For a secret, the item says that this reveals it.
    """
    if screen_pages.is_blank(record):
        add_action(menu, text, lambda: None, why_not="nothing to read aloud")
        return
    view, things = PlayerView(session.campaign), session.screen.things
    seen = view.find(record.id)
    secret = seen is None or not seen.values
    shown = record.id in things and not secret
    shown = shown and any(each.id == record.id for each in screen_pages.in_view(view, things))
    add_action(
        menu,
        text
        + " (reveals it)" * (secret and not (record.kind == "map" and record.values.get("fog"))),
        partial(show_to_players, session, record, not shown),
        checked=shown,
    )


def show_to_players(session: Session, record: Record, shown: bool = True) -> None:
    if not shown or session.succeeds(records.reveal, record.id):
        session.screen.put(record.id, shown)


def add_moves(menu: QMenu, session: Session, record: Record) -> None:
    """Add a submenu that moves a scene or a clock to another holder."""
    campaign, places = (
        session.campaign,
        menu.addMenu("Belongs to" if record.kind == "clock" else "Move to"),
    )

    def offer(to: QMenu, text: str, holder: str | None) -> None:
        add_action(
            to,
            text,
            partial(session.run, records.move, record.id, holder),
            checked=record.parent == holder,
        )

    if record.kind == "clock":
        offer(places, "The campaign", None)
        known = campaign.listing("lore", having={"category": "faction"})
        for faction in known if "factions" in campaign.system.features else ():
            offer(places, faction.name, faction.id)
    for mission in campaign.records(["mission"]):
        if record.kind != "clock":
            offer(places, mission.name, mission.id)
            continue
        inside = places.addMenu(literal(shortened(mission.name)))
        offer(inside, "The whole mission", mission.id)
        for scene in scenes.of(campaign, mission.id):
            offer(inside, scene.name, scene.id)


def add_copies(menu: QMenu, session: Session, record: Record, scene: str | None = None) -> None:
    if others := alike.fellows(session.campaign, record):
        match = partial(session.run, fellows.make_alike, record.id)
        add_action(menu, "Make the rest of the group like this", match)
    if record.kind == "npc":
        add_borrowing(menu, session, [each.id for each in (record, *others)])
    counts = menu.addMenu("Make copies")
    for count in range(2, 9):
        add_action(
            counts, str(count), partial(session.run, npc_groups.add_copies, record.id, count, scene)
        )


def add_borrowing(menu: QMenu, session: Session, ids: Sequence[str]) -> None:
    """Offer some NPCs the statistics of one of the library's, if it has any."""

    def browse(window: QWidget) -> None:
        from tablekeeper.gui.forms.library_browser import browse_kinds

        def take(entry_id: str) -> bool:
            return session.succeeds(fellows.borrow, ids, entry_id)

        browse_kinds(session, window, ["npc"], take).take_one("Borrow its statistics")

    stocked = any(each.kind == "npc" for each in session.campaign.system.library.values())
    if stocked and (owner := menu.parentWidget()):
        add_action(menu, "Borrow statistics from the library…", partial(browse, owner.window()))


def fill_rerolls(menu: QMenu, session: Session, record_id: str) -> None:
    for part, text in drafts.parts(session.campaign, record_id).items():
        add_action(menu, text, partial(session.run, drafts.reroll, record_id, part))


def _add_own(menu: QMenu, session: Session, record: Record) -> None:
    campaign: Campaign = session.campaign
    if record.kind in ("mission", "scene"):
        add_action(
            menu, "Keep as a template", partial(session.run, missions.keep_as_template, record.id)
        )
    if record.kind == "mission":
        others = menu.addMenu("Carry unplayed scenes into")
        for other in campaign.records(["mission"]):
            if other.id != record.id:
                add_action(
                    others,
                    other.name,
                    partial(session.run, missions.carry_over, record.id, other.id),
                )
        others.setEnabled(not others.isEmpty())
    if record.kind == "scene":
        add_moves(menu, session, record)
    if record.kind == "npc":
        add_copies(menu, session, record)
    if persons.applies(campaign.system, campaign.system.kind(record.kind)):
        lacks = persons.lacks_stats(campaign.system, record)
        toggle = partial(session.run, world.set_stat_block, record.id, lacks)
        add_action(menu, "Has a stat block", toggle, checked=not lacks)
    if record.kind not in ("mission", "table"):
        add_showing(menu, session, record)
    is_handout = record.kind == "lore" and Lore(record).category is LoreCategory.HANDOUT
    add_action(
        menu,
        "Print it" if is_handout else "Print card",
        partial(session.print_wanted.emit, record.id),
    )
    menu.addSeparator()
