"""At the table: what the players must learn, and what is coming if nobody interferes."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from tablekeeper.engine.actions import records, world_time
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import clues, timeline
from tablekeeper.engine.rules.story.timeline import Beat
from tablekeeper.engine.rules.story.views import Clue, Revelation
from tablekeeper.gui.features.timeline.events import BeatsModel, when
from tablekeeper.gui.kit.controls import ShortLabel, button, label, restyle, set_tip, shortened
from tablekeeper.gui.kit.layouts import column, holding, row
from tablekeeper.gui.kit.repeater import Repeater
from tablekeeper.gui.kit.showing import set_shown
from tablekeeper.gui.models.records import RecordsModel
from tablekeeper.gui.session import Session

_MOST_COMING = 2


class _Truth(QWidget):
    def __init__(self, session: Session, record: Record) -> None:
        super().__init__()
        self._session = session
        self.learned, self._words = QCheckBox(), label(wrap=True)
        self.learned.clicked.connect(
            lambda it: session.run(records.set_field, record.id, "learned", it)
        )
        set_tip(self.learned, "Tick it when they have worked it out")
        self.setLayout(line := row(self.learned, (self._words, 1), gap=0))
        line.setAlignment(self.learned, Qt.AlignmentFlag.AlignTop)

    def show_row(self, record: Record) -> None:
        found = [Clue(it).found for it in self._session.campaign.backlinks(record.id, "reveals")]
        self.learned.setChecked(Revelation(record).learned)
        self.learned.setAccessibleName(record.name)
        self._words.setText(f"{record.name} · {sum(found)} of {len(found)} clues")


class _Coming(QWidget):
    def __init__(self, session: Session, beat: Beat) -> None:
        super().__init__()
        self._session = session
        self._when, self._words = ShortLabel(role="footnote"), label(wrap=True)
        self.prevent = button(
            "Prevent", partial(session.run, world_time.prevent, beat.record.id), "quiet"
        )
        self.setLayout(column(row((self._when, 1), self.prevent, gap=0), self._words, gap=0))

    def show_row(self, beat: Beat) -> None:
        words, tone = when(self._session.campaign, beat)
        self._when.setText(words)
        restyle(self._when, "tone", tone)
        self._words.setText(shortened(markup.plain(beat.words), 90))
        self.prevent.setAccessibleName(f"Prevent {self._words.text()}")
        set_shown(self.prevent, not beat.tick)


class MissionOutlook(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        coming = Repeater(
            BeatsModel(session, self._read_coming, self), partial(_Coming, session), column(gap=2)
        )
        truths = Repeater(
            RecordsModel(session, self._read_truths, self), partial(_Truth, session), column(gap=5)
        )
        self.setLayout(box := column())
        for title, listed in (("Coming", coming), ("They must learn", truths)):
            box.addWidget(part := holding(column(label(title, "heading"), listed, gap=4)))
            listed.counted.connect(lambda count, part=part: set_shown(part, bool(count)))
            set_shown(part, bool(listed.widgets))

    def _read_coming(self, campaign: Campaign) -> list[Beat]:
        beats = timeline.beats(campaign, mission) if (mission := self._session.mission) else []
        return [each for each in beats if not each.state][:_MOST_COMING]

    def _read_truths(self, campaign: Campaign) -> list[Record]:
        mission = self._session.mission
        return clues.of(campaign, mission.id if mission else None, "revelation")
