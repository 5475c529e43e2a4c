import random

from tests.command_bar.table import Table, suggestions
from tracker.command_bar.completion import answers
from tracker.command_bar.lines import interpret
from tracker.command_bar.reading import UnclearName
from tracker.command_bar.verbs import VERBS
from tracker.errors import TrackerError
from tracker.storage.formats.encounter_file import decode_encounter, encode_encounter

FIGHTS, LINES_EACH = 100, 50
LINES = [
    *(verb.example for verb in VERBS.values()),
    "attack Goblin 2 with Fangs as slicing buff none +2 dodge 17 ? 00",
    "a scout by g1 =23! 7 slicing magical 61",
    'e "Goblin 1", scout Hexed for 3 rounds attack -2 ongoing 1d4 deflect fire 2',
    "e all stunned until end of ms",
    "add 3 bog imp level 4 boss hidden init 12",
    "add Guard 2 hp 9 ac 14 x2",
    "counter scout mana 3/9",
]
WORDS = [word for line in LINES for word in line.split()]
ODD = [*"\"'“”,:=!?+-−%#\t\0\u00a0\ud800²٣é🐉ß", '""', "9" * 30, "0", "1001d6", "d0", "x" * 600]


def mutated(rng):
    words = rng.choice(LINES).split()
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words))
        word, cut = words[at], rng.randint(0, len(words[at]))
        words[at] = rng.choice(
            [
                "",
                word[:cut],
                word[:cut] + rng.choice(ODD) + word[cut:],
                rng.choice(ODD),
                rng.choice(WORDS),
                f"{word} {rng.choice(WORDS + ODD)}",
            ]
        )
    return " ".join(words)


def test_a_mutated_line_gives_a_result_or_a_plain_error():
    rng, ran = random.Random(3), 0
    for fight in range(FIGHTS):
        table = Table(strict=fight % 2 == 0)
        for _ in range(LINES_EACH):
            line, before = mutated(rng), table.document.fight()
            assert table.preview(line).text, line
            suggestions(line, table.context)
            try:
                reading = interpret(line, table.context)
                if not isinstance(reading.action, str):
                    table.document.run(reading.action, reading.hand)
                    ran += 1
            except TrackerError as error:
                assert table.document.fight() == before, line
                if isinstance(error, UnclearName):
                    assert answers(line, error, table.context), line
        saved = table.document.fight()
        assert decode_encounter(encode_encounter(saved)).fight.log == saved.log
    assert ran > FIGHTS * LINES_EACH / 20
