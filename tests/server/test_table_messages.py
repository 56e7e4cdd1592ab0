"""Short messages at a table."""

import uuid

import pytest

from parlour.services import limits
from tests.support.decks import add_deck, alone_with, share
from tests.support.server import Server, on_disk, receive, until
from tests.support.slow_games import between, id_of


def say(table, who, text, **fields):
    return table.call("/messages", who, {"text": text, **fields})


def said(table, who=0):
    messages = table.call("/messages", who).json()["messages"]
    return [(each["name"], each["text"]) for each in messages]


def test_only_seats_read_write_or_hear_of_messages(server):
    table = server.table(name=None, guests=("A", "B"))
    host, ann, ben = table.tokens
    version = table.look()["version"]
    with table.socket(ben, {"pulse": True}) as socket:
        assert say(table, ann, " <b>Hi</b>\n 👨‍👩‍👧 ").status_code == 204
        until(lambda: receive(socket).get("last_message") == 1)
    assert said(table, ben) == [("A", "<b>Hi</b> 👨‍👩‍👧")]
    assert table.look()["version"] == version
    for who, status in (None, 401), (host, 409), (server.player("C"), 401):
        assert table.call("/messages", who).status_code == status
        assert say(table, who, "Hi").status_code == status
        assert "last_message" not in table.call("/pulse", who).json()


def test_a_message_counts_once_and_only_the_latest_stay(server):
    table, request_id = server.table(), str(uuid.uuid4())
    for who in 0, 0, 1:
        say(table, who, "Hi", request_id=request_id)
    assert said(table) == [("A", "Hi"), ("B", "Hi")]
    texts = [str(n) for n in range(limits.MAX_MESSAGES_KEPT)]
    for text in texts:
        say(table, 0, text)
    assert [text for _, text in said(table)] == texts


@pytest.mark.parametrize(
    "text", ["", " \u200b", "a\x1b[2J", "\ud83d", "a" * 201, 5]
)
def test_what_is_no_short_text_is_refused(server, text):
    assert say(server.table(), 0, text).status_code == 422


def test_a_blocked_players_messages_are_not_shown(server):
    table = between(server, server.player("Ann"), server.player("Ben"))
    ann, ben = table.tokens
    say(table, ben, "Boo")
    server.me(ann, f"/opponents/{id_of(server, ben)}/block", {})
    assert (said(table, ann), said(table, ben)) == ([], [("Ben", "Boo")])


def test_a_reported_table_has_no_messages(server):
    teacher = server.player("T")
    link = share(server, teacher, add_deck(server, teacher))
    table = alone_with(server, link, server.player("P"))
    assert say(table, 0, "Hi").json()["code"] == "no_messages"


def test_messages_outlive_a_restart_but_not_their_writer(tmp_path):
    with Server(tmp_path) as server:
        table = between(server, server.player("Ann"), server.player("Ben"))
        say(table, 0, "Good luck")
        say(table, 1, "My secret plan")
        server.kill()
        server.start()
        assert table.call("/pulse", 0).json()["last_message"] == 2
        server.me(table.tokens[1], "/forget", {})
        assert said(table) == [("Ann", "Good luck")]
        until(lambda: not on_disk(tmp_path, "secret plan"))
