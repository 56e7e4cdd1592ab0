"""Tables whose results are reported: nobody peeks and is called perfect."""

from dataclasses import replace

import pytest

from parlour.pairs.decks.deck import Deck, to_json
from parlour.pairs.schema import DrawnPairs
from parlour.services.tables import journal, seating
from tests.support.decks import WORDS, add_deck, as_player, rematch, share
from tests.support.tables import setup_of


@pytest.fixture
def link(server):
    teacher = server.player("Teacher")
    return share(server, teacher, add_deck(server, teacher))


def opened(server, link, seats=("human",), **more):
    fields = {"player": server.player("Ann"), "deck": link} | more
    return server.table(guests=[], seats=seats, **fields)


@pytest.mark.parametrize("seats", [["human"], ["human", "easy"]])
def test_no_move_is_taken_back_and_no_hint_given(server, link, seats):
    table = opened(server, link, seats, hints=True)
    state = table.move(0, "flip 0").json()
    assert (state["can_take_back"], state["hints"]) == (False, False)
    refusal = table.call("/take-back", 0, {"take_backs": 0}).json()
    assert refusal["code"] == "no_take_back"
    assert "is reported" in refusal["error"]
    assert table.call("/hint", 0, {}).json()["code"] == "no_hints"
    assert table.look(0) == state


def test_a_rematch_is_as_strict_and_is_dealt_anew(server):
    teacher = server.player("Teacher")
    words = [[f"word {n}", f"sana {n}"] for n in range(12)]
    link = share(server, teacher, add_deck(server, teacher, words))
    table = opened(server, link, options={"cards": 24})
    for path, body in (("/record", None), ("/review", {}), ("/rematch", {})):
        assert table.call(path, 0, body).json()["code"] == "not_over"
    table.call("/resign", 0, {})
    again = rematch(table)
    assert again.truth().cards != table.truth().cards
    assert not again.move(0, "flip 0").json()["can_take_back"]


def test_seats_change_hands_only_before_the_deal(server, link):
    table = opened(server, link, ["human"] * 3)
    table.join("Ben")
    assert table.call("/seats/1/link", 0, {}).is_success
    assert table.call("/seats/2/bot", 0, {"level": "easy"}).is_success
    for path in ("0/bot", "1/bot", "1/link", "2/link"):
        body = {"level": "easy"} if path.endswith("bot") else {}
        refusal = table.call(f"/seats/{path}", 0, body)
        assert refusal.json()["code"] == "seats_fixed"


@pytest.mark.parametrize(
    "choice", [{"options": {"seed": 1}}, {"seed": 1}, {"drawn": None}]
)
def test_a_pupil_cannot_choose_the_deal(server, link, choice):
    assert server.create(deck=link, **choice).status_code == 422


def test_a_game_with_a_second_seat_is_not_reported_as_played_alone(server):
    teacher = server.player("Teacher")
    deck = add_deck(server, teacher)
    table = opened(server, share(server, teacher, deck), ["human"] * 2)
    table.join("Ann")
    table.play()
    results = as_player(server, teacher, f"decks/{deck}/results").json()
    assert [each["alone"] for each in results["finishers"]] == [False]


def test_an_older_table_with_a_take_back_still_replays():
    drawn = DrawnPairs(
        id="id", data=to_json(Deck("T", tuple(map(tuple, WORDS))))
    )
    own = setup_of("pairs").model_copy(update={"deck": "id", "drawn": drawn})
    first = seating.open_table("CODE", own, [None], "Ann", "a")
    moved = first.play(0, "flip 0")
    by_link = own.model_copy(update={"deck": "link"})
    changes = [
        journal.seating(replace(first, setup=by_link)),
        journal.last_move(moved, "r"),
        journal.take_back(moved.take_back(0)),
    ]
    table, _ = journal.rebuild("CODE", [change.data for change in changes])
    assert table.setup.is_reported
    assert (table.take_backs, table.moves) == (1, 0)
