"""Classes on the server: pupils, their codes, and what is deleted with them."""

import uuid

import pytest

from parlour.services import tokens
from tests.support.classes import Class, finish, play, sign_in, start
from tests.support.decks import WORDS, add_deck, as_player
from tests.support.server import Server, on_disk, parlour, until


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


def test_a_pasted_list_makes_one_pupil_for_each_name(server, teacher):
    taught = Class(server, teacher, [" Ann ", "", "ann", "Zoë  B", "\t"])
    assert list(taught.pupils()) == ["Ann", "ann 2", "Zoë B"]
    taught.call("/pupils", {"names": ["Ann", "李"]})
    assert list(taught.pupils())[3:] == ["Ann 3", "李"]
    listed = as_player(server, teacher, "classes").json()["classes"]
    assert listed == [{"id": taught.id, "title": "5B", "pupils": 5}]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"names": ["Ann", "Bartholomew " * 3]}, "The name 'Bartholomew"),
        ({"names": ["", " "]}, "at least one"),
        ({"names": [f"Pupil {n}" for n in range(201)]}, "200 pupils"),
        ({"title": " "}, "title is empty"),
    ],
)
def test_a_bad_class_is_refused_with_its_cause(server, teacher, body, words):
    body = {"title": "5B", "names": ["Ann"]} | body
    answer = as_player(server, teacher, "classes", body)
    assert (answer.status_code, words in answer.json()["error"]) == (422, True)
    assert as_player(server, teacher, "classes").json()["classes"] == []


def test_a_request_sent_twice_makes_its_pupils_once(server, teacher):
    body = {"title": "5B", "names": ["Ann"], "request_id": uuid.uuid4().hex}
    one, again = (as_player(server, teacher, "classes", body) for _ in "12")
    assert one.json() == again.json()
    path = f"classes/{one.json()['id']}"
    more = {"names": ["Ben"], "request_id": uuid.uuid4().hex}
    for _ in "12":
        assert as_player(server, teacher, f"{path}/pupils", more).is_success
    pupils = as_player(server, teacher, path).json()["pupils"]
    assert [pupil["name"] for pupil in pupils] == ["Ann", "Ben"]


def test_a_code_gives_the_same_pupil_however_it_is_typed(server, teacher):
    taught = Class(server, teacher)
    code = taught.cards()["Ann"]["code"]
    typed = f" {code[:3]}-{code[3:6]} {code[6:]}".lower().replace("0", "o")
    ann = sign_in(server, code).json()
    assert ann == sign_in(server, typed).json()
    assert (ann["name"], ann["class_id"]) == ("Ann", taught.id)
    seen = as_player(server, ann["token"], "pupil")
    assert seen.json() == {"title": "5B", "name": "Ann", "assignments": []}


def test_any_one_slip_in_a_code_is_noticed():
    code = tokens.new_pupil_code()
    slips = {
        code[:place] + wrong + code[place + 1 :]
        for place in range(len(code))
        for wrong in ["", "é", "00", *"0123456789ABCDEFGHJKMNPQRSTUVWXYZ"]
    }
    assert [slip for slip in slips if tokens.is_pupil_code(slip)] == [code]


def test_slips_lock_nobody_out_but_guesses_do(tmp_path):
    with Server(tmp_path, "--max-misses=1") as server:
        code = Class(server, server.player("Teacher")).cards()["Ann"]["code"]
        slip = code[:-1] + ("1" if code[-1] == "2" else "2")
        assert {sign_in(server, slip).status_code for _ in range(20)} == {422}
        assert sign_in(server, code).status_code == 200
        guesses = (sign_in(server, tokens.new_pupil_code()) for _ in range(20))
        assert {each.status_code for each in guesses} == {404, 429}
        assert sign_in(server, code).status_code == 429


