"""Fuzzing the readers of lists, decks, photos, positions, sheets and networks.

Each input must give a result or our own error. What is read must also be
usable: a deck deals and exports, a position has moves, and a sheet replays.
"""

import io
import json
import random
import tempfile
import warnings
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path

import openpyxl
from PIL import Image

from parlour import catalog, pairs, qwirkle
from parlour.core.errors import BadInput
from parlour.core.text import is_printable
from parlour.pairs.decks import archive, reader
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.encodings import ENCODINGS, list_text
from parlour.pairs.decks.separators import SEPARATORS
from parlour.qwirkle.engine.evaluation.weights import read_network
from parlour.services.pairs import photos, sent_files
from tests.support.decks import SAMPLES, WORDS, photo
from tests.support.faults.mutations import (
    encoded,
    garbled,
    mutated,
    mutated_json,
)
from tests.support.lists import LISTS
from tests.support.server import FROZEN

_POSITIONS = (
    "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2 .\n.  G2 G5\n",
    "hand:,R3,G4\nscores:,1,2,3\nothers: 6 6\n,R1,R2,\n,,G2,G5\n",
    "rules: base\nhand: R3 G4 B2\nboard: R1@3:3 R2@3:4 G2@4:4\n",
    "hand: Y2\n    -1  0\n 4  R1  R2\n 5  .   G2\n",
)


@cache
def _lists() -> list[tuple[str, str]]:
    paths = sorted([*SAMPLES.iterdir(), *LISTS.iterdir()])
    return [
        (path.name, list_text(path.read_bytes()[:2_000], None).text)
        for path in paths
        if path.suffix not in (".xlsx", ".apkg")
    ]


@cache
def _workbook() -> bytes:
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [*WORDS, [0.5, True], [7, "=1+1"]]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@cache
def _photos() -> list[bytes]:
    found = [photo(size=(24, 16), turned=True)]
    for kind in ("PNG", "WEBP", "GIF", "AVIF", "BMP"):
        content = io.BytesIO()
        Image.open(io.BytesIO(found[0])).save(content, kind)
        found.append(content.getvalue())
    return found


def _damaged_archive(content: bytes, chance: random.Random) -> bytes:
    """Damage an archive itself, or one entry in an archive that is sound."""
    if chance.random() < 0.4:
        return garbled(content, chance)
    with zipfile.ZipFile(io.BytesIO(content)) as old:
        entries = {name: old.read(name) for name in old.namelist()}
    name = chance.choice(list(entries))
    if name.endswith(".json"):
        entries[name] = encoded(
            mutated_json(json.loads(entries[name]), chance), chance
        )
    elif name.endswith((".xml", ".rels")):
        entries[name] = encoded(mutated(entries[name].decode(), chance), chance)
    else:
        entries[name] = garbled(entries[name], chance)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as new:
        for name, data in entries.items():
            new.writestr(name, data)
    return packed.getvalue()


def _damaged_json(name: str, chance: random.Random) -> bytes:
    data = json.loads((FROZEN / name).read_bytes())
    return encoded(mutated_json(data, chance), chance)


def _use_deck(found) -> None:
    deck = found.deck
    assert archive.unpack(archive.pack(deck, {})) == deck
    assert all(is_printable(str(note)) for note in found.notes)
    assert all(is_printable("".join(row.cells)) for row in found.grid)
    game = pairs.new_game(["A"], cards=2, deck=deck, seed=0)
    assert is_printable(game.look_of(0) + game.look_of(1) + deck.title)


def _list(chance: random.Random) -> None:
    name, text = chance.choice(_lists())
    content = encoded(mutated(text, chance), chance)
    options = {
        "encoding": list(ENCODINGS),
        "separator": list(SEPARATORS),
        "lines": [1, 2, 3],
        "columns": [(1,), (2, 1), (1, 3)],
        "rows": [(range(2, 4),), (range(1, 2), range(3, 99))],
        "header": [True, False],
    }
    chosen = {
        choice: chance.choice(values)
        for choice, values in options.items()
        if chance.random() < 0.15
    }
    _use_deck(reader.parse(content, name, Choices(**chosen)))


def _anki_package(chance: random.Random) -> None:
    content = (LISTS / "apkg.apkg").read_bytes()
    _use_deck(reader.parse(_damaged_archive(content, chance)))


def _spreadsheet(chance: random.Random) -> None:
    _use_deck(reader.parse(_damaged_archive(_workbook(), chance)))


def _deck(chance: random.Random) -> None:
    content = _damaged_archive((FROZEN / "deck-1.zip").read_bytes(), chance)
    found, jpegs = sent_files.read_list(content, "", Choices(), player=1)
    assert set(jpegs) == set(found.deck.pictures)
    _use_deck(found)


def _photo(chance: random.Random) -> None:
    jpeg = photos.shrink(garbled(chance.choice(_photos()), chance))
    card = Image.open(io.BytesIO(jpeg))
    assert max(card.size) <= photos.SIDE_PIXELS and not card.getexif()


def _position(chance: random.Random) -> None:
    view = qwirkle.position(mutated(chance.choice(_POSITIONS), chance))
    assert qwirkle.View.from_json(view.to_json()).hand == view.hand
    view.sample(seed=0).play(view.legal_moves()[0])


def _sheet(chance: random.Random) -> None:
    sheet = catalog.parse(_damaged_json("sheet-1.json", chance)).game
    assert [past.view(past.turn) for past in catalog.replay(sheet)]


def _record_with_a_deck(chance: random.Random) -> None:
    record = catalog.parse(_damaged_json("record-1-deck.json", chance))
    again = catalog.parse(json.dumps(catalog.to_json(record)).encode()).game
    assert again == record.game
    assert all(is_printable(again.look_of(n)) for n in range(len(again.cards)))


def _network(chance: random.Random) -> None:
    content = _damaged_archive((FROZEN / "network-2.npz").read_bytes(), chance)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.npz")
        path.write_bytes(content)
        assert (read_network(path).record["spread"] > 0).all()


# The quicker a reader is, the more inputs it gets.
WEIGHTS = {
    _list: 30,
    _position: 30,
    _sheet: 10,
    _record_with_a_deck: 10,
    _photo: 8,
    _deck: 6,
    _spreadsheet: 3,
    _network: 3,
    _anki_package: 2,
}


def run(count: int, seed: int) -> Counter[tuple[str, bool]]:
    """Try `count` inputs; return how many of each kind were accepted or not."""
    tally = Counter()
    for number in range(count):
        chance = random.Random(f"{seed} {number}")
        (attempt,) = chance.choices(list(WEIGHTS), list(WEIGHTS.values()))
        try:
            with warnings.catch_warnings(action="ignore"):
                attempt(chance)
        except BadInput as error:
            assert is_printable(str(error)), f"Input {number}: {error!r}"
            tally[attempt.__name__, False] += 1
        except Exception as error:
            error.add_note(f"This was input {number} of seed {seed}.")
            raise
        else:
            tally[attempt.__name__, True] += 1
    return tally
