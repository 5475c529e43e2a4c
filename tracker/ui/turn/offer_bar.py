"""Under the banner: what may happen now. Y takes the first, and play never waits for any."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from tracker.commands.offers import accept
from tracker.errors import TrackerError
from tracker.model.base import find_named
from tracker.rules.offence import area_of
from tracker.rules.offers import Offer, open_offers
from tracker.rules.portraits import portrait_of
from tracker.rules.sides import are_enemies
from tracker.text.offers import offer_words
from tracker.text.stat_block import line_key
from tracker.ui.portraits.drawing import PortraitView
from tracker.ui.shell.controller import Controller
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.fields import check_box
from tracker.ui.widgets.flow import FlowLayout
from tracker.ui.widgets.layouts import column, discard, frame, row
from tracker.ui.widgets.paragraph import Run
from tracker.ui.widgets.text import announce, shortened, tooltip
from tracker.ui.widgets.wrapped import Wrapped

_MOST_OTHERS, _MOST_CANDIDATES = 6, 24


class OfferBar(QWidget):
    aimed = Signal(int, str)
    """An area is first aimed like any other: its user, and the key of its line."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.offers: list[Offer] = []
        self.near: set[int] = set()
        self._face, self.words = PortraitView(26), Wrapped()
        self.use = button("Use it (Y)", partial(controller.attempt, self.take), look="primary")
        self.use.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._more: QWidget | None = None
        self._words = column(self.words, gap=2)
        self.setLayout(column(frame(row(self._face, (self._words, 1), self.use, margin=5), "info")))
        self.setAccessibleName("On offer")
        self.hide()
        controller.changed.connect(self._follow)
        self._follow()

    def take(self, place: int = 0) -> None:
        if not self.offers:
            raise TrackerError("Nothing is on offer just now.")
        controller, offer = self._controller, self.offers[place]
        if place and offer.candidates:
            self._show([offer, *(each for each in self.offers if each is not offer)])
            return
        owner = controller.encounter[offer.owner]
        ability = find_named(owner.creature.abilities, offer.name)
        if offer.kind == "after_turn" and ability and area_of(ability):
            self.aimed.emit(owner.id, line_key(ability))
            return
        targets = [id for id in offer.candidates if id in self.near]
        if offer.kind == "after_turn" and controller.picked:
            picked = (controller.encounter[id] for id in controller.selection)
            targets = [each.id for each in picked if are_enemies(owner, each)][:1]
        controller.run_or_raise(accept(offer, targets))

    def _follow(self) -> None:
        document = self._controller.document
        offers = open_offers(document.encounter, document.log)
        if offers != self.offers:
            self._show(offers)

    def _show(self, offers: list[Offer]) -> None:
        self.offers, encounter = offers, self._controller.encounter
        if self._more:
            discard(self._more)
            self._more = None
        self.setVisible(bool(offers))
        if not offers:
            return
        first, owner = offers[0], encounter[offers[0].owner]
        self._face.show_face(portrait_of(owner.creature), owner.side)
        told = shortened(offer_words(first, encounter), 400)
        self.words.set_runs(Run(shortened(first.name), "text", True), Run(told, "text"))
        self.near = {first.other} if first.other and _was_in_melee(first) else set()
        extras = [*map(self._box, first.candidates[:_MOST_CANDIDATES])]
        extras += map(self._link, range(1, min(len(offers), 1 + _MOST_OTHERS)))
        if extras:
            flow = FlowLayout()
            for each in extras:
                each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                flow.addWidget(each)
            self._more = frame(flow)
            self._words.addWidget(self._more)
        announce(self, self.words.text())

    def _box(self, id: int) -> QWidget:
        box = check_box(shortened(self._controller.encounter[id].name), id in self.near)
        box.toggled.connect(lambda: self.near.symmetric_difference_update({id}))
        return box

    def _link(self, place: int) -> QWidget:
        offer, encounter = self.offers[place], self._controller.encounter
        is_same = offer.owner == self.offers[0].owner
        whose = "" if is_same else f"{shortened(encounter[offer.owner].name)}'s "
        take = partial(self._controller.attempt, partial(self.take, place))
        link = button(f"Or {whose}{shortened(offer.name)}", take, look="link")
        link.setToolTip(tooltip(offer.name + offer_words(offer, encounter)))
        return link


def _was_in_melee(offer: Offer) -> bool:
    """Then the other party is known to be near."""
    return bool(
        offer.told and offer.told.occasion and "melee" in offer.told.occasion.facts.made_with
    )