def test_a_class_is_its_teacher_s_alone(server, teacher):
    taught, colleague = Class(server, teacher), server.player("Colleague")
    work, ann = taught.set("sums"), taught.cards()["Ann"]["id"]
    calls = {
        **dict.fromkeys(["", "/cards", "/link", "/results.csv", "/missed"]),
        "/title": {"title": "Mine"},
        "/delete": {},
        "/pupils": {"names": ["Eve"]},
        f"/pupils/{ann}/name": {"name": "Eve"},
        f"/pupils/{ann}/reissue": {},
        f"/pupils/{ann}/remove": {},
        "/assignments": {"deck": "sums"},
        f"/assignments/{work}": {"open": False},
        f"/assignments/{work}/delete": {},
    }
    callers = {None: 401, colleague: 404, taught.tokens()["Ben"]: 404}
    for caller, status in callers.items():
        for path, body in calls.items():
            answer = as_player(
                server, caller, f"classes/{taught.id}{path}", body
            )
            assert answer.status_code == status, path
    other = Class(server, colleague)
    for path, body in calls.items():
        if work in path or f"/{ann}/" in path:
            assert other.call(path, body).status_code == 404, path
    assert play(server, other.tokens()["Ann"], work).status_code == 404
    assert play(server, colleague, work).json()["code"] == "not_pupil"


def test_a_pupil_cannot_become_another_or_wipe_their_results(server, teacher):
    ann = Class(server, teacher).tokens()["Ann"]
    calls = {
        "me/name": {"name": "Ben"},
        "me/forget": {},
        "me/link": None,
        "classes": {"title": "Mine", "names": ["Eve"]},
        "decks": {"title": "Mine", "pairs": WORDS},
    }
    for path, body in calls.items():
        assert as_player(server, ann, path, body).json()["code"] == "is_pupil"
    kept = as_player(
        server, None, "device/remember", {"tokens": [ann, teacher]}
    )
    server.http.cookies.clear()
    assert len(kept.json()["players"]) == 2
    assert ann not in kept.headers["set-cookie"]


def test_a_new_name_and_a_new_code_keep_a_pupil_s_games(server, teacher):
    taught = Class(server, teacher)
    work, old = taught.set("letters", cards=4), taught.cards()["Ann"]
    token = taught.tokens()["Ann"]
    finish(start(server, token, work))
    unfinished = start(server, token, work)
    path = f"/pupils/{old['id']}"
    assert "already" in taught.call(f"{path}/name", {"name": "BEN"}).text
    taught.call(f"{path}/name", {"name": "Annie"})
    taught.call(f"{path}/reissue", {})
    assert sign_in(server, old["code"]).status_code == 404
    assert server.me(token).status_code == 401
    assert unfinished.call("", 0).status_code == 401
    resumed = start(server, taught.tokens()["Annie"], work)
    assert resumed.code == unfinished.code
    finish(resumed)
    assert taught.pupils()["Annie"]["progress"][work]["games"] == 2


@pytest.mark.parametrize("how", ["pupil", "class", "teacher"])
def test_what_is_deleted_leaves_nothing_of_a_pupil(tmp_path, how):
    with Server(tmp_path) as server:
        teacher = server.player("Teacher")
        taught = Class(server, teacher, ["Zebedee", "Quentin"], "Otters")
        work = taught.set(add_deck(server, teacher))
        card, token = taught.cards()["Zebedee"], taught.tokens()["Zebedee"]
        finish(start(server, token, work), missing=1)
        table = start(server, token, work)
        table.move(0, "flip 0")
        gone = ["Zebedee", card["code"]]
        assert on_disk(tmp_path, *gone) == gone
        if how == "pupil":
            assert taught.call(f"/pupils/{card['id']}/remove", {}).is_success
            assert list(taught.pupils()) == ["Quentin"]
            assert taught.call("/missed").json()["missed"] == []
        else:
            path = (
                f"classes/{taught.id}/delete" if how == "class" else "me/forget"
            )
            assert as_player(server, teacher, path, {}).is_success
            gone += ["Quentin", "Otters"]
        assert server.me(token).status_code == 401
        assert table.call("").status_code == 404
        until(lambda: not on_disk(tmp_path, *gone))


def test_pupils_have_their_own_share_and_are_never_pruned(tmp_path):
    with Server(tmp_path, "--max-players=8") as server:
        teacher = server.player("Teacher")
        taught = Class(server, teacher, [f"Pupil {n}" for n in range(9)])
        refused = taught.call("/pupils", {"names": ["Ten", "Eleven"]})
        assert refused.json()["code"] == "too_many_pupils"
        assert taught.call("/pupils", {"names": ["Ten"]}).is_success
        visitor = server.player("Visitor")
        parlour("prune", "--players", "--days=0", "--data-dir", tmp_path)
        assert server.me(visitor).status_code == 401
        assert len(taught.tokens()) == 10
        listed = parlour("players", "--data-dir", tmp_path).stdout
        assert ("Teacher" in listed, "Pupil" in listed) == (True, False)
