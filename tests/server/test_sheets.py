"""Score sheets: only the keeper writes, and nothing written is lost."""

import json
import random
import shutil
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from parlour import qwirkle
from parlour.qwirkle.sheets import sheet_json
from parlour.services import limits
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.server import (
    FROZEN,
    UNLIMITED,
    Server,
    parlour,
    receive,
    until,
)
from tests.support.sheets import Sheet

OPENING = "place R1@0:0 R2@0:1"
HAND = ["G2", "G4", "B1", "B1", "P6", "Y3"]


def refusal(response):
    return response.status_code, response.json()["code"]


def test_a_turn_is_scored_and_an_illegal_one_explained(server):
    sheet = Sheet(server)
    state = sheet.write(OPENING, "place G1@1:0 G2@1:1")
    assert (state["scores"], state["counts"]["bag_size"]) == ([2, 6], 92)
    assert [line["points"] for line in state["turns"][1]["lines"]] == [2, 2, 2]
    wrong = sheet.send("/turns", move="place B5@0:2")
    assert (*refusal(wrong), wrong.json()["cell"]) == (422, "mismatch", [0, 2])
    assert sheet.write("score 5")["counts"] is None


def test_a_preview_offers_only_what_fits_in_the_turn_s_line(server):
    sheet = Sheet(server)
    sheet.write(OPENING)

    def preview(*tiles):
        return sheet.call("/preview", None, {"tiles": tiles}).json()

    assert preview()["spots"]["0:2"] == ["R3", "R4", "R5", "R6"]
    begun = preview("R3@0:2", "R4@0:3")
    assert (begun["points"], [*begun["spots"]]) == (4, ["0:-1", "0:4"])
    assert preview("G3@0:2")["problem"]["cell"] == "0:2"


def test_undo_and_redo_cover_corrections_and_survive_a_kill(tmp_path):
    with Server(tmp_path, *UNLIMITED) as server:
        sheet = Sheet(server)
        right = sheet.write(OPENING, "place R3@0:2")["turns"]
        wrong = sheet.write("place R1@0:0 R3@0:1", index=0)["turns"]
        assert "R3 twice" in wrong[1]["problem"]
        before = sheet.send("/undo").json()
        assert before["turns"] == right
        server.kill()
        server.start()
        assert sheet.look() == before
        assert sheet.send("/redo").json()["turns"] == wrong
        assert refusal(sheet.send("/redo")) == (409, "no_step")


def test_a_change_counts_once_and_never_over_an_unseen_one(server):
    sheet = Sheet(server, mode="points")
    once = {"move": "score 5", "revision": 0, "request_id": "a"}
    for _ in range(2):
        assert sheet.send("/turns", **once).json()["scores"] == [5, 0]
    late = sheet.send("/turns", **once | {"request_id": "b"})
    assert refusal(late) == (409, "stale")
    assert sheet.send("/first", first=1).json()["scores"] == [0, 5]
    assert sheet.call(f"?known={sheet.look()['version']}").json() is None


def test_others_watch_but_neither_write_nor_see_a_hand_until_the_end(server):
    sheet, player = Sheet(server), server.player("Ben")
    sheet.write(OPENING)
    sheet.write("place G2@1:1", hand=HAND)
    sheet.write("replace O5 O6")
    sheet.call("/seats/1/claim", player, {})
    assert sheet.look()["turns"][1]["hand"] == HAND
    for who, status in (None, 401), (player, 403), ("0" * 32, 401):
        for path in "/turns", "/undo", "/redo", "/first":
            answer = sheet.send(path, who, move="pass", first=1)
            assert answer.status_code == status
    for who in None, player:
        # The code is random, so it can hold a tile's letter and digit.
        text = sheet.call("", who).text.replace(sheet.code, "")
        assert not any(tile in text for tile in ("G4", "P6", "O5"))
        assert refusal(sheet.call("/file", who)) == (403, "not_keeper")
        assert refusal(sheet.call("/review", who, {})) == (409, "not_over")
    sheet.write("end")
    assert sheet.look(None)["turns"][1]["hand"] == HAND
    assert sheet.call("/file", None).status_code == 200


