"""Pictures are stored and carried as pixels only."""

from base64 import b64decode, b64encode
from hashlib import sha256
from zlib import compress, crc32

import pytest

from tracker.errors import TrackerError
from tracker.exchange.importing import Source, read_source
from tracker.exchange.pack_export import pack_for
from tracker.limits import MAX_PICTURE_BYTES
from tracker.model.creature import Creature, Portrait
from tracker.model.encounter import Combatant, Encounter
from tracker.model.library import Entry, Pack
from tracker.model.log import Fight
from tracker.storage.formats.encounter_file import decode_encounter, encode_encounter
from tracker.storage.formats.packs import PACK
from tracker.storage.pictures import keep_picture, picture_warnings, stored_picture, unpack_pictures
from tracker.workers import Parcel


def png(*extras, colour=b"\xff\0\0"):
    """One pixel, with these chunks before it."""
    header = (b"IHDR", (1).to_bytes(4) * 2 + b"\x08\x02\0\0\0")
    chunks = [header, *extras, (b"IDAT", compress(b"\0" + colour)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + kind + body + crc32(kind + body).to_bytes(4)
        for kind, body in chunks
    )


def carried(data):
    return {sha256(data).hexdigest()[:32]: b64encode(data).decode()}


def stored_earlier(home, data):
    (digest,) = carried(data)
    (home / "pictures").mkdir(parents=True)
    (home / "pictures" / digest).write_bytes(data)
    return digest


WORDY = png((b"tEXt", b"Comment\0" + b"secret" * MAX_PICTURE_BYTES))
HUGE = png((b"IDAT", bytes(MAX_PICTURE_BYTES)))


@pytest.mark.parametrize("kind", [b"tEXt", b"zTXt", b"iTXt", b"eXIf", b"iCCP", b"prVt"])
def test_only_pixels_are_stored(home, kind):
    assert stored_picture(keep_picture(png((kind, b"secret")) + b"and after")) == png()


def test_a_picture_that_could_not_travel_is_not_stored(home):
    with pytest.raises(TrackerError, match="400,000 bytes"):
        keep_picture(HUGE)


def test_an_earlier_picture_reaches_another_computer_without_its_metadata(home, tmp_path):
    sheet = Creature("Ogre", portrait=Portrait(picture=(digest := stored_earlier(home, WORDY))))
    pack = pack_for(tmp_path / "pack", Parcel(Pack(creatures=(Entry("ogre", sheet),)), Pack))
    fight = encode_encounter(Fight(Encounter(combatants=(Combatant(sheet, id=1),))))
    for pictures in (PACK.decode(pack)[0].pictures, decode_encounter(fight).fight.pictures):
        assert b64decode(pictures[digest]) == png()
        (home / "pictures" / digest).unlink()
        unpack_pictures(pictures)
        assert stored_picture(digest) == png()


def test_an_earlier_file_loses_its_metadata_when_saved_or_opened(home):
    (digest,) = pictures = carried(WORDY)
    ogre = Combatant(Creature("Ogre", portrait=Portrait(picture=digest)), id=1)
    saved = encode_encounter(Fight(Encounter(combatants=(ogre,)), pictures=pictures))
    assert b64decode(decode_encounter(saved).fight.pictures[digest]) == png()
    assert picture_warnings(pictures) == ()
    unpack_pictures(pictures)
    assert stored_picture(digest) == png()


@pytest.mark.parametrize(
    ("pictures", "reason"),
    [
        (carried(HUGE), "400,000 bytes"),
        (carried(png()[:-5]), "damaged"),
        (carried(png().replace(b"\x08\x02", b"\x08\x03")), "damaged"),
        (carried(b"GIF89a"), "not a PNG"),
        ({"0" * 32: "é"}, "damaged"),
        ({"../name": b64encode(png()).decode()}, "damaged"),
    ],
)
def test_a_picture_that_is_left_out_has_a_warning(home, pictures, reason):
    (warning,) = picture_warnings(pictures)
    unpack_pictures(pictures)
    assert warning.startswith("1 portrait ") and reason in warning and not home.exists()


def test_opening_a_fight_or_a_pack_tells_of_a_portrait_that_is_left_out(home):
    (digest,) = pictures = carried(HUGE)
    ogre = Creature("Ogre", portrait=Portrait(picture=digest))
    fight = Fight(Encounter(combatants=(Combatant(ogre, id=1),)), pictures=pictures)
    pack = PACK.encode(Pack(creatures=(Entry("ogre", ogre),), pictures=pictures))
    assert "1 portrait" in "".join(decode_encounter(encode_encounter(fight)).warnings)
    assert "1 portrait" in "".join(read_source(Source(pack, "sent.json")).warnings)
