"""A deck's link, its results and its games from a store of version 10."""

import json
import shutil

from parlour.storage.database import FILE_NAME
from tests.support.decks import alone_with, as_player
from tests.support.server import FROZEN, Server, Table

KNOWN = json.loads((FROZEN / "table-10-link.json").read_bytes())


def test_a_link_its_results_and_its_games_carry_on(tmp_path):
    shutil.copy(FROZEN / "table-10-link.db", tmp_path / FILE_NAME)
    with Server(tmp_path) as server:
        path = f"decks/{KNOWN['deck']}/results"
        old = as_player(server, KNOWN["teacher"], path).json()
        assert old == KNOWN["results"]
        unfinished = Table(server, KNOWN["taken_back"], [KNOWN["ben"]])
        assert unfinished.look(0)["take_backs"] == 1
        unfinished.play()
        alone_with(server, KNOWN["link"], KNOWN["ann"]).play()
        new = as_player(server, KNOWN["teacher"], path).json()["finishers"]
        assert {f["name"]: f["games"] for f in new} == {"Ann": 8, "Ben": 2}
        for code in KNOWN["anns_tables"]:
            assert Table(server, code, []).call("/record").is_success
