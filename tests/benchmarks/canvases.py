"""How smoothly a board or a map drags, however large it is.

Each figure is the 95th percentile of a pointer's move, from the event until it is painted.
"""

import io
import random
import time
from statistics import quantiles

from figures import Row, timed
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tablekeeper.engine import import_records
from tablekeeper.engine.actions import maps
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import pictures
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


def map_of(folder, side):
    Image.effect_noise((500, 500), 40).resize((side, side)).save(file := io.BytesIO(), "JPEG")
    with Campaign.create(path := folder / f"map{side}.tablekeeper", "operative") as campaign:
        made = maps.create(campaign, pictures.for_map(file.getvalue()))
    window = opened(path)
    window.session.record_wanted.emit(made)
    view = window.workspace.page.map_page.editor.view
    while QApplication.processEvents() or view.loader.busy:
        time.sleep(0.01)
    return window, view


def zooming(view):
    times = []
    view.fit()
    for factor in [1.1] * 20 + [1 / 1.1] * 20:
        began = time.perf_counter()
        view.zoom_by(factor)
        view.repaint()
        times.append((time.perf_counter() - began) * 1000)
    return times


def of_maps(folder):
    windows, views = zip(*(map_of(folder, side) for side in (2000, 8000)), strict=True)
    moves = [([], []), ([], [])]
    for window, view, (zoomed, panned) in list(zip(windows, views, moves, strict=True)) * ROUNDS:
        window.raise_()
        QApplication.processEvents()
        zoomed += zooming(view)
        view.zoom_by(2.5)
        panned += dragging(view, QPoint(4, 4))
    for n, verb in enumerate(("zoom", "pan")):
        small, large = (slowest(each[n]) for each in moves)
        yield Row(f"Map: {verb}, 8,000 pixels a side against 2,000", large, small, 1.5)
    for window in windows:
        window.close()


def rows(folder, baseline):
    commands.application(display=True)
    yield from of_maps(folder)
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
