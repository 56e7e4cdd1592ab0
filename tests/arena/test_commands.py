"""`parlour arena` and `parlour bot`, from the outside."""

import io
import json
import shlex

import pytest

from parlour import catalog, pairs
from parlour.arena import play_match, protocol
from parlour.arena.protocol import answers, view_line
from parlour.core.errors import BadInput
from tests.support.arena import PARLOUR, PATIENCE, parlour, program
from tests.support.faults import fuzz_protocol

GAME = pairs.new_game(["A", "B"], cards=4, seed=1)
LINE = view_line(GAME.view(0))


def moves(data):
    bot = pairs.bot("hard", seed=1)
    return list(answers(catalog.spec("pairs"), bot, io.BytesIO(data)))


def test_the_json_has_the_promised_fields():
    status, out, errors = parlour(
        *["arena", "pairs", "hard", "easy", "--json", "--games=20", "--jobs=1"]
    )
    result = json.loads(out)
    assert (status, errors, result["games"]) == (0, "", 20)
    assert result["seconds"] > 0
    hard, easy = result["players"]
    assert (hard["name"], easy["name"]) == ("hard", "easy")
    assert hard["win_rate"] + easy["win_rate"] == pytest.approx(1)
    assert hard["mean_score"] + easy["mean_score"] == pytest.approx(12)
    assert hard["interval"][0] <= hard["win_rate"] <= hard["interval"][1]


def test_three_bots_get_a_rating_table_and_forfeits_a_reason(tmp_path):
    bot = program(tmp_path, "sys.exit('[bold]sorry')")
    status, out, _ = parlour(
        *["arena", "pairs", "easy", bot, "expert", "--games=12", "--seed=1"]
    )
    assert status == 0
    assert out.index("Rating") < out.index("expert") < out.index("easy")
    assert "forfeited 8 games" in " ".join(out.split())
    assert "exited with status 1: [bold]sorry" in out


@pytest.mark.parametrize("game", ["pairs", "qwirkle"])
def test_our_own_bot_plays_over_the_protocol(game):
    bot = "cmd:" + shlex.join([*PARLOUR, "bot", game, "medium", "--seed=1"])
    terms = {"games": 6, "seed": 1, "timeout": PATIENCE}
    ours, _ = play_match(game, [bot, "easy"], **terms).players
    assert ours.forfeits == 0
    assert ours.win_rate > 0.5


def test_a_bad_line_ends_the_bot_with_its_number():
    status, out, errors = parlour("bot", "pairs", "easy", given=LINE + b"{\n")
    assert status == 1
    assert GAME.play(out).up is not None
    assert errors.startswith("Line 2: The JSON is broken")


def test_lines_as_other_programs_write_them_read_alike():
    messy = (
        b"\xef\xbb\xbf" + LINE.replace(b"\n", b"\r\n") + b"\n" + LINE.strip()
    )
    assert moves(messy) == moves(LINE) * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"\xff\n", "not text in UTF-8"),
        (b"[]\n", "must be an object"),
        (LINE.replace(b"pairs", b"qwirkle"), "plays pairs, not 'qwirkle'"),
        (view_line(GAME.view(1)), "not this seat's turn"),
        (view_line(GAME.view(None)), "not this seat's turn"),
        (LINE.replace(b"#", b"."), "no move to make"),
    ],
)
def test_a_bad_view_is_refused_with_its_cause(line, cause):
    with pytest.raises(BadInput, match=f"Line 1: .*{cause}"):
        moves(line)


def test_an_endless_line_is_refused():
    with pytest.raises(BadInput, match="at most 16 MB"):
        moves(b" " * (protocol.MAX_VIEW_BYTES + 1))


def test_damaged_lines_give_a_result_or_our_own_error():
    fates = fuzz_protocol.run(1_000, seed=1)
    assert fates.total() == 1_000
    assert len(fates) == 4
    assert min(fates.values()) > 25


NOISY = """\
import atexit, ctypes, os, sys
print("at import")
atexit.register(print, "at exit")
class Noisy:
    def choose(self, view):
        print("in choose")
        sys.__stdout__.write("round the side")
        os.write(1, b"to the descriptor")
        if os.name == "posix":
            ctypes.CDLL(None).puts(b"from C")
        return view.legal_moves()[0]
"""


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_prints_leaves_the_json_whole(jobs, tmp_path):
    path = tmp_path / "noisy.py"
    path.write_text(NOISY)
    flags = ["--json", "--games=2", "--cards=4", f"--jobs={jobs}"]
    status, out, errors = parlour(
        "arena", "pairs", f"py:{path}:Noisy", "hard", *flags
    )
    assert (status, json.loads(out)["players"][0]["forfeits"]) == (0, 0)
    assert "at import" in errors
    assert "in choose" in errors


def test_the_test_s_flags_reach_it_and_its_verdict_is_printed():
    flags = ["--sprt-elo", "-10,100", "--sprt-errors=0.01,0.1", "--jobs=1"]
    status, out, _ = parlour("arena", "pairs", "hard", "1", "--seed=1", *flags)
    assert status == 0
    assert "Passed: hard is less than 10 Elo weaker than 1" in out
    assert "Elo -10 against 100; error rates 1% and 10%" in out
    assert "intervals above do not hold" in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("arena pairs easy hard --sprt-elo=5", "two numbers, as ELO0,ELO1"),
        ("bot pairs easy --network=x", "Pairs use no network"),
        ("bot qwirkle hard --network=missing.npz", "missing.npz"),
    ],
)
def test_a_bad_flag_is_named(arguments, cause):
    status, out, errors = parlour(*arguments.split())
    assert (status, out) == (1, "")
    assert cause in errors
