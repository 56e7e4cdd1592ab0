"""Short games with a planted mistake, and ways to have them reviewed."""

import json
from contextlib import closing

from parlour import catalog, pairs, qwirkle
from parlour.core import record, record_json
from parlour.services.tables import journal
from parlour.services.tables import table as model
from parlour.services.tokens import hash_token, new_code, new_token
from parlour.storage.store import Store
from tests.support.server import Table, good_move, mismatch, until
from tests.support.tables import setup_of

# A can finish the red line, but for this B will.
LINE_SAVE = b"""A
10
R6,B1,G2
B
10
R6,Y3,P4
26,26
R1@M10, R2@M11, R3@M12, R4@M13, R5@M14

A
"""
QWIRKLE, BLUNDER = "place R6@12:15", "place B1@11:10"


def missed_qwirkle():
    """Return a finished game whose first turn passes up a Qwirkle."""
    game = catalog.parse(LINE_SAVE).game.play(BLUNDER).play(QWIRKLE)
    return finished(game)


def missed_pair(names=("A", "B"), rules="classic"):
    """Return a finished game whose second turn repeats the first's miss."""
    game = pairs.new_game(names, rules=rules, cards=8, seed=1)
    first, second = mismatch(game)
    apart = [f"flip {first}", f"flip {second}"]
    for move in 2 * (apart if rules == "classic" else [f"{apart[0]} {second}"]):
        game = game.play(move)
    return finished(game)


def forgotten_match(names=("A", "B"), cards=(0, 1, 2, 4)):
    """Return a game on CACF / EBBF / DADE whose second turn forgets a C."""
    game = pairs.new_game(names, 12, "classic", seed=1, deal="course")
    for card in cards:
        game = game.play(f"flip {card}")
    return finished(game)


def finished(game):
    while not game.is_over:
        game = game.play(good_move(game))
    return game


def as_file(game):
    return record_json.to_text(catalog.to_json(record.Record(game))).encode()


def table_of(server, game, claims=None, **fields):
    """Return a table where `game` was played; `claims` has seats' players."""
    tokens = [new_token() for _ in game.names]
    seats = tuple(
        model.Seat(name, token_hash=hash_token(token))
        for name, token in zip(game.names, tokens, strict=True)
    )
    setup = setup_of(game.name, rules=game.rules, **fields)
    start = next(catalog.replay(game))
    dealt = model.Table(new_code(), setup, seats[0].token_hash, seats, 1, start)
    with closing(Store(server.folder)) as store:
        store.append([journal.seating(dealt)])
    table = Table(server, dealt.code, tokens)
    for seat, player in (claims or {}).items():
        assert table.call("/claim", seat, {"player": player}).is_success
    for step in game.history:
        assert table.move(step.seat, str(step.move)).is_success
    return table


def upload(server, content):
    return server.http.post("/api/reviews", content=content)


def awaited(server, response):
    """Return the path of the review that was asked for, and the review."""
    assert response.status_code == 200, response.text
    path = f"/api/reviews/{response.json()['id']}"
    return path, until(lambda: server.http.get(path).json()["review"])


def huge_bag_file(tiles=66_000, exchanges=60):
    """Return a legal record whose every exchange copies a very long bag."""
    game = qwirkle.new_game(["A", "B"], rules="base", seed=1)
    data = json.loads(as_file(game))
    data["start"]["hands"] = [" ".join(["R1"] * 6)] * 2
    data["start"]["bag"] = " ".join(["R1"] * (tiles - 1) + ["R2"])
    data["moves"] = [
        {"seat": number % 2, "move": "replace R1", "points": 0}
        for number in range(exchanges)
    ]
    return json.dumps(data).encode()
