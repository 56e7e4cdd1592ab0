"""A slice of what `make soak` runs against the site that needs no server."""

import re
import subprocess
import sys

from tests.support.docs import ROOT
from tests.support.walk.site_visit import SiteVisit

SLICE_SEED, SLICE_STEPS = "slice", 20


def test_some_of_the_page_s_tests_pass_on_the_site(tmp_path):
    flags = ["--site", "-m", "site_slice", "-q", f"--basetemp={tmp_path}"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "tests/web", *flags],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    # A test that needs more than the site has would be skipped.
    assert re.search(r"^\d+ passed, \d+ deselected", done.stdout, re.MULTILINE)


def test_a_short_walk_of_the_site_finds_nothing(browser, site_folder, tmp_path):
    with SiteVisit(browser, site_folder, SLICE_SEED) as visit:
        visit.walk(SLICE_STEPS, tmp_path)
    assert visit.steps == SLICE_STEPS
    assert visit.truth.players
