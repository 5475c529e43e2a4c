"""One Markdown page, set in the theme's type and colours."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from tracker.errors import TrackerError
from tracker.ui.help.pages import Place, anchor_of, follow, read_page
from tracker.ui.theme import colours

_MARGIN = 18
_HEADING_STEPS = {1: 3, 2: 1}


class PageView(QTextBrowser):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.document().setUndoRedoEnabled(False)
        self._folder, self.page = folder, folder
        self._pictures: list[tuple[QTextCursor, QImage]] = []

    def show_place(self, place: Place) -> None:
        text, self.page, self._pictures = read_page(place.page), place.page, []
        document, features = self.document(), QTextDocument.MarkdownFeature
        self.clear()
        # One edit, so that the page is laid out once.
        editing = QTextCursor(document)
        document.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        editing.beginEditBlock()
        document.setDocumentMargin(_MARGIN)
        for block in self._blocks():
            self._set_block(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _set_table(frame)
        self._fit_pictures()
        editing.endEditBlock()
        self._scroll_to(place.section)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        """Qt looks for a file itself if given nothing, so a refusal is a blank picture."""
        try:
            picture = QImage(str(follow(QUrl(name).toString(), self.page, self._folder).page))
        except TrackerError:
            picture = QImage()
        if picture.isNull():
            picture = QImage(1, 1, QImage.Format.Format_ARGB32)
            picture.fill(Qt.GlobalColor.transparent)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures()
        super().resizeEvent(event)

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _scroll_to(self, section: str) -> None:
        headings = (block for block in self._blocks() if block.blockFormat().headingLevel())
        found = next((block for block in headings if anchor_of(block.text()) == section), None)
        self.setTextCursor(QTextCursor(found or self.document().begin()))
        layout = self.document().documentLayout()
        layout.documentSize()
        top = layout.blockBoundingRect(found).top() - _MARGIN if found else 0
        self.verticalScrollBar().setValue(int(top))

    def _set_block(self, block: QTextBlock) -> None:
        cursor, style = QTextCursor(block), block.blockFormat()
        level = style.headingLevel()
        if style.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            style.setBackground(QColor(colours().raised))
            style.setNonBreakableLines(False)
        elif not cursor.currentTable():
            style.setTopMargin(22 if level > 1 else 0 if level else 3 if block.textList() else 8)
            style.setBottomMargin(3 if block.textList() else 8)
        cursor.setBlockFormat(style)
        for run in block.textFormats():
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            if run.format.isImageFormat():
                picture = self.loadResource(0, run.format.toImageFormat().name())
                self._pictures.append((cursor, picture))
            else:
                cursor.mergeCharFormat(self._look_of(run.format, level))

    def _look_of(self, written: QTextCharFormat, level: int) -> QTextCharFormat:
        look = QTextCharFormat()
        if level:
            look.setProperty(QTextFormat.Property.FontSizeAdjustment, _HEADING_STEPS.get(level, 0))
        if written.isAnchor():
            look.setForeground(QColor(colours().accent))
            look.setFontUnderline(True)
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        if written.fontFixedPitch() or written.font().family() == fixed:
            look.setFontPointSize(self.font().pointSizeF() * 0.95)
            look.setBackground(QColor(colours().raised))
        return look

    def _fit_pictures(self) -> None:
        """Scaled here, smoothly: Qt's own scaling makes a screenshot's text unreadable."""
        room, ratio = max(self.viewport().width() - 2 * _MARGIN - 20, 100), self.devicePixelRatioF()
        for cursor, picture in self._pictures:
            style, width = cursor.charFormat().toImageFormat(), min(picture.width(), room)
            if style.width() != width:
                smooth = Qt.TransformationMode.SmoothTransformation
                fitted = picture.scaledToWidth(round(width * ratio), smooth)
                kind = QTextDocument.ResourceType.ImageResource
                self.document().addResource(kind, QUrl(style.name()), fitted)
                style.setWidth(width)
                cursor.setCharFormat(style)


def _set_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorder(1)
    style.setBorderCollapse(True)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBorderBrush(QColor(colours().line))
    style.setCellSpacing(0)
    style.setCellPadding(6)
    style.setTopMargin(8)
    style.setBottomMargin(8)
    table.setFormat(style)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(QColor(colours().raised))
        heading.setFontWeight(QFont.Weight.DemiBold)
        cell.setFormat(heading)
