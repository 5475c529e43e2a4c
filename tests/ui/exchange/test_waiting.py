import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtPrintSupport import QPrinter

from tests.ui.exchange.test_exports import page_count
from tests.ui.import_export import export_dialog
from tracker.commands.roster import add
from tracker.exchange.importing import import_file
from tracker.exchange.sheet_export import written_sheets
from tracker.model.creature import Creature
from tracker.storage.library.store import Library
from tracker.ui.exchange.pages import painting, stat_block_pages, write_pdf
from tracker.ui.exchange.print_dialog import PrintDialog
from tracker.ui.exchange.waiting import MOST_WITHOUT_A_WORKER, Waiting

MANY = [Creature(f"Wolf of den {n} east") for n in range(MOST_WITHOUT_A_WORKER + 20)]


def exporting(form, button="confirm_button"):
    def start(window, creatures):
        window.services.library.store.add_all(creatures, "keep_both")
        getattr(export_dialog(window, "Your own creatures", form), button).click()

    return start


STARTS = {
    "xlsx": exporting("Excel"),
    "csv": exporting("CSV"),
    "txt": exporting("Text"),
    "encounterpack": exporting("For this program"),
    "pdf": lambda window, creatures: PrintDialog(window.services, creatures).pdf_button.click(),
}


@pytest.fixture
def said(window):
    texts = []
    window.controller.said.connect(lambda message: texts.append(message.text))
    return texts


def finish(qtbot, window):
    with qtbot.waitSignal(window.findChild(Waiting).finished, timeout=60_000):
        pass


@pytest.mark.parametrize("kind", STARTS)
def test_the_fight_goes_on_during_a_long_export(qtbot, window, tmp_path, choose, said, kind):
    choose(path := tmp_path / f"all.{kind}")
    STARTS[kind](window, MANY)
    assert window.controller.run(add(Creature("Goblin"))) and not path.exists()
    finish(qtbot, window)
    assert said[-1].endswith(str(path))
    if kind == "pdf":
        write_pdf(tmp_path / "at once.pdf", stat_block_pages(MANY))
        assert page_count(path) == page_count(tmp_path / "at once.pdf")
    else:
        assert len(import_file(path).found) == len(MANY)


@pytest.mark.parametrize("kind", ["csv", "encounterpack", "pdf"])
@pytest.mark.parametrize("by_quitting", [False, True])
def test_cancelling_leaves_the_old_file(qtbot, window, tmp_path, choose, said, kind, by_quitting):
    choose(path := tmp_path / f"all.{kind}")
    path.write_text("old")
    STARTS[kind](window, MANY)
    (window if by_quitting else window.findChild(Waiting)).close()
    qtbot.waitUntil(lambda: window.findChild(Waiting) is None)
    assert path.read_text() == "old" and said[-1].startswith("Cancelled")


@pytest.mark.parametrize("kind", ["csv", "pdf"])
def test_a_file_that_cannot_be_saved_is_reported(qtbot, window, tmp_path, choose, said, kind):
    choose(tmp_path / "gone" / f"all.{kind}")
    STARTS[kind](window, MANY)
    finish(qtbot, window)
    assert "could not be saved" in said[-1]


def test_a_workers_refusal_is_reported(qtbot, window, tmp_path, choose, said):
    choose(path := tmp_path / "all.xlsx")
    STARTS["xlsx"](window, [*MANY, Creature("Sage", notes="x" * 40_000)])
    finish(qtbot, window)
    assert "Export as CSV" in said[-1] and not path.exists()


def test_many_stat_blocks_are_copied(qtbot, window):
    exporting("BBCode", "copy_button")(window, MANY)
    finish(qtbot, window)
    own = [each.creature for each in window.services.library.store.own_entries()]
    assert QGuiApplication.clipboard().text() == written_sheets(own, "bbcode")


def test_a_cancelled_print_run_is_taken_back_from_the_printer(window, tmp_path, monkeypatch):
    printer, aborted = QPrinter(), []
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    monkeypatch.setattr(printer, "abort", lambda: aborted.append(True))
    steps = painting(printer, stat_block_pages(MANY))
    assert next(steps) == (1, len(MANY))
    steps.close()
    assert aborted and not printer.paintingActive()


@pytest.mark.parametrize(
    ("form", "name"), [("CSV", "all.csv"), ("For this program", "all.encounterpack")]
)
def test_a_large_library_is_exported(qtbot, window, tmp_path, choose, form, name):
    Library().add_all(Creature(f"Sage {n}", notes="x" * 10_000) for n in range(120))
    choose(path := tmp_path / name)
    export_dialog(window, "Your own creatures", form).confirm_button.click()
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert sum(each.combatant.name.startswith("Sage ") for each in import_file(path).found) == 120


def test_the_print_preview_of_a_large_library_arrives_later(qtbot, window):
    Library().add_all(Creature(f"Sage {n}") for n in range(3_000))
    dialog = PrintDialog(window.services)
    dialog.show()
    blank = dialog.preview.pixmap().toImage()
    qtbot.waitUntil(lambda: dialog.preview.pixmap().toImage() != blank, timeout=60_000)
