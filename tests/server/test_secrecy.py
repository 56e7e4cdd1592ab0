"""Nothing hidden leaves the server."""

import re
from dataclasses import replace

from parlour import catalog
from parlour.core.linked_list import LinkedList
from tests.support.server import good_move, mismatch, next_pair, receive
from tests.support.tables import seated, shown


def test_qwirkle_looks_the_same_whatever_is_hidden():
    table = seated("qwirkle")
    while not table.game.is_over:
        now = table.game.position
        hidden = [*now.hands[1], *now.bag][::-1]
        hand, bag = LinkedList.of(hidden).split(len(now.hands[1]))
        other = replace(now, hands=(now.hands[0], LinkedList.of(hand)), bag=bag)
        game = replace(table.game, position=other, shuffle_key=bytes(16))
        for key in ("a", None, "stranger"):
            assert shown(replace(table, game=game), key) == shown(table, key)
        table = table.play(table.game.turn, good_move(table.game))


def test_pairs_looks_the_same_whatever_is_face_down():
    one, other = seated("pairs"), seated("pairs")
    assert one.game.cards != other.game.cards
    assert [shown(one, k) for k in "ab"] == [shown(other, k) for k in "ab"]


def test_only_the_latest_turn_of_pairs_shows_its_faces(server):
    table = server.table()
    first, second = mismatch(table.truth())
    table.move(0, f"flip {first}")
    table.move(0, f"flip {second}")
    history = table.move(1, f"flip {first}").json()["view"]["history"]
    assert [len(step["faces"]) for step in history] == [0, 0, 1]


def test_a_check_cannot_tell_a_pair_from_a_miss(server):
    table = server.table(rules="base")
    game = table.truth()
    answers = [
        table.call("/check", 0, {"move": f"flip {a} {b}"})
        for a, b in (next_pair(game), mismatch(game))
    ]
    assert [(a.status_code, a.content) for a in answers] == [(204, b"")] * 2


def test_no_route_error_or_log_holds_another_seats_tiles(server):
    table = server.table("qwirkle", hints=True)
    game = table.play(2)
    mover, other = game.turn, 1 - game.turn
    traded = game.view(mover).hand[0]
    told = table.move(mover, f"replace {traded}").json()["view"]["history"]
    assert told[-1]["move"] == "replace 1"
    game = table.truth()
    for who in (other, None):
        with table.socket(who) as socket:
            assert receive(socket) == table.look(who)
        answers = [
            table.call(path, who)
            for path in ("", "/guide", "/pulse", "/invite", "/record")
        ]
        answers += [table.call(p, who, {}) for p in ("/hint", "/rematch")]
        answers += [table.move(who, "pass")]
        text = "".join(a.text + str(a.headers) for a in answers)
        # The unseen counts name every kind of tile, and are tested above.
        text = re.sub(r'"unseen":\{.*?\}', "", text) + "".join(server.log)
        view = game.view(who)
        known = {str(tile) for tile in [*view.hand, *view.board.values()]}
        assert set(re.findall(r"\b[ROYGBP][1-6]\b", text)) <= known
        assert game.shuffle_key.hex() not in text
    assert not any(table.code in path.name for path in server.folder.iterdir())


def test_no_request_can_choose_the_deal(server):
    for options in ({"seed": 1}, {"deal": "course"}):
        assert server.create(options=options).status_code == 422
    assert server.create(seed=1).status_code == 422
    dump = catalog.spec("qwirkle").dump_start
    starts = [dump(server.table("qwirkle").truth()) for _ in range(2)]
    assert starts[0]["bag"] != starts[1]["bag"]
