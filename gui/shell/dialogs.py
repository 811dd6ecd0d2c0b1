"""Opening the window's dialogs. Each is imported when it is first wanted, to spare the start."""

from typing import TYPE_CHECKING

from tablekeeper.gui.session import Session

if TYPE_CHECKING:
    from tablekeeper.gui.shell.window import Window


def save_a_copy(session: Session, window: "Window") -> None:
    from tablekeeper.gui.keeping.copying import Copying

    Copying(session, window)


def history(session: Session, window: "Window") -> None:
    from tablekeeper.gui.keeping.past import History

    History(session, window)


def trash(session: Session, window: "Window") -> None:
    from tablekeeper.gui.keeping.past import Trash

    Trash(session, window)


def players_view(session: Session, window: "Window") -> None:
    from tablekeeper.gui.shell.players_view import PlayersView

    PlayersView(session, window).look()


def settings(session: Session, window: "Window") -> None:
    from tablekeeper.gui.shell.settings import Settings

    Settings(session, window)


def palette(session: Session, window: "Window") -> None:
    from tablekeeper.gui.shell.palette import Palette, commands

    scene = window.workspace.page.holder_for("npc") if window.workspace else None
    Palette(session, window, list(commands(window.menuBar())), scene)


def manual(window: "Window", topic: str) -> None:
    from tablekeeper.gui.shell.help import show_manual

    show_manual(window, topic)


def about(window: "Window") -> None:
    from tablekeeper.gui.shell.help import show_about

    show_about(window)
