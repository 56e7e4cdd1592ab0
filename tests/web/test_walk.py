"""A slice of the random walk, and proof that each of its checks can fail."""

from contextlib import closing
from uuid import uuid4

import pytest

from tests.support.decks import add_deck
from tests.support.sheets import Sheet
from tests.support.walk.checks import Accounts, Finding, Kind
from tests.support.walk.habits import fill, keeps
from tests.support.walk.people import ANN, BEN, Holder
from tests.support.walk.truth import Truth
from tests.support.walk.visit import Visit

SLICE_SEED, SLICE_STEPS = "slice", 30
# A fault that is planted never mends, so it needs no long wait.
SHORT_SECONDS = 0.5
SHOW = """html => {
    const planted = document.createElement("div");
    planted.innerHTML = html;
    document.body.prepend(planted);
}"""
CURTAIN = "<div class='curtain'>Pass to Ben</div>"


def test_a_short_walk_finds_nothing(devices, server, tmp_path):
    with Visit(devices, server, SLICE_SEED) as visit:
        visit.walk(SLICE_STEPS, tmp_path)
    assert visit.steps == SLICE_STEPS


@pytest.fixture
def visit(devices, server):
    with Visit(devices, server, "planted") as made:
        made.check()
        yield made


def finds(visit, kind, words):
    with pytest.raises(Finding, match=words) as found:
        visit.check()
    assert found.value.kind is kind


def rack_of(table, seat):
    hand = table.truth().view(seat).hand
    return "".join(f"<b class='slot' data-tile='{t}'>{t}</b>" for t in hand)


def watch(visit, server):
    """Have the tablet, in Ann's hands, watch a game of hers against Ben."""
    visit.tablet.holder.asked["table"] = 1
    table = server.table("qwirkle", name=ANN, guests=[BEN])
    visit.tablet.open(table.code)
    visit.tablet.screen.at_version(2)
    return table


def test_it_sees_another_person_s_hand(visit, server):
    table = watch(visit, server)
    visit.tablet.page.evaluate(SHOW, rack_of(table, 1))
    finds(visit, Kind.HAND, "Ben")


def test_it_sees_a_hand_for_which_nobody_drew_the_curtain(visit, server):
    table = watch(visit, server)
    visit.tablet.page.evaluate(SHOW, rack_of(table, 0))
    visit.check()
    visit.tablet.page.evaluate(SHOW, CURTAIN)
    finds(visit, Kind.HAND, "curtain")


def test_it_sees_a_draft_that_is_lost(visit):
    tablet = visit.tablet
    tablet.open("decks/new")
    fill(tablet, "Title", "Animals")

    def title():
        return [field.value for field in tablet.ready("Title")]

    def lose_it():
        tablet.page.get_by_label("Title").fill("")
        visit.patience = SHORT_SECONDS

    keeps(tablet, "the title", title, tablet.turn)
    with pytest.raises(Finding, match="Animals") as found:
        keeps(tablet, "the title", title, lose_it)
    assert found.value.kind is Kind.LOST


def test_it_sees_a_change_of_player_that_nobody_asked_for(visit):
    visit.tablet.page.evaluate(SHOW, "<a href='#players'>Playing as Ben</a>")
    finds(visit, Kind.RESULT, "Ann became Ben")


def test_it_sees_a_screen_with_no_way_on_or_back(visit):
    visit.phone.page.evaluate(SHOW, "<a href='notes.txt'>Notes</a>")
    finds(visit, Kind.STUCK, "'Notes' leads out")
    visit.tablet.page.evaluate("document.body.hidden = true")
    visit.patience = SHORT_SECONDS
    finds(visit, Kind.STUCK, "nothing can be pressed")


def test_it_sees_an_error_and_tells_how_it_came(visit, tmp_path):
    visit.phone.page.evaluate("() => { onclick = () => console.error('!!') }")
    with pytest.raises(Finding, match="!!") as found:
        visit.walk(SLICE_STEPS, tmp_path)
    assert found.value.kind is Kind.CONSOLE
    where, steps = found.value.__notes__
    assert f"Seed planted, step {visit.steps}" in where
    assert "'Your name'" in steps
    assert (tmp_path / "walk-planted.png").stat().st_size


@pytest.fixture
def audit(server):
    """Return a check of the store, which is told what was asked for."""
    holder = Holder(ANN)
    with closing(Truth(server.folder)) as truth:
        accounts = Accounts(truth, [holder])

        def check(**asked):
            holder.asked.update(asked)
            truth.read()
            accounts.check()

        yield check


def a_stranger_s_deck(server):
    add_deck(server, server.player(uuid4().hex[:8]))


@pytest.mark.parametrize(
    ("thing", "make"),
    [
        ("table", lambda server: server.table()),
        ("sheet", Sheet),
        ("deck", a_stranger_s_deck),
        ("move", lambda server: server.table().play(1)),
    ],
)
def test_it_sees_one_more_than_was_asked_for(server, audit, thing, make):
    others = {"table": 2} if thing == "move" else {}
    make(server)
    audit(**others, **{thing: 1})
    make(server)
    with pytest.raises(Finding, match=f"made twice: a {thing}"):
        audit()


def test_it_sees_a_player_made_twice(server, audit):
    server.player(BEN)
    audit()
    server.player(BEN)
    with pytest.raises(Finding, match="made twice: two players"):
        audit()


def test_it_sees_a_seat_taken_twice(server, audit):
    server.table(name=ANN, guests=[ANN])
    with pytest.raises(Finding, match="made twice: a seat"):
        audit(table=1)


def test_it_sees_games_that_pass_to_another_player(server, audit):
    ann = server.player(ANN)
    server.table(name=ANN, player=ann)
    audit(table=1)
    server.me(ann, "/name", {"name": BEN})
    with pytest.raises(Finding, match="another player: Ben took over"):
        audit()


def test_it_sees_a_game_in_another_player_s_record(server, audit):
    server.table(name=ANN, player=server.player(BEN))
    with pytest.raises(Finding, match="another player: Ann's game is Ben's"):
        audit(table=1)
