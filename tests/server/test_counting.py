"""Which games count, and who is seated at a rematch."""

import asyncio

import pytest

from parlour.services.journals.journal import Caller
from parlour.services.journals.service import Attempt
from parlour.services.players import rating
from parlour.services.tables.seating import open_table
from parlour.storage import history
from tests.support.decks import rematch
from tests.support.people import table_for
from tests.support.server import good_move
from tests.support.tables import ADDRESS, services_in, setup_of


@pytest.fixture
def ann(server):
    return server.player("Ann")


@pytest.fixture
def ben(server):
    return server.player("Ben")


def played(server, *players):
    """Return how many results count for each player."""
    records = (server.me(token, "/records").json() for token in players)
    return [sum(game["played"] for game in r["games"]) for r in records]


def latest(server, player):
    return server.me(player).json()["tables"][0]


def names(table):
    return [player["name"] for player in table["players"]]


@pytest.mark.parametrize("who", [0, 1])
@pytest.mark.parametrize("moves", [0, 2])
def test_anyone_can_decline_until_all_have_moved(server, ann, ben, who, moves):
    table = table_for(server, ann, ben)
    table.play(moves)
    assert table.look(who)["can_decline"]
    state = table.call("/resign", who, {}).json()
    assert (state["status"], state["declined"]) == ("over", [who])
    assert not state["counts"]
    assert not latest(server, ben)["counts"]
    assert played(server, ann, ben) == [0, 0]


def test_resigning_costs_once_all_have_moved(server, ann, ben):
    table = table_for(server, ann, ben).go_round()
    assert not table.look(0)["can_decline"]
    state = table.call("/resign", 0, {}).json()
    assert (state["counts"], state["declined"]) == (True, [])
    assert played(server, ann, ben) == [1, 1]


def test_rematches_leave_an_absent_player_s_rating_alone(server, ann, ben):
    table = table_for(server, ann, ben).go_round()
    table.call("/resign", ben, {})
    before = [server.me(who, "/records").json() for who in (ann, ben)]
    for _ in range(6):
        table = rematch(table, ben)
        assert table.call("/resign", ben, {}).json()["status"] == "over"
    assert [server.me(who, "/records").json() for who in (ann, ben)] == before


def test_a_game_won_before_a_person_s_turn_does_not_count(server, ann, ben):
    table = table_for(server, ann, ben, options={"cards": 2})
    table.play()
    assert (table.look()["winners"], table.look()["counts"]) == ([0], False)
    assert played(server, ann, ben) == [0, 0]


def test_a_bot_s_moves_do_not_make_a_declined_game_count(server, ann, ben):
    cat = server.player("Cat")
    table = table_for(server, ann, ben, cat, pause_ms=5000)
    table.call("/resign", cat, {})
    assert (table.look()["status"], table.look()["counts"]) == (
        "playing",
        False,
    )
    table.play()
    assert played(server, ann, ben, cat) == [0, 0, 0]


@pytest.mark.parametrize("leaving", ["resigns", "is forgotten"])
def test_a_rematch_leaves_out_whoever_left(server, ann, ben, leaving):
    cat = server.player("Cat")
    table = table_for(server, ann, ben, cat, options={"cards": 4})
    if leaving == "resigns":
        table.call("/resign", ben, {})
    table.play()
    if leaving == "is forgotten":
        server.me(ben, "/forget", {})
    again = rematch(table, cat)
    assert names(again.look()) == ["Ann", "Cat"]
    assert again.look()["status"] == "playing"
    assert again.call("", table.tokens[1]).status_code == 401
    assert [again.look(who)["seat"] for who in (ann, cat)] == [0, 1]


def test_a_rematch_with_nobody_left_waits_under_a_new_host(server, ann, ben):
    table = table_for(server, ann, ben)
    table.call("/resign", ann, {})
    again = rematch(table, ben)
    state = again.look(ben)
    assert (state["status"], state["host"]) == ("waiting", True)
    assert names(state) == ["Ben", None]
    assert latest(server, ann)["code"] == table.code
    again.join(None, player=ann)
    assert again.look(ann)["status"] == "playing"


def test_a_seat_that_the_host_resigns_by_a_new_link(server, ann, ben):
    table = table_for(server, ann, ben).go_round()
    taken = table.call("/seats/1/link", ann, {}).json()["token"]
    state = table.call("/resign", taken, {}).json()
    assert (state["winners"], state["counts"]) == ([0], False)
    assert played(server, ann, ben) == [0, 0]
    row = latest(server, ben)
    assert (row["code"], row["status"]) == (table.code, "over")


def test_lists_and_records_name_the_bot_that_took_a_seat(server, ann, ben):
    table = table_for(server, ann, ben, options={"cards": 2}, pause_ms=5000)
    table.call("/seats/1/bot", ann, {"level": "3"})
    table.play()
    assert names(latest(server, ann)) == ["Ann", "Level 3 bot"]
    again = rematch(table)
    assert names(again.look()) == ["Ann", "Level 3 bot"]
    # The bot starts this game, so a third is needed for Ann to win one.
    again.call("/resign", ann, {})
    rematch(again).play()
    games = server.me(ann, "/records").json()["games"]
    (opponent,) = (each for game in games for each in game["opponents"])
    assert (opponent["name"], opponent["bot"]) == ("Level 3 bot", "3")


def test_games_that_end_together_each_move_the_rating(tmp_path):
    setup = setup_of("pairs", rules="base", options={"cards": 2})

    async def win(tables, code):
        live = await tables.find(code, ADDRESS)
        attempt = Attempt(Caller("a"), "r", live.latest.version)
        await tables.move(live, attempt, good_move(live.latest.game), ADDRESS)

    async def scenario(services):
        async with services.running():
            token = await services.players.add("Ann", ADDRESS)
            player = (await services.players.find(token)).id
            for code in "WXYZ":
                table = open_table(code, setup, [None, "5"], "A", "a", player)
                await services.tables.open(table, ADDRESS)
            await asyncio.gather(*(win(services.tables, c) for c in "WXYZ"))
        return player

    with services_in(tmp_path) as (services, store):
        player = asyncio.run(scenario(services))
        rows = history.counted(store, player, "pairs", 10)
    expected, bot = [rating.NEWCOMER], rating.of_level("pairs", "5")
    for _ in "WXYZ":
        expected.append(rating.after_game([expected[-1], bot], [0, 1])[0])
    assert [(row.mu, row.sigma) for row in reversed(rows)] == expected[1:]
