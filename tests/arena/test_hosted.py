"""Python bots in processes of their own, well behaved and not."""

import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from parlour import pairs
from parlour.arena import play_match, programs
from parlour.arena.hosted_bot import HostedBot
from parlour.arena.protocol import Forfeit
from tests.support.arena import (
    PARLOUR,
    PATIENCE,
    assert_all_ended,
    pids,
    python_bot,
    wait_until,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
SLEEP = "time.sleep(3600)"
# One call into C that holds the interpreter's lock, and takes centuries.
GRIND = "re.match('(a+)+$', 'a' * 99 + 'b')"
GAME = pairs.new_game(["A", "B"], seed=1)


def play(bot, **terms):
    terms = {"games": 2, "cards": 8, "seed": 1, "timeout": PATIENCE} | terms
    return play_match("pairs", [bot, "easy"], **terms).players[0]


class Hosted(HostedBot):
    """Has all the time to load, and little for a move."""

    def __init__(self, bot, limit=0.2):
        super().__init__(bot.removeprefix("py:"), limit, 0, PATIENCE)

    close = HostedBot.end


@pytest.mark.parametrize(
    ("fault", "frame"),
    [
        ({"moving": SLEEP}, "in choose"),
        ({"moving": GRIND}, "in choose"),
        ({"making": "while True: pass"}, "in __init__"),
        ({"making": f"signal.signal(15, signal.SIG_IGN); {SLEEP}"}, ""),
    ],
)
def test_a_bot_that_hangs_is_ended_and_shows_where(fault, frame, tmp_path):
    with closing(Hosted(python_bot(tmp_path, **fault), 1)) as bot:
        with pytest.raises(Forfeit, match="not answer within 1 s") as caught:
            bot.choose(GAME.view(0))
        assert_all_ended(tmp_path)
    if sys.platform != "win32":
        assert frame in caught.value.traceback
        assert "host.py" not in caught.value.traceback


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("where", ["at_import", "moving"])
def test_a_bot_that_hangs_forfeits_by_name(where, jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "START_SECONDS", 0.5)
    bots = [f"name=stuck,{python_bot(tmp_path, **{where: GRIND})}", Hasty()]
    terms = {"games": 2, "seed": 1, "timeout": 0.25, "jobs": jobs}
    stuck, other = play_match("pairs", bots, **terms).players
    assert (stuck.name, stuck.forfeits, other.forfeits) == ("stuck", 2, 0)
    assert stuck.reasons[0].startswith("did not answer within")


class Hasty:
    """Plays the first move, and cuts the grace in each worker."""

    def __reduce__(self):
        return _arrive, ()

    def choose(self, view):
        return view.legal_moves()[0]


def _arrive():
    programs.START_SECONDS = 0.5
    return Hasty()


@pytest.mark.parametrize(
    ("where", "jobs", "when"),
    [
        ("at_import", 2, " while loading"),
        ("making", 1, ""),
        ("moving", 1, ""),
        ("moving", 2, ""),
    ],
)
def test_a_bot_that_ends_its_process_forfeits(where, jobs, when, tmp_path):
    player = play(python_bot(tmp_path, **{where: "os._exit(3)"}), jobs=jobs)
    assert (player.forfeits, player.win_rate) == (2, 0)
    assert player.reasons == (f"exited with status 3{when}",)


@posix
def test_a_crash_in_c_shows_where_and_is_logged(tmp_path):
    bot = python_bot(tmp_path, moving="ctypes.string_at(0)")
    (first,) = play(bot, log=tmp_path / "logs").forfeited
    assert first.reason == f"was ended by signal {signal.SIGSEGV}"
    assert "in choose" in first.traceback
    assert "in choose" in Path(first.log).read_text()


@posix
def test_an_exit_is_seen_though_a_child_holds_the_pipes(tmp_path):
    bot = python_bot(tmp_path, moving=f"os._exit(3) if os.fork() else {SLEEP}")
    assert play(bot).reasons == ("exited with status 3",)


def test_a_crash_loses_that_game_alone(tmp_path):
    mark = repr(str(tmp_path / "mark"))
    once = f"os.path.exists({mark}) or os._exit(os.mkdir({mark}) or 1)"
    assert play(python_bot(tmp_path, moving=once), games=6).forfeits == 1


def test_a_process_outlives_exceptions_and_makes_a_bot_a_game(tmp_path):
    bot = python_bot(
        tmp_path, "made = []", "made.append(1)", "raise KeyError(len(made))"
    )
    player = play(bot, games=4, cards=24)
    assert sorted(player.reasons) == [f"raised KeyError: {n}" for n in "1234"]
    assert "in choose" in player.forfeited[0].traceback
    assert_all_ended(tmp_path)


class Picky:
    """Chooses by everything that it is shown, and by its own memory."""

    def __init__(self):
        self.asked = 0

    def choose(self, view):
        self.asked += 1
        moves = view.legal_moves()
        seen = sum(repr(view.to_json()).encode())
        return moves[(seen + self.asked) % len(moves)]


@pytest.mark.parametrize("game", ["pairs", "qwirkle"])
def test_it_plays_just_as_it_does_in_the_caller_s_process(game):
    terms = {"games": 4, "seed": 1, "timeout": PATIENCE}
    hosted, here = (
        play_match(game, [bot, "3"], **terms).players
        for bot in (f"name=Picky,py:{__name__}:Picky", Picky)
    )
    assert hosted == here
    assert hosted[0].forfeits == 0


def test_a_view_of_another_game_goes_to_a_new_bot(tmp_path):
    count = "self.n += 1; return f'{self.n} {len(view.history)}'"
    bot = python_bot(tmp_path, making="self.n = 0", moving=count)
    later, other = GAME.play("flip 0"), GAME.play("flip 1").play("flip 2")
    with closing(Hosted(bot, PATIENCE)) as hosted:
        views = [game.view(0) for game in (GAME, later, other, later)]
        assert [*map(hosted.choose, views)] == ["1 0", "2 1", "1 2", "1 1"]


def test_waiting_for_the_engine_to_compile_is_no_fault(tmp_path):
    notice = "from parlour.qwirkle.engine.warmup import _LOG"
    slow = "_LOG.warning('Compiling'); time.sleep(1.5)"
    with closing(Hosted(python_bot(tmp_path, notice, moving=slow), 1)) as bot:
        assert bot.choose(GAME.view(0)) == "flip 0"


def test_reading_standard_input_takes_no_view(tmp_path):
    bot = python_bot(tmp_path, moving="assert not sys.stdin.read()")
    assert play(bot).forfeits == 0


@posix
@pytest.mark.parametrize(
    ("name", "jobs"), [("SIGINT", 1), ("SIGTERM", 2), ("SIGKILL", 1)]
)
def test_stopping_the_arena_ends_a_hanging_bot(name, jobs, tmp_path):
    mark = tmp_path / "asked"
    bot = python_bot(tmp_path, moving=f"open({str(mark)!r}, 'w'); {SLEEP}")
    command = [*PARLOUR, "arena", "pairs", bot, "easy", f"--jobs={jobs}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as arena:
        try:
            wait_until(mark.exists)
            arena.send_signal(getattr(signal, name))
            out, errors = arena.communicate(timeout=PATIENCE)
        finally:
            arena.kill()
    assert ("Interrupted" in out) == (name != "SIGKILL")
    assert "Traceback" not in errors
    assert len(pids(tmp_path)) > 1
    assert_all_ended(tmp_path)
