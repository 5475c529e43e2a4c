"""Faces: chosen, stored once, and carried in files."""

import random

import pytest
from PySide6.QtGui import QColor, QGuiApplication, QImage

from tests.storage.test_pictures import WORDY, stored_earlier
from tests.ui.editor.driving import control, words
from tests.ui.playing import load, press, trio
from tracker.commands import roster
from tracker.model.creature import Creature, Portrait
from tracker.players.player_view import PlayerFilter
from tracker.rules.portraits import emblems, portrait_of
from tracker.storage.formats.encounter_file import write_encounter
from tracker.storage.pictures import stored_picture, unpack_pictures
from tracker.ui.players.feed import Feed
from tracker.ui.portraits.drawing import face
from tracker.ui.portraits.pictures import keep_image


def red(width, height, form=QImage.Format.Format_RGB32):
    image = QImage(width, height, form)
    image.fill(QColor("red"))
    return image


@pytest.fixture
def button(window):
    load(window, trio())
    press("Ctrl+E")
    return control(window, "Portrait")


def test_every_emblem_is_in_the_font(window):
    drawn = {bytes(face(Portrait(name, "slate"), False, 24).toImage().bits()) for name in emblems()}
    assert len(drawn) == len(emblems())


def test_a_name_suggests_its_emblem_and_like_creatures_look_alike():
    first, second = (portrait_of(Creature(f"Fire Beetle {n}")) for n in (1, 2))
    assert (first.emblem, first) == ("bug", second)
    assert portrait_of(Creature("Troll")).emblem == "arm-flex"
    assert portrait_of(Creature("Fire Elemental")).emblem == "fire"


def test_a_picture_is_scaled_stored_once_and_travels(
    window, button, home, tmp_path, open_window, monkeypatch
):
    red(900, 1400).save(str(tmp_path / "ogre.jpg"))
    for _ in range(2):
        button.take(tmp_path / "ogre.jpg")
    (stored,) = (home / "pictures").iterdir()
    assert (QImage(str(stored), "PNG").width(), stored.name) == (
        256,
        window.controller.encounter[1].creature.portrait.picture,
    )
    write_encounter(file := tmp_path / "sent.encounter", window.controller.document.fight())
    window.close()
    monkeypatch.setenv("ENCOUNTER_TRACKER_HOME", str(tmp_path / "other"))
    open_window(file)
    assert stored_picture(stored.name) == stored.read_bytes()


@pytest.mark.parametrize(("name", "size"), [("ogre.webp", (300, 200)), ("photo.jpg", (8160, 6144))])
def test_webp_and_a_phones_photo_are_taken(qapp, tmp_path, name, size):
    red(*size).save(str(file := tmp_path / name))
    kept = QImage.fromData(stored_picture(keep_image(file)))
    assert kept.width() == 256 and kept.pixelColor(128, 128).red() > 240


def test_a_picture_can_be_pasted(window, button):
    QGuiApplication.clipboard().setImage(red(40, 40))
    button.paste()
    portrait = portrait_of(window.controller.encounter[1].creature)
    assert face(portrait, True, 20).toImage().pixelColor(10, 10) == QColor("red")
    QGuiApplication.clipboard().clear()


def test_a_broken_or_huge_picture_is_refused(window, button, tmp_path):
    red(9000, 9000, QImage.Format.Format_Mono).save(str(huge := tmp_path / "huge.png"))
    red(50, 50).save(str(cut := tmp_path / "cut.png"))
    cut.write_bytes(cut.read_bytes()[:60])
    (text := tmp_path / "text.png").write_text("No picture")
    for file, reason in ((huge, "too large"), (cut, "damaged"), (text, "not a picture")):
        button.take(file)
        assert reason in words(window)
    assert window.controller.document.undo_name is None


def test_a_digest_is_never_a_path(home):
    unpack_pictures({"../settings.json": "AAAA"})
    assert (stored_picture("../settings.json"), home.exists()) == (None, False)


def test_players_see_an_alias_and_perhaps_no_defence(window):
    controller = load(window, trio()).controller
    press("N", "1", "3", "Return")
    controller.run(roster.set_alias([2], "A rock"))
    picture = Feed(controller.document).picture(shows_defence=False)
    assert "Crab" not in repr(picture) and "DC" not in repr(picture)
    assert picture.lines[0].title == "Stalker hits A rock"
    assert "DC 19" in Feed(controller.document).picture().lines[0].reason
    assert PlayerFilter(controller.encounter, ()).view().rows[1].portrait == portrait_of(
        Creature("A rock")
    )


def test_characters_without_an_emblem_are_told_apart_by_their_initials(qapp):
    kit, borin = (
        portrait_of(Creature(name, player=True, portrait=Portrait(colour="brown")))
        for name in ("kit", "“Borin”")
    )
    assert (kit.emblem, borin.emblem) == ("K", "B")
    assert face(kit, True, 40).toImage() != face(borin, True, 40).toImage()


@pytest.mark.parametrize("name", ["ogre.png", "ogre.jpg"])
def test_a_chosen_picture_leaves_its_text_behind(qapp, home, tmp_path, name):
    image = red(300, 300)
    image.setText("Description", "secret")
    image.save(str(tmp_path / name))
    for source in (image, tmp_path / name):
        kept = QImage.fromData(stored_picture(keep_image(source)))
        assert (kept.width(), kept.textKeys()) == (256, [])


def test_the_noisiest_deep_picture_fits(qapp, home):
    noise = random.Random(1).randbytes(256 * 256 * 8)
    assert stored_picture(keep_image(QImage(noise, 256, 256, QImage.Format.Format_RGBA64)))


def test_an_earlier_picture_is_shown_and_printed_without_its_text(qapp, home):
    drawn = face(Portrait("", "slate", stored_earlier(home, WORDY)), True, 20).toImage()
    assert (drawn.pixelColor(10, 10), drawn.textKeys()) == (QColor("red"), [])
