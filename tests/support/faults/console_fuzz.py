"""Type nonsense, slips and real moves at both consoles.

Every line must get an answer or the dialogue's own refusal: never a
traceback, a hang, or a control character passed on to the terminal.
"""

import contextlib
import io
import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import fields
from pathlib import Path

from parlour.console.context import Context, Extras
from parlour.console.pairs import dialogue as pairs_dialogue
from parlour.console.qwirkle import commands
from parlour.console.qwirkle import dialogue as qwirkle_dialogue
from parlour.console.qwirkle.commands import complete
from parlour.console.qwirkle.labels import Labels
from parlour.console.screen import Screen
from parlour.core.text import is_printable
from parlour.qwirkle import new_game

LINES_A_GAME = 250
# Far more than any honest line takes, even on a busy machine.
HANG_SECONDS = 20
# These write escape codes of their own, or spend their time on the disk.
LEFT_OFF = ("colour", "clear", "pass_and_play", "autosave", "high_scores")
BARE_HINT = re.compile(r"\ufeff?\s*hint\s*", re.IGNORECASE)
WORDS = (
    *commands.COMMANDS,
    *("at", "right", "up", "menu", "q", "y", ",", "@", "-", "?", "", " "),
    *("R1", "g5", "P6", "X9", "02", "A0", "Z25", "M12", "AA3", "-A4", "C-1"),
    *("0", "1", "2", "3", "4", "12", "-1", "1.5", "1e9", "9" * 5_000),
    *("ZZZZZZZ9999999999", "\0", "\x1b[2J", "\r", "\t", "\x85", "\udcff"),
    *("\u202e", "\ufeff", "é", "ß", "ǰ", "٣", "²", "名", "{}", "%s", "[b]"),
)


class Keyboard(io.StringIO):
    """Standard input that counts and times the lines taken from it."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("".join(f"{line}\n" for line in lines))
        self.taken, self._line = 0, ""
        self._asked = time.monotonic()

    def readline(self, size: int = -1) -> str:
        """Return the next line, unless the last one took far too long."""
        self._asked, before = time.monotonic(), self._asked
        if self._asked - before > HANG_SECONDS:
            raise TimeoutError(f"Line {self.taken} hung: {self._line!r}")
        self._line = super().readline(size)
        self.taken += bool(self._line)
        return self._line


def garble(line: str, chance: random.Random) -> str:
    """Return nonsense, or `line` with a slip or two."""
    if chance.random() < 0.4:
        gap = chance.choice([" ", " ", ", ", ""])
        line = gap.join(chance.choices(WORDS, k=chance.randint(1, 6)))
    for _ in range(chance.randint(0, 2)):
        start = chance.randint(0, len(line))
        stop = start + chance.randint(0, 2)
        line = line[:start] + chance.choice(("", *WORDS)) + line[stop:]
    return line


def qwirkle_lines(rules: str, seed: int, chance: random.Random) -> list[str]:
    """Return a real game's input, with garbled lines among it."""
    game, lines = new_game(["A", "B"], rules, seed), []
    for line in ("3", "2", "game.save", "menu", "1", "A", "B"):
        lines += [garble(line, chance)] * (chance.random() < 0.1) + [line]
    while len(lines) < LINES_A_GAME and not game.is_over:
        move = chance.choice(game.legal_moves()[:8])
        line = Labels.of(game).spell(move)
        others = [line, line, line, "hint R1", "save game.save"]
        lines += [garble(chance.choice(others), chance) for _ in range(8)]
        for typed in lines[-2:]:
            complete(typed, game, Extras())
        lines.append(line)
        game = game.play(move)
    # A bare `hint` would only time the engine.
    return [line for line in lines if not BARE_HINT.fullmatch(line)]


def pairs_lines(rules: str, chance: random.Random) -> list[str]:
    """Return a small game's input, about half of it garbled."""
    lines = [chance.choice(["12", "22", "4"]), "1", "2", "A B"]
    while len(lines) < LINES_A_GAME:
        numbers = chance.choices("123", k=4 if rules == "base" else 2)
        lines.append(" ".join(numbers))
    return [
        garble(line, chance) if chance.random() < 0.5 else line
        for line in lines[:4] * 2 + lines[4:]
    ]


def play_one(chance: random.Random, folder: Path) -> Counter[str]:
    """Hold one dialogue to its end, and count what happened."""
    names = [each.name for each in fields(Extras) if each.name not in LEFT_OFF]
    extras = Extras(**{name: chance.random() < 0.6 for name in names})
    seed, is_pairs = chance.randrange(10**6), chance.random() < 0.5
    rules = chance.choice(["base", "classic" if is_pairs else "official"])
    if is_pairs:
        keyboard = Keyboard(pairs_lines(rules, chance))
    else:
        keyboard = Keyboard(qwirkle_lines(rules, seed, chance))
    output, errors = io.StringIO(), io.StringIO()
    screen = Screen(keyboard, output, errors)
    context = Context(screen, extras, lambda game: None, folder=lambda: folder)
    if is_pairs:
        pairs_dialogue.run(context, rules, "course")
    else:
        options = qwirkle_dialogue.Options(rules=rules, seed=seed)
        qwirkle_dialogue.run(context, options)
    said, explained = output.getvalue(), errors.getvalue()
    refused = said.count("Invalid Input\n") + said.count("Invalid card.\n")
    if not is_printable((said + explained).replace("\n", "")):
        raise AssertionError("A control character reached the terminal.")
    if explained.count("\n") < refused:
        raise AssertionError("A line was refused without a cause.")
    return Counter(inputs=keyboard.taken, refused=refused, dialogues=1)


def run(count: int, seed: int) -> Counter[str]:
    """Type at least `count` lines; any fault is raised."""
    chance, totals = random.Random(seed), Counter[str]()
    # No word holds a slash or a tilde, so every save lands in this folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        while totals["inputs"] < count:
            totals += play_one(chance, Path(folder))
    return totals
