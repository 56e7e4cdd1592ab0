"""A double tap, or a lost answer, does once what a tap does."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.network import Loss
from tests.support.people import arrive, in_menu
from tests.support.server import Table, good_move, until

ONE_TILE = {"game": "qwirkle", "rules": "base"}
PLAYERS = "JSON.parse(localStorage[`parlour.1.players${location.pathname}`])"
# A stopped clock makes the second tap as quick on a slow machine.
STOP_CLOCK = """() => {
  const now = performance.now();
  performance.now = () => now;
  const get = () => now;
  Object.defineProperty(PointerEvent.prototype, "timeStamp",
    {get, configurable: true});
}"""
START_CLOCK = "delete performance.now; delete PointerEvent.prototype.timeStamp"


def tap_again(person, control, appears):
    """Tap a control, and the same place as soon as something appears."""
    person.settle()
    person.page.evaluate(STOP_CLOCK)
    point = person.press(control)
    expect(appears).to_be_visible()
    person.press_at(point)
    person.page.evaluate(START_CLOCK)
    person.settle()


def about_to_play(table, phone):
    phone.share(table, [0, 1]).use(phone.button("Show my tiles"))
    phone.guided()
    tile, cell = good_move(table.truth()).split()[1].split("@")
    phone.pick(tile)
    phone.put(cell)
    return phone.button("Play for")


def flip_offline(phone, table, network):
    # A tap becomes a move only once the page knows how many cards make one.
    with phone.page.expect_response("**/guide") as guide:
        phone.sit(table, 0)
    guide.value.finished()
    network.cut()
    phone.flip(0)


def is_a_move(request):
    return "/moves" in request.url


def tables_of(server, phone):
    """Return the tables of the device's one player."""
    (player,) = phone.page.evaluate(PLAYERS)
    return server.me(player["token"]).json()["tables"]


def test_a_second_tap_on_play_shows_nobody_the_next_hand(server, screen):
    table, phone = server.table(**ONE_TILE), screen(phone=True)
    tap_again(phone, about_to_play(table, phone), phone(".curtain"))
    expect(phone(".slot")).to_have_count(0)
    phone.use(phone.button("Show my tiles"))
    expect(phone(".slot")).to_have_count(6)


def test_a_press_that_began_before_the_curtain_does_not_lift_it(server, screen):
    table, phone = server.table(**ONE_TILE), screen(phone=True)
    phone.share(table, [0, 1]).settle()
    show = phone.button("Show my tiles")
    point = phone.press(show)
    phone.guided()
    phone.finger_down(point)
    table.play(1)
    phone.shows("Pass to B")
    phone.finger_up()
    phone.settle()
    expect(show).to_be_visible()
    expect(phone(".slot")).to_have_count(0)


def test_a_second_tap_does_not_close_what_the_first_opened(server, screen):
    phone = screen(phone=True).sit(server.table(), 0)
    tap_again(phone, phone.button("Menu"), phone("dialog"))
    expect(phone("dialog")).to_be_visible()


def test_a_double_tap_removes_one_seat(screen):
    phone = screen(phone=True).open("new/pairs")
    for _ in range(2):
        phone.use(phone.button("Add a seat"))
    gone = phone(".list:not(:has(li:nth-child(4)))")
    tap_again(phone, phone.button("Remove seat 2"), gone)
    expect(phone(".list li")).to_have_count(3)


def test_a_double_tap_on_play_the_computer_makes_one_of_each(
    server, screen, network
):
    network.round_trip_ms = 150
    phone = screen(phone=True, network=network).open()
    phone.double_tap(phone.button("Play the computer").last)
    phone.code()
    assert len(tables_of(server, phone)) == 1


@pytest.mark.parametrize("loss", [Loss.ERROR, Loss.RESET])
@pytest.mark.parametrize("path", ["/api/players", "/api/tables"])
def test_a_lost_answer_opens_one_table(server, screen, network, path, loss):
    phone = screen(phone=True, network=network).open("new/pairs")
    phone.page.get_by_label("Your name").fill("Ann")
    network.lose_answer(path, by=loss)
    phone.use(phone.button("Open the table"))
    code = phone.code()
    assert network.lost == [path]
    assert [table["code"] for table in tables_of(server, phone)] == [code]


