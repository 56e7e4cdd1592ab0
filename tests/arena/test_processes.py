"""Finding a bot's program, and ending all that it starts."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

from parlour.arena.processes import ProcessTree
from tests.support.arena import PATIENCE, is_running, wait_until

LEAVE_A_CHILD = """\
import subprocess, sys
sleep = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
print(subprocess.Popen(sleep).pid, flush=True)
"""


def test_the_system_is_given_the_program_that_is_on_the_path(monkeypatch):
    python = Path(sys.executable)
    monkeypatch.setenv("PATH", str(python.parent), prepend=os.pathsep)
    monkeypatch.setattr(subprocess, "Popen", Mock(wraps=subprocess.Popen))
    tree = ProcessTree([python.name, "-c", "import sys; print(sys.prefix)"])
    said, _ = tree.root.communicate(timeout=PATIENCE)
    assert Path(subprocess.Popen.call_args.args[0][0]) == python
    assert Path(said.decode().strip()) == Path(sys.prefix)


def test_a_child_is_ended_even_after_its_parent_has_exited():
    tree = ProcessTree([sys.executable, "-S", "-c", LEAVE_A_CHILD])
    with tree.root as parent:
        child = int(parent.stdout.readline())
        parent.wait(PATIENCE)
        assert is_running(child)
        tree.kill()
    wait_until(lambda: not is_running(child))
