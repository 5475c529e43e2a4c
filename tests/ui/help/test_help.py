import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QLabel

from tracker import __version__
from tracker.bundled import RESOURCES
from tracker.errors import TrackerError
from tracker.ui.help.about import About
from tracker.ui.help.licences import notices
from tracker.ui.help.manual import Manual

FILLER = "Words.\n\n" * 80


@pytest.fixture
def manual(window, tmp_path):
    folder = tmp_path / "docs é"
    folder.mkdir()
    pages = {
        "manual.md": "# Start\n\n[Grabs](zebra.md#grabs-and-holds) ![wide](wide.png) <b>x</b>",
        "zebra.md": f"# Rules\n\n{FILLER}## Grabs, and `holds`\n\nA tentacle.\n\n{FILLER}",
        "apple.md": "# Other\n\n![private](../private.png)",
    }
    for name, text in pages.items():
        (folder / name).write_text(text, encoding="utf-8")
    picture = QImage(3000, 300, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    for file in (folder / "wide.png", tmp_path / "private.png"):
        assert picture.save(str(file))
    dialog = Manual(window, folder)
    dialog.show()
    return dialog


def test_f1_opens_one_manual(qtbot, window):
    qtbot.keyClick(window, Qt.Key.Key_F1)
    [manual] = window.findChildren(Manual)
    window.table.trigger("manual")
    assert window.findChildren(Manual) == [manual]
    assert manual.isVisible()
    assert not manual.isModal()


def test_contents_hold_only_what_the_first_page_links_to(manual):
    rows = range(manual.contents.count())
    assert [manual.contents.item(row).text() for row in rows] == ["Start", "Rules"]
    assert "<b>x</b>" in manual.view.toPlainText()


def test_a_reference_page_opens_from_a_link_and_the_contents_lead_back(manual):
    manual.view.anchorClicked.emit(QUrl("apple.md"))
    assert manual.view.toPlainText().startswith("Other")
    assert manual.contents.currentRow() == -1
    manual.contents.setCurrentRow(0)
    assert manual.view.page.name == "manual.md"


def test_a_link_leads_to_its_section_and_back_returns(manual):
    manual.view.anchorClicked.emit(QUrl("zebra.md#grabs-and-holds"))
    assert manual.contents.currentRow() == 1
    assert manual.view.textCursor().block().text() == "Grabs, and holds"
    assert manual.view.viewport().rect().contains(manual.view.cursorRect())
    manual.back.click()
    assert manual.view.page.name == "manual.md"
    assert not manual.back.isEnabled()


def test_a_wide_picture_is_shown_and_fits(manual):
    picture = manual.view.document().resource(
        QTextDocument.ResourceType.ImageResource, QUrl("wide.png")
    )
    assert 100 < picture.width() < manual.view.viewport().width()
    assert manual.view.horizontalScrollBar().maximum() == 0


def test_nothing_outside_the_manual_is_read(manual):
    manual.view.anchorClicked.emit(QUrl("../private.png"))
    assert manual.problem.text() == "../private.png is not part of this manual."
    manual.view.anchorClicked.emit(QUrl("apple.md"))
    kind = QTextDocument.ResourceType.ImageResource
    assert manual.view.document().resource(kind, QUrl("../private.png")).width() == 1


def test_search_goes_through_every_page(qtbot, manual):
    qtbot.keyClicks(manual.search, "TENTACLE\r")
    assert manual.view.textCursor().selectedText() == "tentacle"
    qtbot.keyClicks(manual.search, "s\r")
    assert manual.problem.text() == "The manual does not mention “TENTACLEs”."
    assert manual.isVisible()


def test_a_missing_manual_is_a_plain_error(window, tmp_path):
    with pytest.raises(TrackerError, match="manual is missing"):
        Manual(window, tmp_path / "nowhere")


def test_about_gives_version_credit_and_the_offer_of_qts_source(window):
    window.table.trigger("about")
    about = window.findChild(About)
    said = " ".join(each.text() for each in about.findChildren(QLabel))
    for words in (__version__, "Death World", "Worlds Awakening", "neither affiliated"):
        assert words in said
    for words in ("give you that source", "GNU LESSER GENERAL", "GNU GENERAL PUBLIC"):
        assert words in about.terms.toPlainText()


def test_every_licence_file_is_shown():
    shown = {file for notice in notices() for file in notice.files}
    assert shown == {file.name for file in (RESOURCES / "licences").glob("*.txt")}