def test_a_lost_answer_and_a_reload_open_one_table(server, screen, network):
    ann = server.player("Ann")
    phone = arrive(screen(phone=True, network=network), ann).open("new/pairs")
    network.lose_answer("/api/tables", by=Loss.SILENCE)
    phone.use(phone.button("Open the table"))
    until(lambda: network.lost)
    phone.page.reload()
    phone.use(phone.button("Open the table"))
    phone.code()
    assert len(tables_of(server, phone)) == 1


def test_a_lost_answer_to_taking_the_last_seat_still_seats(
    server, screen, network
):
    table = server.table(guests=[], **ONE_TILE)
    phone = screen(phone=True, network=network).open(table.code)
    phone.page.get_by_label("Your name").fill("Ben")
    network.lose_answer("/seats", by=Loss.SILENCE)
    phone.use(phone.button("Take a seat"))
    expect(phone(".slot")).to_have_count(6)
    assert network.lost


def test_a_move_whose_answer_is_lost_is_shown_as_played(
    server, screen, network
):
    table = server.table(**ONE_TILE)
    phone = screen(phone=True, network=network).sit(table, 0)
    network.lose_answer("/moves", by=Loss.SILENCE)
    phone.play_qwirkle(table.truth(), good_move(table.truth()))
    phone.shows("B’s turn")  # noqa: RUF001
    table.play(1)
    phone.play_qwirkle(table.truth(), good_move(table.truth()))
    until(lambda: len(table.truth().history) == 3)
    expect(phone(".toasts p")).to_have_count(0)
    assert network.lost


def test_a_move_made_offline_is_sent_when_it_can_be(server, screen, network):
    table, phone = server.table(), screen(phone=True, network=network)
    flip_offline(phone, table, network)
    expect(phone(".toasts p")).to_have_text(
        re.compile("Offline.*No answer yet")
    )
    network.restore()
    phone.at_version(3)
    expect(phone(".toasts p")).to_have_count(0)
    assert len(Table(server, table.code).truth().history) == 1


def test_a_lost_answer_to_resigning_leaves_only_the_result(
    server, screen, network
):
    phone = screen(phone=True, network=network).sit(server.table(), 0)
    in_menu(phone, "Decline the game")
    network.lose_answer("/resign")
    phone.use(phone.button("Yes, decline"))
    phone.shows("A declined.")
    expect(phone("dialog")).to_have_count(1)
    assert network.lost


def test_a_lost_answer_to_starting_leaves_only_the_game(
    server, screen, network
):
    phone = screen(phone=True, network=network).sit(server.table(guests=[]), 0)
    phone.use(phone.button("Start with 1 player"))
    network.lose_answer("/start")
    phone.use(phone.button("Yes, start"))
    phone.has_turn()
    expect(phone("dialog")).to_have_count(0)
    assert network.lost


def test_a_move_made_offline_is_sent_from_any_screen(server, screen, network):
    table, phone = server.table(), screen(phone=True, network=network)
    flip_offline(phone, table, network)
    phone.shows("No answer yet")
    phone.open()
    for _ in range(4):
        with phone.page.expect_event("requestfailed", is_a_move):
            pass
    network.restore()
    until(lambda: table.truth().history)


def test_a_double_tap_on_a_sheet_s_undo_undoes_one_turn(server, screen):
    ann = server.player("Ann")
    body = {"names": ["Ann", "Ben"], "mode": "points", "player": ann}
    code = server.http.post("/api/sheets", json=body).json()["code"]
    for revision in range(3):
        server.http.post(
            f"/api/sheets/{code}/turns",
            headers={"Authorization": f"Bearer {ann}"},
            json={
                "move": "score 5",
                "revision": server.http.get(f"/api/sheets/{code}").json()[
                    "revision"
                ],
                "request_id": str(revision),
            },
        ).raise_for_status()
    phone = arrive(screen(phone=True), ann).open(f"sheet/{code}")
    phone.shows("Ben’s turn")  # noqa: RUF001
    anns_turn = phone.page.get_by_role("heading", name="Ann")
    tap_again(phone, phone.button("Undo"), anns_turn)
    expect(anns_turn).to_be_visible()
