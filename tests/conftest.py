"""Settings for every test: bounds checks on, and repeatable properties."""

import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

from hypothesis import settings

pytest_plugins = ["tests.support.fixtures", "tests.support.site"]

_OBJECTS_A_COLLECTION = 20_000
ROOT = Path(__file__).parents[1]
WARM_UP = """
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.warmup import warm_up
warm_up(*Use)
"""

# Programs that the tests start inherit these.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(ROOT / ".pytest_cache" / "engine")
# The site's engine is made from code for any processor, so one compile serves.
os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
# A second thread would only spin, since the tests keep every core busy.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# At the usual rate, hunting for garbage takes a quarter of the time to start.
gc.set_threshold(_OBJECTS_A_COLLECTION)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40
)
settings.load_profile("seeded")


def compile_engine():
    subprocess.run([sys.executable, "-c", WARM_UP], check=True)


def pytest_addoption(parser):
    parser.addoption(
        "--round-trip",
        type=int,
        default=0,
        metavar="MS",
        help="put every browser this far from its server",
    )
    parser.addoption(
        "--site",
        action="store_true",
        help="run the browser tests that need one device against the site",
    )


def pytest_sessionstart(session):
    if hasattr(session.config, "workerinput"):
        return
    # A run in the background would hand an ignored Ctrl-C down to programs.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Compiled once here, no test waits for the engine against its timeout.
    compile_engine()


def pytest_collection_finish():
    # The modules and the tests last to the end, so no search need visit them.
    gc.freeze()


def _suits_the_site(item):
    # A test that has a static host meets the site in any case.
    fits = (
        "screen" in item.fixturenames and "static_host" not in item.fixturenames
    )
    return fits and not item.get_closest_marker("not_on_site")


def pytest_collection_modifyitems(config, items):
    if config.getoption("site"):
        others = [item for item in items if not _suits_the_site(item)]
        config.hook.pytest_deselected(items=others)
        items[:] = filter(_suits_the_site, items)
    # The page's tests are the longest, and must not be left to the end.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))
