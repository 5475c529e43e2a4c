"""What else could be done just now, so that the GM need not remember it."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.commands import turns
from tracker.rules.aiming import mob_of
from tracker.rules.naming import split_number
from tracker.rules.offers import after_turn_offers, counterattacks
from tracker.text.stat_block import line_key
from tracker.ui.shell.controller import Controller
from tracker.ui.turn.aim import Aim
from tracker.ui.turn.forecast import Forecast
from tracker.ui.widgets.buttons import button
from tracker.ui.widgets.flow import FlowLayout
from tracker.ui.widgets.text import menu_text, shortened, tooltip

_MOST, _NAME = 12, 26


class Offer(Struct, frozen=True):
    text: str
    take: Callable[[], object]
    tip: str = ""
    checked: bool | None = None
    brief: str = ""
    """Shown in place of `text` where the offer before it has said the rest."""


class Offers(QWidget):
    changed = Signal()
    took = Signal(int, str, int)
    """Someone acts out of turn: who, the key of the line, and any target."""
    mobbed = Signal(object, bool)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._offers: list[Offer] = []
        self._buttons: list[QPushButton] = []
        self.set_aside = False
        self.halved: set[int] = set()
        self._flow = FlowLayout()
        self.setLayout(self._flow)
        self.hide()

    def reset(self) -> None:
        self.set_aside, self.halved = False, set()

    def show_for(self, aim: Aim, forecast: Forecast, deals: bool) -> None:
        offers = (
            self._halves(aim) if deals else [*self._this_blow(aim, forecast), *self._others(aim)]
        )[: None if deals else _MOST]
        is_new = [(o.text, o.brief, o.checked) for o in offers] != [
            (o.text, o.brief, o.checked) for o in self._offers
        ]
        self._offers = offers
        if is_new:
            self._label_buttons()
            self.setVisible(bool(offers))

    def _label_buttons(self) -> None:
        """They are kept from turn to turn, because styling a new one is slow."""
        for place in range(len(self._buttons), len(self._offers)):
            self._buttons.append(widget := button("", partial(self._take, place), look="link"))
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._flow.addWidget(widget)
        for widget, offer in zip_longest(self._buttons, self._offers):
            if offer:
                widget.setText(menu_text(offer.brief or offer.text))
                widget.setAccessibleName(offer.text)
                widget.setToolTip(tooltip(offer.tip))
                widget.setCheckable(offer.checked is not None)
                widget.setChecked(bool(offer.checked))
            widget.setVisible(offer is not None)

    def _take(self, place: int) -> None:
        self._offers[place].take()

    def _halves(self, aim: Aim) -> list[Offer]:
        def toggle(id: int) -> None:
            self.halved ^= {id}
            self.changed.emit()

        offers, previous = [], ""
        for id in aim.aimed_at:
            kind, number = split_number(name := self._controller.encounter[id].name)
            offers.append(
                Offer(
                    f"{shortened(name, _NAME)} saves",
                    partial(toggle, id),
                    "It takes half.",
                    id in self.halved,
                    f"#{number} saves" if kind == previous else "",
                )
            )
            previous = kind
        return offers

    def _this_blow(self, aim: Aim, forecast: Forecast) -> list[Offer]:
        def toggle() -> None:
            self.set_aside = not self.set_aside
            self.changed.emit()

        offers = [
            Offer(f"Set aside: {kind}, {shortened(note)}", toggle, note, self.set_aside)
            for kind, note in forecast.noted[:1]
        ]
        encounter, option = self._controller.encounter, aim.option
        is_attack = option.is_attack and not option.is_stated and not option.unusable
        if (
            aim.actor
            and aim.aimed_at
            and is_attack
            and len(mob := mob_of(encounter, aim.actor.combatant)) > 1
        ):
            whom = (
                shortened(encounter[aim.aimed_at[0]].name, _NAME)
                if len(aim.aimed_at) == 1
                else "these"
            )
            offers += [
                Offer(
                    f"All {len(mob)} attack {whom}",
                    partial(self.mobbed.emit, mob, False),
                    "It is their turn for this round. (Shift+A)",
                ),
                Offer(
                    f"All {len(mob)} spread out",
                    partial(self.mobbed.emit, mob, True),
                    "Dealt round every enemy standing. (Shift+S)",
                ),
            ]
        return offers

    def _others(self, aim: Aim) -> list[Offer]:
        encounter, log = self._controller.encounter, self._controller.document.log
        acting = aim.actor and aim.actor.combatant.id != encounter.active
        counters = [
            Offer(
                f"{shortened(b.target.name, _NAME)} counterattacks",
                partial(self.took.emit, b.target.id, "", b.actor.id),
            )
            for b in counterattacks(log)
            if encounter.get(b.target.id) and encounter.get(b.actor.id)
        ]
        usable = after_turn_offers(encounter, log)
        between = [
            Offer(
                f"{shortened(c.name, _NAME)}: {shortened(ability.name, _NAME)}",
                partial(self.took.emit, c.id, line_key(ability), 0),
                ability.description,
                brief=shortened(ability.name, _NAME)
                if place > 0 and usable[place - 1][0] is c
                else "",
            )
            for place, (c, ability) in enumerate(usable)
        ]
        waiting = [
            Offer(
                f"{shortened(c.name, _NAME)} acts now",
                partial(self._controller.run, turns.act_now(c.id)),
                c.trigger,
            )
            for c in encounter.combatants
            if c.waiting != "no" and not c.down
        ]
        return [*([] if acting else [*counters, *between]), *waiting]
