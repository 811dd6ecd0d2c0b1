"""The panels beside a mission in prep: what must be learned, the check, and its factions."""

from PySide6.QtWidgets import QWidget

from tablekeeper.engine.rules.story import clues
from tablekeeper.gui.features.scene_graph.prep_check import PrepCheck
from tablekeeper.gui.features.scene_graph.revelations import Revelations
from tablekeeper.gui.features.story.mission_world import MissionWorld
from tablekeeper.gui.kit.flow import Stack
from tablekeeper.gui.kit.layouts import column, scrolling
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.kit.theme import px
from tablekeeper.gui.models.board import MissionGraph


class SidePanels(QWidget):
    def __init__(self, board: MissionGraph) -> None:
        super().__init__()
        self._board, self._inviting = board, False
        self.revelations, self.check, self.world = (
            Revelations(board),
            PrepCheck(board),
            MissionWorld(board),
        )
        self.setLayout(column(scrolling(Stack(self.revelations, self.check, self.world, gap=10))))
        self.setFixedWidth(min(px(280), 300))
        for listed in (self.revelations.lines, self.world.factions, self.world.handouts):
            listed.counted.connect(self._show)

    def invite(self, inviting: bool) -> None:
        """Show the empty panels too, or only those that have something in them."""
        self._inviting = inviting
        self._show()

    def _show(self) -> None:
        wanted = self._inviting and clues.available(self._board.session.campaign.system)
        set_shown(self.revelations, wanted or bool(self.revelations.lines.widgets))
        set_shown(self.world, self._inviting or not self.world.is_empty)
