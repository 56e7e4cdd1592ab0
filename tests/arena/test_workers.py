"""The ordered map, in this process and on local workers."""

import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count, islice

import pytest

from parlour.arena.workers import mapper
from parlour.core.errors import BadInput


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_are_ordered_and_items_drawn_lazily(jobs):
    items = count()
    with mapper(jobs, None) as run:
        results = list(islice(run(math.factorial, items), 30))
        with pytest.raises(ValueError, match="negative"):
            list(run(math.factorial, [1, -1]))
    assert results == [math.factorial(n) for n in range(30)]
    assert next(items) < 50


@pytest.mark.parametrize("jobs", [1, 2])
def test_every_worker_starts_first_and_stops_last(jobs, tmp_path):
    start, stop = (
        partial(tempfile.mkdtemp, prefix=prefix, dir=tmp_path)
        for prefix in ("start", "stop")
    )
    with mapper(jobs, None, start=start, stop=stop):
        assert len(list(tmp_path.iterdir())) == jobs
    assert len(list(tmp_path.glob("stop*"))) == jobs


def test_leaving_early_does_not_wait_for_running_items():
    before = set(multiprocessing.active_children())
    with mapper(2, None) as run:
        next(run(time.sleep, [0, 3600, 3600]))
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
def test_ctrl_c_spares_a_worker_that_is_still_starting(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, signal\n"
        "from parlour.arena.workers import mapper\n"
        "if __name__ != '__main__':\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
        "else:\n"
        "    with mapper(2, None) as run:\n"
        "        print(*run(abs, [-1, -2]))\n"
    )
    done = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, timeout=300
    )
    assert (done.stdout, done.stderr) == ("1 2\n", "")


def test_a_lost_worker_is_a_plain_error():
    with (
        pytest.raises(OSError, match="worker process ended"),
        mapper(2, None) as run,
    ):
        list(run(os._exit, [1]))


@pytest.mark.parametrize("jobs", [0, -1, 10**6])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(BadInput, match="number of jobs"):
        mapper(jobs, None)
