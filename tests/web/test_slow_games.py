"""Games over days: asking, coming back, messages, and ending a left game."""

import pytest
from playwright.sync_api import expect

from parlour import catalog
from tests.support.people import arrive, link
from tests.support.screens import SIDEWAYS, is_accessible
from tests.support.server import Server, Table, good_move
from tests.support.slow_games import DAY, age, asked, between, friends, miss

pytestmark = pytest.mark.not_on_site("A slow game is between devices.")


def test_an_opponent_is_asked_and_accepts_with_no_link(server, screen):
    ann, ben = friends(server)
    host = arrive(screen(phone=True), ann).open("new/pairs")
    host.page.get_by_role("combobox").select_option(label="Ask Ben")
    host.use(host.button("Open the table"))
    host.shows("Invited, and yet to answer")
    expect(host(".qr")).to_have_count(0)
    # Plain http can have no alerts, and the page says so.
    host.shows("Alerts need https")
    guest = arrive(screen(phone=True), ben)
    guest.use(link(guest, "Invitation"))
    guest.shows("Play Pairs with Ann?")
    is_accessible(guest)
    guest.double_tap(guest.button("Accept"))
    host.has_turn()
    assert Table(server, host.code()).look(ben)["seat"] == 1


def test_an_asker_is_blocked_and_unblocked(server, screen):
    ann, ben = friends(server)
    table = asked(server, ann, ben)
    person = arrive(screen(phone=True), ben).open(table.code)
    person.use(person.button("Decline and block"))
    person.use(person.button("Yes, block"))
    person.shows("Your games")
    assert table.look()["notices"] == [{"name": "Ben", "what": "declined"}]
    person.open("opponents").use(person.button("Unblock Ann"))
    expect(person.button("Block Ann")).to_be_visible()
    assert server.me(ann, "/opponents").json()["opponents"]


def test_coming_back_shows_what_was_missed_and_the_next_game(server, screen):
    ann, ben, cy = (server.player(name) for name in ("Ann", "Ben", "Cy"))
    table, other = between(server, ann, ben, cy), between(server, ann, ben)
    miss(table)
    game = table.truth()
    # Ben turns two cards that nobody turns again.
    cards = [*{face: n for n, face in enumerate(game.cards)}.values()][-2:]
    for card in cards:
        table.move(1, f"flip {card}")
    miss(table)
    age(server, table, DAY)
    person = arrive(screen(phone=True), ann).open(table.code)
    person.shows("While you were away, Ben got 0 pairs and Cy got 0 pairs.")
    person.has_turn()
    person.use(person.button("Show me"))
    person.shows("Replay")
    expect(person("p.unseen")).to_contain_text(
        f"Ben turned card {cards[1] + 1}, "
    )
    person.has_turn()
    person.page.reload()
    person.has_turn()
    expect(person.button("Show me")).to_have_count(0)
    miss(table)
    person.use(link(person, "Next game"))
    assert person.code() == other.code


def test_only_a_move_that_was_not_watched_is_missed(server, screen):
    players = server.player("Ann"), server.player("Ben")
    table = between(server, *players, game="qwirkle")
    game = table.truth()
    person = arrive(screen(), players[1 - game.turn]).open(table.code)
    # A move that comes while the table is still loading counts as missed.
    person.shows("New to Qwirkle?")
    table.move(game.turn, good_move(game))
    person.has_turn()
    expect(person.button("Show me")).to_have_count(0)
    person.page.reload()
    person.guided()
    expect(person.button("Show me")).to_have_count(0)
    person.open()
    table.play(2)
    person.open(table.code).use(person.button("Show me"))
    person.shows("Replay")
    # The first version shown is the one after this player's own move.
    own = catalog.replay_to(table.truth(), 2).view(None).to_json()
    assert person(".cheer").count() == bool(own["last_qwirkles"])


def test_messages_stay_text_and_are_sent_once(server, screen):
    table = between(server, server.player("Ann"), server.player("Ben"))
    text = "<img src=x onerror=alert(1)>" + "w" * 100
    table.call("/messages", 1, {"text": text})
    person = screen(phone=True, viewport=SIDEWAYS)
    arrive(person, table.tokens[0]).open(table.code)
    person.use(person.button("Messages: 1 new"))
    expect(person(".thread p")).to_have_text([text])
    person.page.get_by_label("Your message").fill("Hello")
    person.double_tap(person.button("Send"))
    expect(person(".thread p")).to_have_text([text, "Hello"])
    is_accessible(person)
    person.page.reload()
    expect(person("[data-unread='false']")).to_be_visible()
    watcher = screen().open(table.code)
    watcher.shows("you are watching")
    expect(watcher.button("Messages")).to_have_count(0)


def test_a_left_game_is_ended_by_whoever_waits(tmp_path, screen):
    with Server(tmp_path) as server:
        table = between(server, *friends(server)).go_round()
        server.kill()
        age(server, table, 15 * DAY)
        server.start()
        person = arrive(screen(url=f"{server.url}/"), table.tokens[1])
        expect(person.open(table.code).button("End the game")).to_be_visible()
        # The list's way out of a game must not make a loser of the patient one.
        person.open().use(person.button(f"Leave {table.code}"))
        person.use(person.button("Yes, end it"))
        person.shows("Won")
        person.open(table.code).shows("Ann did not move for two weeks.")
        assert table.look()["winners"] == [1]
