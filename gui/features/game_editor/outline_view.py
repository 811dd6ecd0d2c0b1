"""A game's parts as a tree, in which sections, fields, moves and steps are dragged into order."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from tablekeeper.engine.game_editing.outline import Node, Sort
from tablekeeper.engine.game_editing.toml_edits import Place
from tablekeeper.gui.kit.theme import colours, font, px

_DRAGGED = (Sort.SECTION, Sort.FIELD, Sort.MOVE, Sort.STEP)


class OutlineView(QTreeWidget):
    chosen = Signal()
    moved = Signal(object, object, int)
    """A node, its new parent, and its place among that one's other children."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[QTreeWidgetItem, Node]] = []
        self.setAccessibleName("Parts of the game")
        self.setObjectName("outline")
        self.setHeaderHidden(True)
        self.setIndentation(px(13))
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.currentItemChanged.connect(self.chosen)

    def node_of(self, item: QTreeWidgetItem | None) -> Node | None:
        return next((node for each, node in self.lines if each is item), None)

    @property
    def node(self) -> Node | None:
        return self.node_of(self.currentItem())

    def show_nodes(
        self, nodes: Sequence[Node], wrong: Mapping[Place, str], current: Place | None
    ) -> None:
        """Show the tree with a part chosen or, if that is gone, the one now in its line.

        `wrong` has the tone of each part that is marked.
        """
        line = next((n for n, (it, _) in enumerate(self.lines) if it is self.currentItem()), 0)
        scrolled = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.lines = []
        self.clear()
        self._add(self.invisibleRootItem(), nodes, wrong)
        self.expandAll()
        self.verticalScrollBar().setValue(scrolled)
        found = (it for it, node in self.lines if node.place == current)
        self.setCurrentItem(next(found, self.lines[min(line, len(self.lines) - 1)][0]))
        self.blockSignals(False)

    def _add(
        self, parent: QTreeWidgetItem, nodes: Sequence[Node], wrong: Mapping[Place, str]
    ) -> None:
        for node in nodes:
            item = QTreeWidgetItem(parent, [node.label + " ⚠" * (node.place in wrong)])
            flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
            flags |= Qt.ItemFlag.ItemIsDragEnabled if node.sort in _DRAGGED else flags
            flags |= (
                Qt.ItemFlag.ItemIsDropEnabled if node.sort in (Sort.GROUP, Sort.SECTION) else flags
            )
            item.setFlags(flags)
            item.setSizeHint(0, QSize(px(60), px(21)))
            item.setFont(0, font(bold=not node.id))
            if node.place in wrong or node.sort is Sort.SECTION:
                item.setForeground(0, colours().tone(wrong.get(node.place)))
            self.lines.append((item, node))
            self._add(item, node.children, wrong)

    def dropEvent(self, event: QDropEvent) -> None:
        over, where = self.itemAt(event.position().toPoint()), self.dropIndicatorPosition()
        event.setDropAction(Qt.DropAction.IgnoreAction)  # the tree is remade from the game
        event.accept()
        if (node := self.node) is None or over is None:
            return
        below = where is QTreeWidget.DropIndicatorPosition.BelowItem
        target = self.node_of(over)
        if (
            node.sort is Sort.SECTION
            and target
            and target.sort is Sort.FIELD
            and (up := over.parent())
        ):
            over, below, target = up, True, self.node_of(up)
        if target and target.sort is not node.sort:
            self.moved.emit(
                node, target, 0 if below else len([it for it in target.children if it != node])
            )
        elif target and target != node and (parent := self.node_of(over.parent())):
            others = [it for it in parent.children if it != node]
            self.moved.emit(node, parent, others.index(target) + below)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()), 0)
        node, item = self.node, self.currentItem()
        if not (by and event.modifiers() & Qt.KeyboardModifier.AltModifier):
            super().keyPressEvent(event)
        elif node and item and node.sort in _DRAGGED and (parent := self.node_of(item.parent())):
            index = parent.children.index(node) + by
            if 0 <= index < len(parent.children):
                self.moved.emit(node, parent, index)
