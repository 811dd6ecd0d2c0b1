"""A popover that names a record which is shown on a canvas."""

from PySide6.QtWidgets import QWidget

from tablekeeper.gui.forms.records.name_and_portrait import NameEdit
from tablekeeper.gui.kit.popover import Popover
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.session import Session


class RenamePopover(Popover):
    def __init__(self, session: Session, record_id: str, anchor: QWidget) -> None:
        super().__init__(anchor, 260)
        self.name = NameEdit(SheetModel(session, record_id, self), "")
        self.name.returnPressed.connect(self.close)
        self.closing.connect(self.name.editingFinished)
        self.open(self.name, focus=self.name)
        self.name.start()