def test_it_is_listed_unrated_for_its_keeper_and_those_who_claim(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    sheet = Sheet(server, mode="points", player=ann, seat=0)
    assert sheet.send("/turns", ann, move="score 9 out").json()["seat"] == 0
    assert refusal(sheet.call("/seats/0/claim", ben, {})) == (409, "no_claim")
    assert sheet.call("/seats/1/claim", ben, {}).json()["seat"] == 1
    for seat, player in enumerate([ann, ben]):
        (listed,) = server.me(player).json()["tables"]
        assert (listed["seat"], listed["scores"]) == (seat, [15, 0])
        assert (listed["sheet"], listed["counts"]) == (True, False)
        records = server.me(player, "/records").json()["games"]
        assert not any(record["played"] for record in records)
    assert refusal(sheet.call("/seats/0/free", ben, {})) == (403, "not_keeper")
    sheet.call("/seats/1/free", ann, {})
    assert server.me(ben).json()["tables"] == []
    sheet.send("/undo")
    assert server.me(ann, "/forget", {}).status_code == 204


def test_a_sheet_is_no_table_and_a_table_no_sheet(server):
    sheet, table = Sheet(server), server.table()
    assert server.http.get(f"/api/tables/{sheet.code}").status_code == 404
    assert server.http.get(f"/api/sheets/{table.code}").status_code == 404


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive(socket)
    return closed.value.rcvd.code


def test_each_watcher_is_sent_each_version_as_they_may_see_it(server):
    sheet, ben = Sheet(server), server.player("Ben")
    sheet.write(OPENING)
    with sheet.socket(...) as keepers, sheet.socket(ben) as bens:
        assert receive(keepers) == sheet.look()
        assert receive(bens) == sheet.look(ben)
        written = sheet.write("place G2@1:1", hand=HAND)
        assert receive(keepers) == written
        assert written["turns"][1]["hand"] == HAND
        assert receive(bens)["turns"][1]["hand"] == []
        sheet.call("/seats/1/claim", ben, {})
        assert receive(bens)["seat"] == 1
        pulse = sheet.call("/pulse", None).json()
        assert pulse == {"version": 4, "connected": [1]}
    assert closing_code(sheet.socket("0" * 32)) == 4401


def test_watchers_are_told_at_once_of_a_forgotten_player(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    sheet = Sheet(server, player=ann)
    sheet.call("/seats/1/claim", ben, {})
    with sheet.socket() as socket:
        assert receive(socket)["names"] == ["Ann", "Ben"]
        server.me(ben, "/forget", {})
        assert receive(socket)["names"] == ["Ann", "Former player"]
        server.me(ann, "/forget", {})
        assert closing_code(socket) == 4404


def test_a_request_from_before_an_upgrade_still_counts_once(tmp_path):
    shutil.copy(FROZEN / "table-8-journals.db", tmp_path / FILE_NAME)
    frozen = json.loads((FROZEN / "table-8-journals.json").read_bytes())
    path, state = next(iter(frozen["answers"].items()))
    again = {"move": "score 7", "revision": 2, "request_id": "third"}
    bearer = {"Authorization": f"Bearer {frozen['token']}"}
    with Server(tmp_path) as server:
        answer = server.http.post(f"{path}/turns", json=again, headers=bearer)
    # The state has gained these fields since that answer was frozen.
    for counts in (state["counts"], *(t["before"] for t in state["turns"])):
        if counts:
            is_opening = counts is state["turns"][0]["before"]
            counts.update(replace_limit=0 if is_opening else 6, can_pass=False)
    state.update(bonus=6, qwirkle_points=12, copies=3)
    answer = answer.json()
    assert (len(answer.pop("undos")), len(answer.pop("redos"))) == (2, 1)
    assert answer == state | {"next": None}


def test_advice_is_the_expert_s_own_for_that_view(server):
    sheet = Sheet(server)
    sheet.write(OPENING)
    choices = sheet.call("/advice", None, {"hand": HAND}).json()["choices"]
    same = qwirkle.ScoreSheet(["A", "B"]).play(OPENING).holding(HAND)
    expert = qwirkle.bot("expert", seed=0)
    assert choices[0]["move"] == str(expert.choose(same.view(1)))
    short = sheet.call("/advice", None, {"hand": HAND[1:]})
    assert "holds 6 tiles, not 5" in short.json()["error"]


def test_a_saved_sheet_opens_again_and_is_reviewed(server):
    content = (FROZEN / "sheet-1.json").read_bytes()
    sheet = Sheet(server)
    ticket = server.http.post("/api/sheets/file", content=content).json()
    sheet.code, sheet.token = ticket["code"], ticket["token"]
    assert sheet.call("/file").json() == json.loads(content)
    path = f"/api/reviews/{sheet.call('/review', None, {}).json()['id']}"
    uploaded = server.http.post("/api/reviews", content=content).json()
    assert path.endswith(uploaded["id"])
    turns = until(lambda: server.http.get(path).json()["review"])["report"][
        "turns"
    ]
    assert [t["number"] for t in turns if t["verdict"] != "unjudged"] == [2]

    def attempt(turn, move):
        return server.http.post(
            f"{path}/turns/{turn}/try", json={"moves": [move]}
        )

    assert attempt(2, turns[1]["best"][0]["move"]).json()["finding"]
    assert attempt(3, "place R3@0:2").status_code == 422
    assert sheet.send("/undo").json()["status"] == "playing"


@pytest.mark.parametrize(
    "name", ["record-1-qwirkle.json", "line.save", "scores-1.sqlite3"]
)
def test_another_file_is_no_sheet(server, name):
    content = (FROZEN / name).read_bytes()
    answer = server.http.post("/api/sheets/file", content=content)
    assert answer.status_code == 422


def test_a_sheet_has_a_limit_of_turns(server):
    data = json.loads((FROZEN / "sheet-1.json").read_bytes())
    data["moves"] = [{"move": "score 1"}] * (limits.MAX_SHEET_TURNS + 1)
    answer = server.http.post("/api/sheets/file", json=data)
    assert "limit on a sheet is 300 turns" in answer.json()["error"]


def test_sheets_share_the_tables_limit_and_are_pruned_alike(tmp_path):
    with Server(tmp_path, *UNLIMITED, "--max-tables=1") as server:
        sheet = Sheet(server)
        sheet.write("score 1 out")
        again = server.http.post("/api/sheets", json={"names": ["A", "B"]})
        assert (
            refusal(again)
            == refusal(server.create())
            == (429, "too_many_tables")
        )
        parlour("prune", "--days=0", "--data-dir", tmp_path, check=True)
        until(lambda: sheet.call().status_code == 404)
        assert Sheet(server).look()["status"] == "waiting"


def test_any_run_of_edits_is_refused_or_rebuilt_alike_from_the_store(server):
    chance, sheet, accepted = (
        random.Random(1),
        Sheet(server, ["A", "B", "C"]),
        0,
    )
    junk = ["", "pass", "end", "replace 2", "score 3", "place R1@0:0 R1@9:9"]
    for _ in range(150):
        turns = len(sheet.look()["turns"])
        index = chance.choice([None, None, None, chance.randint(0, turns)])
        found = sheet.call(
            "/preview", body={"tiles": [], "index": index}
        ).json()
        cell, tiles = chance.choice(
            [*found.get("spots", {}).items()] or [(0, "x")]
        )
        move = chance.choice(
            [f"place {chance.choice(tiles)}@{cell}"] * 30 + junk
        )
        hand = chance.choice([None, None, [*tiles, *HAND][:6]])
        path = chance.choice(
            ["/turns"] * 6 + ["/undo", "/undo", "/redo", "/first"]
        )
        fields = {
            "/turns": {"move": move, "index": index, "hand": hand},
            "/first": {"first": turns % 4},
        }
        answer = sheet.send(path, **fields.get(path, {}))
        assert answer.status_code in (200, 409, 422)
        accepted += answer.status_code == 200
    assert accepted > 50
    with closing(Store(server.folder)) as store:
        rebuilt, _ = SheetJournal.replay(store.journal(sheet.code))
    assert sheet_json.to_json(rebuilt.sheet) == sheet.call("/file").json()
    assert (
        sheet_json.from_json(sheet.call("/file").json()).game == rebuilt.sheet
    )


def test_turns_are_added_and_removed_and_names_corrected(tmp_path):
    with Server(tmp_path, *UNLIMITED) as server:
        sheet = Sheet(server, mode="points")
        sheet.write("score 1", "score 1", "score 2", "score 8")
        assert sheet.send("/remove", index=1).json()["scores"] == [9, 2]
        added = sheet.write("score 4", index=2, insert=True)
        assert added["scores"] == [5, 10]
        for names in (["A"], ["A", " "]):
            assert sheet.send("/names", names=names).status_code == 422
        assert sheet.send("/remove", index=4).status_code == 422
        renamed = sheet.send("/names", names=["Mum", "Dad"]).json()
        assert renamed["names"] == ["Mum", "Dad"]
        server.kill()
        server.start()
        assert sheet.look() == renamed
        undone = [sheet.send("/undo").json() for _ in range(3)]
        assert [each["scores"] for each in undone] == [[5, 10], [9, 2], [3, 9]]
        assert undone[0]["names"] == ["Ann", "Ben"]


def test_a_bad_line_is_blamed_on_the_tile_that_was_entered_last(server):
    sheet = Sheet(server)
    for tiles in (["R1@0:0", "G4@0:1"], ["G4@0:1", "R1@0:0"]):
        problem = sheet.call("/preview", None, {"tiles": tiles}).json()[
            "problem"
        ]
        assert problem["cell"] == tiles[-1][3:]


def test_a_turn_that_stands_leaves_the_later_ones_as_they_were(server):
    sheet = Sheet(server)
    sheet.write(OPENING, "place R3@0:2", "place R4@0:3", "end")
    state = sheet.write("score 5", index=0)
    assert [turn["problem"] for turn in state["turns"]] == [None] * 4
    assert (state["scores"], state["status"]) == ([9, 3], "over")
    out = sheet.write("score 4 out", index=2)
    assert (len(out["turns"]), out["ending"]) == (3, "went_out")


def test_the_keeper_is_told_where_undos_and_redos_lead(server):
    def on_paper(state, step=None):
        turns = [(turn["move"], turn["points"]) for turn in state["turns"]]
        if step is None:
            return state["names"], state["first"], turns
        added = [(turn["move"], turn["points"]) for turn in step["added"]]
        return step["names"], step["first"], turns[: step["kept"]] + added

    sheet = Sheet(server)
    sheet.write(OPENING, "place R3@0:2", "replace O5 O6")
    sheet.write("place R4@0:-1 R1@0:0 R2@0:1", index=0)
    sheet.send("/remove", index=2)
    sheet.send("/names", names=["Mum", "Dad"])
    sheet.send("/first", first=1)
    assert sheet.look(None)["undos"] == []
    for way in "undo", "redo":
        state = sheet.look()
        assert len(state[f"{way}s"]) == 7
        for step in state[f"{way}s"]:
            assert on_paper(sheet.send(f"/{way}").json()) == on_paper(
                state, step
            )


def test_the_next_sheet_is_opened_once_with_the_same_people(tmp_path):
    with Server(tmp_path, *UNLIMITED) as server:
        ann, ben = server.player("Ann"), server.player("Ben")
        sheet = Sheet(server, mode="points", player=ann, seat=0)
        sheet.call("/seats/1/claim", ben, {})
        assert refusal(sheet.call("/next", ann, {})) == (409, "not_over")
        sheet.write("score 3 out")
        assert refusal(sheet.call("/next", ben, {})) == (403, "not_keeper")
        code = sheet.call("/next", ann, {}).json()["code"]
        server.kill()
        server.start()
        assert sheet.call("/next", ann, {}).json()["code"] == code
        assert sheet.look(None)["next"] == code
        sheet.code = code
        state = sheet.write("score 4")
        assert (state["mode"], state["scores"]) == ("points", [0, 4])
        assert sheet.look(ben)["seat"] == 1
        assert len(server.me(ben).json()["tables"]) == 2
        server.me(ben, "/forget", {})
        assert sheet.look(ann)["names"] == ["Ann", "Former player"]
