"""Forgetting a player removes all that was theirs, in one commit."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from parlour import catalog
from tests.support.decks import add_deck, alone_with, as_player, rematch, share
from tests.support.inline_host import InlineHost, calling
from tests.support.people import table_for
from tests.support.reviews import (
    BLUNDER,
    LINE_SAVE,
    QWIRKLE,
    awaited,
    finished,
    missed_pair,
    table_of,
)
from tests.support.server import (
    UNLIMITED,
    Server,
    Table,
    database,
    on_disk,
    parlour,
    receive,
    until,
)
from tests.support.sheets import Sheet
from tests.support.tables import services_in

FORMER = "Former player"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server whose disk holds nothing from other modules."""
    with Server(tmp_path_factory.mktemp("tables"), *UNLIMITED) as running:
        yield running


def forget(server, player, *secrets):
    assert on_disk(server.folder, *secrets) == list(secrets)
    assert server.me(player, "/forget", {}).status_code == 204
    until(lambda: not on_disk(server.folder, *secrets))


def names(table):
    return [player["name"] for player in table["players"]]


def dump(server):
    with database(server.folder) as store:
        lines = store.iterdump()
        return [line for line in lines if '"deleted"' not in line]


def test_what_was_theirs_alone_goes(server):
    zelda = server.player("Zelda")
    solo = table_for(server, zelda, seats=["human"], options={"cards": 2})
    solo.play()
    review, _ = awaited(server, solo.call("/review", 0, {}))
    against_bot = table_for(server, zelda, seats=["human", "easy"])
    room = table_for(server, zelda, seats=["human"] * 2)
    sheet = Sheet(server, ["Zelda", "Granny Z"], player=zelda, seat=0)
    server.me(zelda, "/name", {"name": "Zeldina"})
    forget(server, zelda, "Zelda", "Zeldina", "Granny Z")
    for gone in (solo, against_bot, room, sheet):
        assert gone.call().status_code == 404
    assert server.http.get(review).status_code == 404


def test_others_keep_their_games_reviews_and_puzzles(server):
    ann, yorick = server.player("Ann"), server.player("Yorick")
    table = table_of(
        server, missed_pair(["Yorick", "Ann"]), {0: yorick, 1: ann}
    )
    review, _ = awaited(server, table.call("/review", 0, {}))
    left = table_for(server, ann, yorick, seats=["human"] * 3)
    left.call("/leave", yorick, {})
    handed = table_for(server, ann, yorick)
    handed.call("/seats/1/bot", ann, {"level": "1"})
    before = server.me(ann, "/records").json()
    forget(server, yorick, "Yorick")
    assert names(table.look()) == [FORMER, "Ann"]
    assert names(table.call("/record").json()) == [FORMER, "Ann"]
    assert names(server.me(ann).json()["tables"][-1]) == [FORMER, "Ann"]
    found = until(lambda: server.http.get(review).json()["review"])
    assert names(found["report"]) == [FORMER, "Ann"]
    after = server.me(ann, "/records").json()
    assert str(after) == str(before).replace("Yorick", FORMER)
    assert handed.move(ann, "flip 0").is_success
    assert names(left.look()) == ["Ann", None, None]


def test_the_name_leaves_what_outlived_a_pruned_table(server):
    ann, xerxes = server.player("Ann"), server.player("Xerxes")
    save = LINE_SAVE.replace(b"A\n", b"Ann\n").replace(b"B\n", b"Xerxes\n")
    game = finished(catalog.parse(save).game.play(BLUNDER).play(QWIRKLE))
    table = table_of(server, game, {0: ann, 1: xerxes})
    awaited(server, table.call("/review", 0, {}))
    assert server.me(ann, "/puzzles").json()["own_due"]
    parlour("prune", "--days=0", "--data-dir", server.folder)
    forget(server, xerxes, "Xerxes")
    (row,) = server.me(ann).json()["tables"]
    assert (names(row), row["kept"]) == (["Ann", FORMER], False)
    puzzle = server.me(ann, "/puzzles").json()["next"]
    seen = as_player(server, ann, f"puzzles/{puzzle}").json()
    assert seen["names"] == ["Ann", FORMER]


def test_another_keeper_s_sheet_goes_on_without_the_name(server):
    wanda = server.player("Wanda")
    sheet = Sheet(server, ["Ann", "Wnda"], mode="points")
    assert sheet.call("/seats/1/claim", wanda, {}).is_success
    assert sheet.send("/names", names=["Ann", "Wanda"]).is_success
    scores = sheet.write("score 4", "score 5")["scores"]
    forget(server, wanda, "Wanda", "Wnda")
    assert FORMER in sheet.call("/file").text
    assert sheet.look()["scores"] == scores
    assert sheet.write("score 2")["scores"] == [6, 5]


