"""Lay stat blocks and the encounter sheet out on paper, for a printer or a PDF."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QPen,
    QTextDocument,
)

from tracker import APP_NAME
from tracker.errors import TrackerError
from tracker.exchange.html import (
    encounter_sheet,
    everyone_in,
    kind_of,
    kinds_on_the_sheet,
    stat_block_html,
)
from tracker.model.creature import Creature
from tracker.model.encounter import Combatant, Encounter
from tracker.model.ruleset import USUAL_RULES, Ruleset
from tracker.rules.portraits import portrait_of
from tracker.rules.profile import fresh_profile
from tracker.storage.library.store import Library
from tracker.storage.writing import write_safely
from tracker.ui.exchange.waiting import Steps
from tracker.ui.portraits.drawing import face
from tracker.workers import Progress

Pages = Callable[[QPainter, QSizeF, Callable[[], object]], Steps]
"""Paints on pages of a size, calling the third argument for each further page."""
MARGINS = QMarginsF(14, 14, 14, 14)
_UNITS_PER_INCH = 96
_TEXT_HEIGHT = 11
_GUTTER, _FACE_PIXELS = 22, 160
# Each try sets the sheet wider and shrinks it, and cuts long texts shorter.
_SHEET_TRIES = ((1.1, 200), (1, 100), (0.9, 60), (0.84, 48), (0.78, 44), (0.7, 40), (0.55, 28))
MOST_ON_A_SHEET = 100
_SORTED_A_STEP = 125


def stat_block_pages(creatures: Sequence[Creature], rules: Ruleset = USUAL_RULES) -> Pages:
    _require_some(creatures)
    return lambda *paper: _paint_blocks(
        (fresh_profile(each, rules).combatant for each in creatures), rules, *paper
    )


def library_pages(library: Library, rules: Ruleset) -> Pages:
    def paint(painter: QPainter, page: QSizeF, new_page: Callable[[], object]) -> Steps:
        creatures = [entry.creature for entry in library.entries()]
        yield from stat_block_pages(creatures, rules)(painter, page, new_page)

    return paint


def combatant_pages(combatants: Sequence[Combatant], rules: Ruleset) -> Pages:
    _require_some(combatants)
    return partial(_paint_blocks, combatants, rules)


def _require_some(creatures: Sequence[object]) -> None:
    if not creatures:
        raise TrackerError("There are no creatures to print.")


def sheet_page(encounter: Encounter) -> Pages:
    if not encounter.combatants:
        raise TrackerError("There is nobody in the fight to print.")
    if len(everyone_in(encounter)) > MOST_ON_A_SHEET:
        raise TrackerError(f"One page holds at most {MOST_ON_A_SHEET} combatants.")
    return partial(_paint_sheet, encounter)


def write_pdf(path: Path, pages: Pages, layout: QPageLayout | None = None) -> None:
    """All at once."""
    for _ in pdf_steps(path, pages, layout):
        pass


def pdf_steps(path: Path, pages: Pages, layout: QPageLayout | None = None) -> Steps:
    """The file is written by the last step, and not before."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator(APP_NAME)
    writer.setTitle(path.stem)
    is_us = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_us else QPageSize.PageSizeId.A4)
    writer.setPageMargins(MARGINS, QPageLayout.Unit.Millimeter)
    if layout:
        writer.setPageLayout(layout)
    yield from painting(writer, pages)
    write_safely(path, bytes(buffer.data().data()))


def painting(device: QPagedPaintDevice, pages: Pages) -> Steps:
    painter = QPainter()
    if not painter.begin(device):
        raise TrackerError("The printer did not take the job. Check it, or save a PDF.")
    try:
        scale = device.logicalDpiX() / _UNITS_PER_INCH
        painter.scale(scale, scale)
        size = QSizeF(device.width() / scale, device.height() / scale)
        yield from pages(painter, size, device.newPage)
    except GeneratorExit:
        # Otherwise ending would send a printer the pages so far.
        if abort := getattr(device, "abort", None):
            abort()
        raise
    finally:
        painter.end()


def _document(html: str, width: float, faces: Iterable[Combatant]) -> QTextDocument:
    """Its text is sized in pixels, so that neither the screen nor the text zoom changes a page."""
    document, font = QTextDocument(), QGuiApplication.font()
    font.setPixelSize(_TEXT_HEIGHT)
    font.setHintingPreference(font.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(1)
    for place, each in enumerate(faces):
        picture = face(portrait_of(each.creature), each.side == "party", _FACE_PIXELS)
        document.addResource(
            QTextDocument.ResourceType.ImageResource, QUrl(f"face:{place}"), picture
        )
    document.setHtml(html)
    document.setTextWidth(width)
    return document


def _draw(painter: QPainter, document: QTextDocument, x: float, y: float, part: QRectF) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor("black"))
    context.clip = part
    painter.save()
    painter.translate(x, y - part.top())
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _paint_blocks(
    combatants: Iterable[Combatant],
    rules: Ruleset,
    painter: QPainter,
    page: QSizeF,
    new_page: Callable[[], object],
) -> Steps:
    """Two columns. A block is split only if it is longer than a column."""
    kinds: dict[bytes, list[Combatant]] = {}
    for count, each in enumerate(combatants, 1):
        kinds.setdefault(kind_of(each), []).append(each)
        if count % _SORTED_A_STEP == 0:
            yield Progress(0, 0)
    width, column, y = (page.width() - _GUTTER) / 2, 0, 0.0
    for done, kind in enumerate(kinds.values(), 1):
        document = _document(stat_block_html(kind, rules), width, kind[:1])
        height, pieces = document.size().height(), 1
        if height > page.height():
            document.setPageSize(QSizeF(width, page.height()))
            height, pieces = page.height(), document.pageCount()
        for piece in range(pieces):
            if y and y + height > page.height():
                column, y = 1 - column, 0.0
                if not column:
                    new_page()
            x = column * (width + _GUTTER)
            if y:
                painter.setPen(QPen(QColor("#999999"), 0.7))
                painter.drawLine(
                    round(x), round(y - _GUTTER / 2), round(x + width), round(y - _GUTTER / 2)
                )
            _draw(painter, document, x, y, QRectF(0, piece * height, width, height))
            y += height + _GUTTER
        yield Progress(done, len(kinds))


def _paint_sheet(
    encounter: Encounter, painter: QPainter, page: QSizeF, new_page: Callable[[], object]
) -> Steps:
    for scale, length in _SHEET_TRIES:
        document = _document(
            encounter_sheet(encounter, length),
            page.width() / scale,
            (kind[0] for kind, _ in kinds_on_the_sheet(encounter)),
        )
        size = document.size()
        if size.height() * scale <= page.height():
            break
    yield from _fill_page(painter, document, page)


def _fill_page(painter: QPainter, document: QTextDocument, page: QSizeF) -> Steps:
    size = document.size()
    scale = min(page.width() / size.width(), page.height() / size.height())
    painter.scale(scale, scale)
    _draw(painter, document, 0, 0, QRectF(0, 0, size.width(), size.height()))
    yield Progress(1, 1)


def one_page(html: str) -> Pages:
    def paint_page(painter: QPainter, page: QSizeF, new_page: Callable[[], object]) -> Steps:
        for scale, _ in _SHEET_TRIES:
            document = _document(html, page.width() / scale, ())
            if document.size().height() * scale <= page.height():
                break
        yield from _fill_page(painter, document, page)

    return paint_page
