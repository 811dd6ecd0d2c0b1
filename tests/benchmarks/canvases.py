"""How smoothly a board drags, however much is on it.

Each figure is the 95th percentile of a pointer's move, from the event until it is painted.
"""

import random
import time
from statistics import quantiles

from figures import Row, timed
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tablekeeper.engine import import_records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.story import graph, lead_forecast
from tablekeeper.gui import commands
from tablekeeper.gui.kit.preferences import Preferences
from tablekeeper.gui.shell.window import Window

FEW, MANY, MOVES, ROUNDS = 10, 200, 120, 5
LEFT = Qt.MouseButton.LeftButton


def mystery(scenes):
    """Scenes in rows, each with a route to the next and a doubtful clue to the one below."""
    chance, wide = random.Random(1), round(scenes**0.5)
    yield {"id": "m", "kind": "mission", "name": "Mystery"}
    for n in range(scenes):
        place = f"{n % wide * 290},{n // wide * 130}"
        scene = {"id": f"s{n}", "kind": "scene", "name": f"Room {n}", "parent": "m"}
        yield scene | {"fields": {"board_place": place}}
        held = {"name": f"Way {n}", "parent": f"s{n}"}
        if (n + 1) % wide and n + 1 < scenes:
            yield held | {"kind": "route", "fields": {"to": f"s{n + 1}"}}
        if n + wide < scenes:
            odds = chance.randint(20, 90)
            yield held | {"kind": "clue", "fields": {"leads_to": f"s{n + wide}", "chance": odds}}


def send(view, kind, point):
    button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else LEFT
    places = QPointF(point), QPointF(view.mapToGlobal(point))
    event = QMouseEvent(kind, *places, button, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view, event)


def dragging(view, start):
    """Return the time of each move, in a drag that ends where it began."""
    send(view, QEvent.Type.MouseButtonPress, start)
    times = []
    for step in (*range(1, MOVES // 2), *range(MOVES // 2, -1, -1)):
        began = time.perf_counter()
        send(view, QEvent.Type.MouseMove, start + QPoint(2 * step, step))
        view.repaint()
        times.append((time.perf_counter() - began) * 1000)
    send(view, QEvent.Type.MouseButtonRelease, start)
    return times


def opened(path):
    window = Window(Preferences())
    window.resize(1366, 768)
    window.start(path)
    window.show()
    return window


def board_of(folder, scenes):
    Campaign.create(path := folder / f"board{scenes}.tablekeeper", "operative").close()
    import_records(path, list(mystery(scenes)))
    window = opened(path)
    page = window.workspace.open("missions")
    page.tabs.open("Board")
    while QApplication.processEvents() or page.graph.worker.busy:
        time.sleep(0.01)
    return window, page.tabs.board


def slowest(times):
    return quantiles(times, n=20)[-1]


def rows(folder, baseline):
    commands.application(display=True)
    windows, boards = zip(*(board_of(folder, scenes) for scenes in (FEW, MANY)), strict=True)
    for zoom, what in ((False, "all in view"), (True, "close up")):
        moves = [([], []), ([], [])]
        for window, board, (dragged, panned) in (
            list(zip(windows, boards, moves, strict=True)) * ROUNDS
        ):
            window.raise_()
            rect = list(board.drawn.rects.values())[4]
            if zoom:
                board.look_at(rect, most=1)
            QApplication.processEvents()
            dragged += dragging(board, board.to_screen(rect.center()))
            QApplication.processEvents()
            panned += dragging(board, QPoint(4, 4))
        for n, verb in enumerate(("drag a scene", "pan")):
            few, many = (slowest(each[n]) for each in moves)
            yield Row(f"Board: {verb}, {what}, {MANY} scenes against {FEW}", many, few, 1.5)
    few, many = (
        graph.read(it.session.campaign, it.session.campaign.named("Mystery")[0]) for it in windows
    )
    took = [timed(lambda web=web: lead_forecast.of(web)) for web in (few, many)]
    yield Row(f"Board: the forecast, {MANY} scenes against {FEW}", took[1], took[0])
    for window in windows:
        window.close()
