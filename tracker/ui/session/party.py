"""Tells the party's keeper what happens in the window, and asks the GM what it cannot decide."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer

from tracker.commands.library import update_members
from tracker.document import Step
from tracker.errors import TrackerError
from tracker.storage.library.keeper import PartyKeeper
from tracker.text.sums import in_a_row
from tracker.ui.session.library import SharedLibrary
from tracker.ui.session.session import Session
from tracker.ui.widgets.text import shortened


class PartyWatch(QObject):
    def __init__(self, session: Session, library: SharedLibrary) -> None:
        super().__init__(session)
        self._session, self._controller, self._library = session, session.controller, library
        self._made: PartyKeeper | None = None
        self._asked: list[str] = []
        self._controller.changed.connect(self._follow)
        session.settled.connect(self.carry)
        library.store.listeners.append(self._library_changed)

    @property
    def _keeper(self) -> PartyKeeper:
        self._made = self._made or PartyKeeper(self._library.store, self._controller.document)
        return self._made

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self, self._compare)
        return False

    def carry(self) -> None:
        self._attempt(self._keeper.carry)

    def _follow(self, step: Step | None) -> None:
        if step is not None:
            store, document = self._library.store, self._controller.document
            self._made = self._made or PartyKeeper(store, document, step.before)
            self._attempt(lambda: self._keeper.follow(step))
            return
        self._made, self._asked = None, [""]
        if self._session.shell.isVisible():
            self._compare()
        else:  # The window's first showing does not wait for the roster to be read.
            self._session.shell.installEventFilter(self)

    def _compare(self) -> None:
        self._attempt(lambda: self._keeper)

    def _library_changed(self) -> None:
        self._attempt(
            lambda: (news := self._keeper.news()) and self._controller.run(update_members(news))
        )

    def _attempt(self, work: Callable[[], object]) -> None:
        banners = self._session.shell.banners
        try:
            work()
        except TrackerError as error:
            banners.put(
                "party not saved",
                f"The party was not updated. {error}",
                [("Try again", self.carry)],
            )
        self._library.show_problems()
        if self._controller.document.began_from != self._session.latest.fight.began_from:
            self._session.record()
        names = [each.name for each in self._keeper.disputed.values()]
        if names != self._asked:
            self._asked = names
            banners.dismiss("party")
            if names:
                who = shortened(in_a_row(names), 120)
                text = f"This fight and the saved party differ on {who}. Which should be kept?"
                offers = [
                    (
                        "Use the saved party",
                        lambda: self._controller.run(
                            update_members([*self._keeper.disputed.values()])
                        ),
                    ),
                    ("Save this one", lambda: self._attempt(self._keeper.keep_this_fights)),
                ]
                banners.put("party", text, offers, "info")
