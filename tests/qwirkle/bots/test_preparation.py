"""The engine's cache is checked, repaired, and compiled by one at a time."""

import gc
import os
import subprocess
import sys
import time

import filelock
import pytest
from llvmlite import binding as llvm

from parlour.cli.prepare import prepare
from parlour.core.spec import LEVELS
from parlour.qwirkle.bots import preparation
from parlour.qwirkle.engine import warmup
from parlour.qwirkle.engine.jit.cache import Cache, Use, engine_cache
from tests.support.cache import DAMAGE, full_copy, small_file
from tests.support.console import PARLOUR, PATIENCE

DAY = 24 * 60 * 60
EACH_DAMAGE = pytest.mark.parametrize("damage", DAMAGE)
USE_EVERYTHING = """
from numba.core import event
from parlour import qwirkle, review
with event.install_recorder("numba:compile") as compiles:
    game = qwirkle.new_game(["A", "B"], seed=1)
    while not game.is_over:
        bot = qwirkle.bot(["hard", "expert"][game.turn], seed=1, rollouts=20)
        game = game.play(bot.choose(game.view(game.turn)))
        if len(game.history) == 3:
            review.review(game)
assert not compiles.buffer
"""


def use_cache(cache, monkeypatch):
    monkeypatch.setattr(
        "parlour.qwirkle.engine.jit.cache.engine_cache", lambda: cache
    )
    monkeypatch.setattr(warmup, "engine_cache", lambda: cache)
    return cache


@pytest.fixture
def cache(tmp_path, monkeypatch):
    copy = full_copy(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return use_cache(copy, monkeypatch)


def python(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done


def test_only_hard_and_expert_need_the_engine():
    levels = filter(preparation.needs_engine, [*LEVELS, "greedy"])
    assert list(levels) == ["hard", "expert"]


def test_asking_imports_neither_numba_nor_numpy(cache):
    code = """
import sys
from parlour.qwirkle.bots import preparation
assert preparation.needs_engine("hard") and preparation.is_ready()
assert not {"numba", "numpy"} & set(sys.modules)
"""
    assert python("-c", code).stderr == ""


def test_a_ready_cache_leaves_nothing_to_compile(cache):
    # Only what the indexes list may count.
    indexes = [cache.load(f"{use}.nbi") for use in (Use.EXPERT, Use.HARD)]
    listed = b"\n".join(indexes).decode().split()
    for path in cache.folder.glob("*.nbc"):
        if path.name not in listed:
            path.unlink()
    assert python("-c", USE_EVERYTHING).stderr == ""


@EACH_DAMAGE
@pytest.mark.parametrize("name", ["expert.nbi", "hard.nbi", "simulate-*"])
def test_a_damaged_cache_is_not_ready(cache, damage, name):
    assert preparation.is_ready()
    DAMAGE[damage](next(cache.folder.glob(name)))
    assert not preparation.is_ready()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("get_process_triple", "riscv64-unknown-linux-gnu"),
        ("get_host_cpu_name", "pentium"),
        ("get_host_cpu_features", llvm.FeatureMap(mmx=True)),
    ],
)
def test_another_processor_compiles_with_the_usual_notice(
    cache, monkeypatch, caplog, question, answer
):
    assert engine_cache.__wrapped__().holds(Use.EXPERT)
    monkeypatch.setattr(llvm, question, lambda: answer)
    use_cache(engine_cache.__wrapped__(), monkeypatch)
    monkeypatch.setattr(warmup, "_load", lambda use: None)
    assert not preparation.is_ready()
    preparation.prepare()
    assert "Compiling the Qwirkle engine" in caplog.text


@pytest.mark.parametrize("setting", ["CPU_NAME", "CPU_FEATURES", "ENABLE_AVX"])
def test_code_is_not_ready_for_a_processor_that_a_setting_chooses(
    cache, monkeypatch, setting
):
    monkeypatch.setenv(f"NUMBA_{setting}", "0")
    assert not engine_cache.__wrapped__().holds(Use.EXPERT)


