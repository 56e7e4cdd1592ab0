"""The console gets the engine ready, and a damaged cache ends no game."""

import time

import pytest

from parlour.console.session import Session
from parlour.qwirkle.bots import preparation
from parlour.qwirkle.engine.jit.cache import Use
from tests.support.cache import DAMAGE, full_copy, small_file
from tests.support.console import PATIENCE, ending, run, spawn


def test_a_cut_cache_file_is_rebuilt_and_play_goes_on(tmp_path):
    cache = full_copy(tmp_path)
    DAMAGE["cut"](small_file(cache))
    typed = "\n".join([*ending(hands=("R2,B6", "R4")), "place R2 at A1", ""])
    env = {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = spawn("qwirkle --bot expert", typed.encode(), env)
    assert b"B placed R4" in done.stdout
    assert b"Compiling the Qwirkle engine" in done.stderr
    assert cache.holds(Use.EXPERT)


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("qwirkle --bot easy --bot easy --players 2", ["1"]),
        ("pairs --bot easy", ["8", "1", "1", "Ann", "1 1 2 1", "1 2 2 2"]),
    ],
)
def test_no_other_eoferror_passes_for_the_end_of_input(
    command, typed, monkeypatch
):
    def fail(session):
        raise EOFError("Ran out of input")

    monkeypatch.setattr(Session, "computer_move", fail)
    with pytest.raises(EOFError, match="Ran out of input"):
        run(command, typed)


def test_a_piped_game_starts_no_background_process(monkeypatch):
    monkeypatch.delattr(preparation, "prepare_in_background")
    assert run("qwirkle --hints --review --bot medium", ["4"]).status == 0


def test_the_engine_gets_ready_in_silence_though_the_player_quits(
    terminal, tmp_path
):
    cache = full_copy(tmp_path)
    (cache.folder / "hard.nbi").unlink()
    shown = terminal("qwirkle", NUMBA_CACHE_DIR=str(tmp_path))
    shown.see("4. Quit")
    shown.press("\x03")
    shown.finish()
    deadline = time.monotonic() + PATIENCE
    while not cache.holds(Use.HARD):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert b"engine" not in shown.raw
