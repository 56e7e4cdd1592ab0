"""A store of version 9 learns who hosts, and can then keep receipts."""

import json
import shutil
import uuid

from parlour.storage.database import FILE_NAME
from tests.support.server import FROZEN, Server, Table, database

KNOWN = json.loads((FROZEN / "table-9-hosts.json").read_bytes())


def hosted(server, player):
    names = {code: name for name, code in KNOWN["codes"].items()}
    rows = server.me(KNOWN[player]).json()["tables"]
    return {names[row["code"]] for row in rows if row["host"]}


def test_each_list_says_what_its_player_hosts(tmp_path):
    shutil.copy(FROZEN / "table-9-hosts.db", tmp_path / FILE_NAME)
    with Server(tmp_path) as server:
        assert hosted(server, "ann") == KNOWN["codes"].keys() - {"ben's"}
        assert hosted(server, "ben") == {"ben's"}
        room = Table(server, KNOWN["codes"]["room"])
        request_id = uuid.uuid4().hex
        first = room.join("Cat", request_id=request_id)
        assert room.join("Cat", request_id=request_id) == first


def test_a_damaged_table_does_not_stop_the_upgrade(tmp_path):
    shutil.copy(FROZEN / "table-9-hosts.db", tmp_path / FILE_NAME)
    damage = {
        "room": b"\xff",
        "screen": '{"host_player":[1]}',
        "finished": f'{{"host_player":{10**30}}}',
    }
    with database(tmp_path) as old:
        for name, data in damage.items():
            query = "UPDATE changes SET data = ? WHERE code = ?"
            old.execute(query, [data, KNOWN["codes"][name]])
    with Server(tmp_path) as server:
        assert hosted(server, "ann") == {"claimed", "sheet"}
