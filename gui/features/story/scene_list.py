"""A mission's scenes, in an order that dragging or Alt+Up and Alt+Down changes."""

from PySide6.QtCore import QObject

from tablekeeper.engine.actions import records
from tablekeeper.gui.forms.ordered_list import OrderedList
from tablekeeper.gui.models.missions import ScenesModel
from tablekeeper.gui.session import Session


class SceneList(OrderedList):
    def __init__(self, session: Session, parent: QObject) -> None:
        self.scenes = ScenesModel(session, parent)
        super().__init__(self.scenes, "Scenes", records.reorder)