def test_one_file_cannot_pass_for_another(cache):
    next(cache.folder.glob("rank-*")).replace(small_file(cache))
    assert cache.load(small_file(cache).name) is None


def test_preparing_repairs_code_and_index_and_says_so_once(cache):
    DAMAGE["scrambled"](small_file(cache))
    DAMAGE["cut"](cache.folder / "hard.nbi")
    (notice,) = python("-m", preparation.__name__).stderr.splitlines()
    assert notice.startswith("Compiling the Qwirkle engine")
    assert preparation.is_ready()
    assert python("-m", preparation.__name__).stderr == ""


def test_training_and_its_reports_wait_for_one_compile(cache, tmp_path):
    for index in cache.folder.glob("*.nbi"):
        index.unlink()
    done = python(*PARLOUR[1:], "train", tmp_path, "--games=1", "--jobs=1")
    assert done.stderr.count("Compiling") == 1


@EACH_DAMAGE
def test_a_running_process_restores_the_code_that_it_has(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.save("one.nbc", b"machine code")
    DAMAGE[damage](tmp_path / "one.nbc")
    cache.write_index(Use.HARD)
    assert cache.holds(Use.HARD)
    assert Cache(tmp_path).load("one.nbc") == b"machine code"


def test_a_second_process_waits_for_the_first_and_says_why(cache):
    path = small_file(cache)
    code = path.read_bytes()
    path.unlink()
    command = [sys.executable, "-m", preparation.__name__]
    with filelock.FileLock(cache.folder / "compiling.lock"):
        second = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        try:
            assert second.stderr.readline().startswith("Waiting for the")
            with pytest.raises(subprocess.TimeoutExpired):
                second.wait(0.5)
            assert not path.exists()
            # It needs only the result, and not the lock.
            path.write_bytes(code)
            assert second.wait(PATIENCE) == 0
        finally:
            second.kill()
            second.communicate()


def test_with_no_writable_folder_this_process_compiles(
    tmp_path, monkeypatch, caplog
):
    (tmp_path / "file").touch()
    use_cache(Cache(tmp_path / "file" / "engine"), monkeypatch)
    loaded = []
    monkeypatch.setattr(warmup, "_load", loaded.append)
    monkeypatch.delattr(subprocess, "Popen")
    preparation.prepare_in_background()
    preparation.prepare()
    assert loaded == [Use.EXPERT, Use.HARD]
    assert "no cache folder is writable" in caplog.text
    assert not preparation.is_ready()


def test_the_command_fills_the_cache_or_says_that_it_cannot(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(warmup, "_load", lambda use: None)
    use_cache(Cache(tmp_path / "engine"), monkeypatch)
    prepare()
    assert preparation.is_ready()
    assert capsys.readouterr().out == "The Qwirkle engine is ready.\n"
    (tmp_path / "file").touch()
    use_cache(Cache(tmp_path / "file" / "engine"), monkeypatch)
    with pytest.raises(OSError, match="Set NUMBA_CACHE_DIR"):
        prepare()


def test_compiling_removes_only_engines_that_are_long_unused(
    tmp_path, monkeypatch
):
    preparation.prepare()
    names = [f"engine-{digit * 16}" for digit in "abc"] + ["engine-notes"]
    for name, days in zip(names, (99, 29, 31, 99), strict=True):
        (tmp_path / name).mkdir()
        (tmp_path / name / "file").touch()
        os.utime(tmp_path / name, (time.time() - days * DAY,) * 2)
    use_cache(Cache(tmp_path / names[0]), monkeypatch)
    usual = gc.get_threshold()
    preparation.prepare()
    left = sorted(path.name for path in tmp_path.iterdir())
    assert left == [names[0], names[1], names[3]]
    assert gc.get_threshold() == usual


def test_using_a_cache_keeps_it_from_removal(cache):
    os.utime(cache.folder, (0, 0))
    warmup.compile_missing([Use.EXPERT])
    Cache(cache.folder.with_name("other")).remove_unused_folders()
    assert preparation.is_ready()
