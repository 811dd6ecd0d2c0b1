"""The questions that set a map's scale and grid."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tablekeeper.engine.actions import maps
from tablekeeper.engine.model.fields import Amount, AnyField
from tablekeeper.engine.model.records import Values
from tablekeeper.gui.features.maps.view import MapView
from tablekeeper.gui.forms.question_popover import Questions
from tablekeeper.gui.session import Session

_SQUARES = Amount(id="squares", label="Squares along your line", min=0, max=2000, default=1)


def ask(session: Session, view: MapView, anchor: QWidget) -> None:
    """Ask for the scale: by the line that has been measured, or else by the picture's width."""
    if view.chart is None:
        return
    record, ruler = view.chart.record, view.ruler
    kind, now = session.campaign.system.kind("map"), view.chart.record.values

    def current(key: str) -> AnyField:
        return replace(kind.field(key), default=now[key])

    def answered(answers: Values) -> bool:
        values, corner = {key: answers[key] for key in ("square_is", "unit", "grid")}, None
        values["squares_across"] = answers.get("squares_across", 0)
        if ruler:
            across = answers[_SQUARES.id] * view.extent.width() / max(1.0, ruler.length())
            values["squares_across"], corner = round(across, 2), view.to_map(ruler.p1())
        return session.succeeds(maps.set_scale, record.id, values, corner)

    first = (
        _SQUARES
        if ruler
        else replace(current("squares_across"), label="Squares across the picture")
    )
    Questions(
        session,
        anchor,
        "Scale and grid",
        [first, *map(current, ("square_is", "unit", "grid"))],
        answered,
        "Set",
    )
