"""The site's engine, under Pyodide, gives what the native engine does."""

import inspect
import json
import operator

import pytest

from benchmarks import engine_work
from tests.support.pyodide import run_in_engine_worker
from tools.site.engine import retargeted

# Without NumPy loaded yet, this Python is like the app's own.
ASKING = """
import json, sys
from parlour import catalog
engine = catalog.spec("qwirkle").engine
assert engine.is_ready() and engine.is_needed_by("12")
assert not engine.is_needed_by("10") and "numpy" not in sys.modules
"""
SHARED_SLOT = """
define i64 @kept(i64 %number) {
  %slot = alloca ptr, align 8
  store i64 %number, ptr %slot
  %again = load i64, ptr %slot
  ret i64 %again
}
"""


@pytest.fixture
def on_both(site_folder, tmp_path):
    """Return a function that evaluates an expression in each back end."""

    def evaluate(expression):
        source = inspect.getsource(engine_work)
        code = f"{ASKING}\n{source}\njson.dumps({expression})"
        native = json.dumps(eval(expression, vars(engine_work)))
        wasm = run_in_engine_worker(site_folder, tmp_path, code)
        return json.loads(native), wasm

    return evaluate


def test_each_level_and_a_short_review_come_out_the_same(on_both):
    # Position 69 is the open ending of a duel, which has a search of its own.
    native, wasm = on_both(
        """[
            moves("11", step=69),
            moves("hard", step=69),
            moves("expert", step=23, rollouts=200),
            review(whole_game(0)[1]),
            str(qwirkle.analyse([*positions(69)][1], rollouts=50)),
        ]"""
    )
    assert wasm == native


@pytest.mark.long
@pytest.mark.parametrize("level", ["11", "hard", "expert"])
def test_nearly_all_of_200_moves_are_the_same(on_both, level):
    native, wasm = on_both(f"moves({level!r})")
    assert len(native) == len(wasm) == 200
    assert sum(map(operator.eq, native, wasm)) >= 198


@pytest.mark.long
@pytest.mark.parametrize("number", range(3))
def test_a_whole_review_is_the_same(on_both, number):
    native, wasm = on_both(f"review(whole_game({number})[-1])")
    assert wasm == native


def test_a_number_fits_the_stack_slot_that_it_shares_with_a_pointer():
    assert "ret i64 %number" in str(retargeted(SHARED_SLOT, ["kept"]))