def test_a_sheet_s_review_that_is_asked_for_meanwhile_keeps_no_name(tmp_path):
    async def race(call, head_start):
        wanda = (await call("players", {"name": "Wanda"}))["token"]
        names = [f"Ann {head_start}", "Wanda"]
        sheet = await call("sheets", {"names": names, "mode": "points"})
        path = f"sheets/{sheet['code']}"
        await call(f"{path}/seats/1/claim", {}, wanda)
        revision = (await call(path))["revision"]
        turn = {"move": "score 4 out", "revision": revision, "request_id": "1"}
        await call(f"{path}/turns", turn, sheet["token"])
        forgetting = asyncio.create_task(call("me/forget", {}, wanda))
        for _ in range(head_start):
            await asyncio.sleep(0)
        await asyncio.gather(call(f"{path}/review", {}), forgetting)

    async def scenario(call):
        for head_start in range(20):
            await race(call, head_start)

    with services_in(tmp_path, host=InlineHost()) as (services, store):
        asyncio.run(calling(services, scenario))
        assert store.number("SELECT count(*) FROM reviews") == 20
    assert not on_disk(tmp_path, "Wanda")


def test_a_pupil_leaves_the_class_s_results(server):
    teacher, vilma = server.player("Teacher"), server.player("Vilma")
    deck = add_deck(server, teacher)
    alone_with(server, share(server, teacher, deck), vilma).play()
    forget(server, vilma, "Vilma")
    results = as_player(server, teacher, f"decks/{deck}/results").json()
    assert results["finishers"] == []


def test_a_fault_at_the_last_step_leaves_everything_as_it_was(server):
    ann, ulla = server.player("Ann"), server.player("Ulla")
    deck = add_deck(server, ulla)
    table = table_for(server, ulla, ann, deck=deck).go_round()
    alone_with(server, deck, ulla)
    state, stored = table.look(ulla), dump(server)
    with database(server.folder) as store:
        store.execute(
            "CREATE TRIGGER fault BEFORE DELETE ON players "
            "BEGIN SELECT raise(ABORT, 'fault'); END"
        )
        status = server.me(ulla, "/forget", {}).status_code
        store.execute("DROP TRIGGER fault")
    assert (status, table.look(ulla), dump(server)) == (503, state, stored)
    forget(server, ulla, "Ulla")
    assert (table.look()["winners"], table.look()["counts"]) == ([1], True)


@pytest.mark.parametrize("name", ["Tove", None], ids=["seated", "a screen"])
def test_the_rooms_that_they_host_are_closed_or_erased(server, name):
    tove, sixten = server.player("Tove"), server.player("Sixten")
    empty, with_player, with_guest, closed = (
        server.table(guests=[], name=name, player=tove, seats=["human"] * 3)
        for _ in range(4)
    )
    with_player.join(None, player=sixten)
    with_guest.join("Guest")
    assert closed.call("/close", tove, {}).is_success
    with with_player.socket(sixten) as socket:
        receive(socket)
        forget(server, tove, "Tove")
        assert receive(socket)["ending"] == "closed"
    assert (empty.call().status_code, closed.call().status_code) == (404, 404)
    assert with_guest.look(1)["ending"] == "closed"
    assert with_guest.call("", 0).status_code == 401
    (row,) = server.me(sixten).json()["tables"]
    assert (row["status"], row["ending"]) == ("over", "closed")
    forget(server, sixten, "Sixten")
    assert with_player.call().status_code == 404


@pytest.mark.parametrize("seats", [2, 3], ids=["playing", "waiting"])
def test_a_seat_that_was_had_by_a_link_and_claimed_goes_too(server, seats):
    rasmus = server.player("Rasmus")
    table = server.table(guests=["Rasse"], seats=["human"] * seats)
    link = table.call("/seats/1/link", 0, {}).json()["token"]
    assert table.call("/claim", link, {"player": rasmus}).is_success
    with table.socket(link) as socket:
        receive(socket)
        forget(server, rasmus, "Rasmus", "Rasse")
        with pytest.raises(ConnectionClosed, match="4401"):
            [receive(socket) for _ in range(3)]
    assert table.call("", link).status_code == 401
    state = table.look(0)
    left = ([1], FORMER) if seats == 2 else ([], None)
    assert (state["resigned"], names(state)[1]) == left


def test_a_rematch_has_a_new_host_if_the_old_one_was_forgotten(server):
    pontus = server.player("Pontus")
    table = server.table(
        guests="BC", name=None, player=pontus, options={"cards": 2}
    )
    Table(server, table.code, table.tokens[1:]).play()
    forget(server, pontus, "Pontus")
    assert table.call("/rematch", 0, {}).status_code == 401
    again = rematch(table, 2)
    assert again.look(2)["host"]
    assert again.call("", 0).status_code == 401
