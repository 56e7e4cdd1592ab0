"""No one address can use up the room that all share."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import Server, database, parlour, receive


def open_from(server, address):
    return server.http.post(
        "/api/tables",
        json={"game": "pairs", "name": "A", "seats": ["human"] * 2},
        headers={"X-Forwarded-For": address},
    )


@pytest.mark.long
def test_an_address_holds_its_share_of_tables_through_a_restart(tmp_path):
    flags = ["--max-tables", "8", "--public-url", "http://example.org"]
    with Server(tmp_path, *flags) as server:
        assert [server.create().status_code for _ in range(2)] == [200, 200]
        server.kill()
        server.start()
        refused = server.create()
        assert refused.status_code == 429
        assert refused.json()["code"] == "too_many_tables"
        assert "--max-share" in refused.json()["error"]
        assert open_from(server, "192.0.2.1").is_success
        # One household has many IPv6 addresses.
        opened = [open_from(server, f"2001:db8::{n}") for n in range(3)]
        assert [answer.status_code for answer in opened] == [200, 200, 429]
    with Server(tmp_path, *flags, "--max-share", "50") as server:
        statuses = [server.create().status_code for _ in range(3)]
        assert statuses == [200, 200, 429]


def test_abandoned_rooms_are_pruned_alone_which_frees_the_share(tmp_path):
    def prune(*flags):
        return parlour("prune", *flags, "--data-dir", tmp_path).stdout

    with Server(tmp_path, "--max-tables", "12") as server:
        room, fresh = server.table(guests=[]), server.table(guests=[])
        playing = server.table()
        with database(tmp_path) as store:
            store.execute("UPDATE changes SET at=0 WHERE code!=?", [fresh.code])
        assert "with --waiting" in server.create().json()["error"]
        assert "for 14 days" in prune("--waiting", "--uploads", "--dry-run")
        assert prune("--waiting", "--dry-run") == (
            "Would remove 1 waiting room not used for 14 days, and keep 2.\n"
        )
        assert server.create().status_code == 429
        assert prune("--waiting") == (
            "Removed 1 waiting room not used for 14 days; kept 2.\n"
        )
        assert "With --days 0 it would remove 1 " in prune("--waiting")
        assert server.create().is_success
        assert room.call("/seats", body={"name": "B"}).status_code == 404
        assert playing.move(0, "flip 0").is_success


def test_whoever_waits_in_a_pruned_room_is_told(tmp_path):
    with Server(tmp_path) as server:
        room = server.table(guests=[])
        with room.socket(0) as socket:
            receive(socket)
            parlour("prune", "--waiting", "--days=0", "--data-dir", tmp_path)
            with pytest.raises(ConnectionClosed, match="4404"):
                receive(socket)
        assert room.call().status_code == 404
