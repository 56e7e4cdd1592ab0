"""The seats and choices that a released page stored are converted once."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import link, table_for

pytestmark = pytest.mark.not_on_site("No earlier release had a site.")
STORE = """values => {
  for (const [name, value] of Object.entries(values))
    localStorage[`parlour.1.${name}/`] = JSON.stringify(value);
}"""
ONE_TILE = {"game": "qwirkle", "rules": "base"}


def upgraded(screen, server, players, **values):
    """Return a phone that holds `values` as a released page stored them."""
    known = [{"token": p, "name": server.me(p).json()["name"]} for p in players]
    phone = screen(phone=True).open()
    phone.shows("Play the computer")
    phone.page.evaluate(STORE, {"players": known, **values})
    phone.page.reload()
    phone.shows("Play the computer")
    left = phone.page.evaluate("Object.keys(localStorage)")
    assert not {f"parlour.1.{name}/" for name in values} & set(left)
    return phone


def test_a_seat_with_no_player_is_listed_and_asks_whose_it_is(server, screen):
    table = server.table()
    held = {"tickets": [{"token": table.tokens[0], "name": "A", "host": True}]}
    phone = upgraded(screen, server, [], tables={table.code: held})
    phone.use(link(phone, re.compile("With B.*Whose seat")))
    phone.use(phone.button("Take the seat"))
    phone.has_turn()


def test_a_finished_game_stays_with_the_player_of_its_name(server, screen):
    table = server.table(options={"cards": 2})
    table.play()
    held = {"tickets": [{"token": table.tokens[1], "name": "B"}], "over": True}
    tables = {table.code: held}
    phone = upgraded(screen, server, [server.player("B")], tables=tables)
    phone.use(link(phone, re.compile("With A.*Lost")))
    expect(phone.button("Rematch")).to_be_visible()


def test_people_who_passed_a_phone_round_still_do(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = table_for(server, ann, ben, **ONE_TILE)
    tickets = [{"token": ann, "name": "Ann"}, {"token": ben, "name": "Ben"}]
    tables = {table.code: {"tickets": tickets}}
    phone = upgraded(screen, server, [ben, ann], tables=tables)
    phone.open(table.code).shows("Pass to Ann")


def test_a_tv_stays_a_tv(server, screen):
    ann = server.player("Ann")
    table = server.table(guests=[], name=None, player=ann, **ONE_TILE)
    table.join(None, player=ann)
    table.join("Ben")
    host = {"token": table.tokens[0], "name": None, "host": True}
    tv = upgraded(
        screen, server, [ann], tables={table.code: {"tickets": [host]}}
    )
    expect(tv.open(table.code)(".play.watching")).to_be_visible()


def test_each_player_keeps_their_level_and_a_hidden_game(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = table_for(server, ann, ben)
    phone = upgraded(
        screen,
        server,
        [ann, ben],
        levels={f"pairs {ann}": "9", f"pairs {ben}": "2"},
        tables={table.code: {"tickets": [{"token": ann, "name": "Ann"}]}},
        hidden=[table.code],
    )
    level = phone.page.get_by_label("level at Pairs")
    expect(level).to_have_value("9")
    expect(phone.button(f"Leave {table.code}")).to_be_visible()
    phone.open("players").use(phone.button("Play as Ben"))
    expect(level).to_have_value("2")
