"""Coming back to a table, and ending a game that someone has left."""

from tests.support.server import Server, good_move
from tests.support.slow_games import DAY, age, between, friends, miss


def missed(table, who):
    return table.call("/missed", who).json()["states"]


def faces(states):
    steps = (step for state in states for step in state["view"]["history"])
    return {step["move"] for step in steps if step["faces"]}


def test_missed_faces_are_shown_only_to_a_seat_that_was_away(server):
    table = between(server, *friends(server, "ABC"))
    game = table.truth()
    # No two of these cards match, so each turn is a miss.
    cards = list({face: n for n, face in enumerate(game.cards)}.values())[:6]
    for number, card in enumerate(cards):
        assert table.move(number // 2, f"flip {card}").is_success
    moves = [f"flip {card}" for card in cards]
    assert len(missed(table, 0)) == 5
    assert faces(missed(table, 0)) == set(moves[4:])
    age(server, table, DAY)
    assert faces(missed(table, 0)[1:]) == set(moves[2:])
    assert table.call("/missed").status_code == 401


def test_missed_states_hold_only_the_callers_own_hand(server):
    table = between(server, *friends(server, "ABC"), game="qwirkle")
    first = table.truth().turn
    for _ in range(3):
        game = table.truth()
        table.move(game.turn, good_move(game))
    states, now = missed(table, first), table.look(first)
    assert [len(state["view"]["history"]) for state in states] == [1, 2, 3]
    assert all(s["view"]["hand"] == now["view"]["hand"] for s in states)
    assert states[-1] == now


def end(table, who):
    return table.call("/end", who, {"version": table.look()["version"]})


def test_after_two_weeks_those_who_wait_can_stop(tmp_path):
    with Server(tmp_path) as server:
        ann, ben, cy = friends(server, ("Ann", "Ben", "Cy"))
        early, duel = (between(server, ann, ben).go_round() for _ in "12")
        three = between(server, ann, ben, cy)
        unplayed = between(server, ann, ben)
        miss(three)
        server.kill()
        age(server, early, 14 * DAY - 600)
        for table in duel, three, unplayed:
            age(server, table, 14 * DAY)
        server.start()

        assert "left" not in early.call("/pulse", ben).json()
        assert end(early, ben).json()["code"] == "not_left"
        assert end(duel, ann).json()["code"] == "not_left"
        assert end(duel, None).status_code == 401
        assert duel.call("/pulse", ben).json()["left"]
        state = end(duel, ben).json()
        assert (state["winners"], state["counts"]) == ([1], True)
        assert state["notices"] == [{"name": "Ann", "what": "left"}]
        assert not end(unplayed, ben).json()["counts"]

        body = {"version": three.look()["version"]}
        state = three.call("/end", ann, body).json()
        assert (state["status"], state["resigned"]) == ("playing", [1])
        # A repeat must not put out the next player too.
        assert three.call("/end", ann, body).json()["code"] == "stale"
