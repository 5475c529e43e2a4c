"""Tune to a target: proposed changes to the foes, each with its simulated result."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.analysis.simulation import Scenario
from tracker.analysis.summary import with_margin
from tracker.analysis.tuning import Proposal, ranked, tuning_jobs
from tracker.ui.balance.runner import Runner
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.fields import NumberField
from tracker.ui.widgets.layouts import GAP, MARGIN, STRETCH, clear_layout, column, frame, row
from tracker.ui.widgets.text import label, shortened

_NEAR = 0.06
_SEED = 1
_INVITATION = "Tries weaker, stronger, fewer and more foes."


class TunePage(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.present_chance: float | None = None
        self._controller = controller
        self._scenario: Scenario | None = None
        self._found: list[Proposal] = []
        self.proposals: list[Proposal] = []
        self.target = NumberField("Percentage of fights that the party should win", 80, 1, 99)
        self.target.setSuffix("%")
        self.target.setSingleStep(5)
        self.runner = Runner("Find changes")
        self._list = column()
        wish = row(label("The party should win about"), self.target, STRETCH)
        self.setLayout(column(wish, self.runner, self._list, STRETCH, margin=MARGIN))
        self.runner.say(_INVITATION)
        self.target.valueChanged.connect(lambda: self._forget(_INVITATION))
        if field := self.target.lineEdit():
            field.returnPressed.connect(self._search)
        self.runner.start_asked.connect(self._search)
        self.runner.job.arrived.connect(self._take)
        self.runner.job.finished.connect(self._conclude)
        self.runner.cancelled.connect(self.stop)
        self.runner.job.failed.connect(lambda reason: self.runner.say(reason, "danger"))

    def use(self, scenario: Scenario) -> None:
        """Proposals hold whole sheets, so one made for another fight must never be applied."""
        self._scenario = scenario
        if self.proposals or self.runner.job.busy:
            self._forget("The fight has changed. Search again.")

    def stop(self) -> None:
        self.runner.stop()
        self.runner.say("Stopped before every change was tried.")

    @property
    def _share(self) -> float:
        return self.target.value() / 100

    def _forget(self, why: str) -> None:
        self.runner.stop()
        self.runner.say(why)
        self._found, self.proposals = [], []
        clear_layout(self._list)

    def _search(self) -> None:
        if self._scenario:
            self._forget("Trying changes…")
            jobs = tuning_jobs(self._scenario, self._share, _SEED)
            self.runner.start(jobs, len(jobs))

    def _take(self, proposals: list[Proposal]) -> None:
        self._found += proposals
        self.runner.progress.setValue(len(self._found))
        best = ranked(self._found, self._share, self.present_chance)
        if best != self.proposals:
            self.proposals = best
            clear_layout(self._list)
            for each in best:
                self._list.addWidget(self._card(each))

    def _conclude(self) -> None:
        if not self.proposals:
            self.runner.say("No change comes nearer than the fight as it is.")
        elif self.proposals[0].miss(self._share) > _NEAR:
            self.runner.say("None is close. Apply one, then search again.")
        else:
            self.runner.say("Nearest first.")

    def _card(self, proposal: Proposal) -> QWidget:
        results, text = proposal.results, proposal.adjustment.text
        result = f"Party wins {with_margin(results, 'party')} · {results.mean_rounds:.1f} rounds"
        apply = button("Apply", partial(self._apply, proposal))
        apply.setAccessibleName(f"Apply: {text}")
        words = column(
            label(shortened(text, 160), "strong", wrap=True),
            label(result, "muted", wrap=True),
            gap=0,
        )
        return frame(row((words, 1), apply, margin=GAP + 2), "card")

    def _apply(self, proposal: Proposal) -> None:
        if self._controller.run(proposal.adjustment.command()):
            self._forget("Applied. Undo takes it back.")
            self.runner.button.setFocus()
