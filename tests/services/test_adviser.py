"""Analyses, tries and reviews reach the engine by one way."""

import asyncio

import pytest

from parlour.core.workers import WorkerFailed, WorkerLost
from parlour.services import limits
from parlour.services.errors import Failed, OverLimit
from parlour.services.jobs.adviser import Adviser, Purpose
from parlour.services.jobs.lanes import Jobs
from tests.support.inline_host import InlineHost, InlineProcess
from tests.support.tables import ADDRESS, NO_LIMITS

LOST, BROKEN = WorkerLost("Lost."), WorkerFailed("Broken.")


@pytest.fixture
def ask(monkeypatch):
    """Return what asks for (purpose, function) jobs at once, in order."""

    async def run(_process, _seconds, function):
        await asyncio.sleep(0)
        return function()

    async def ask(jobs):
        adviser = Adviser(Jobs(InlineHost()), NO_LIMITS)
        asked = (adviser.ask(why, ADDRESS, "pairs", job) for why, job in jobs)
        return await asyncio.gather(*asked, return_exceptions=True)

    monkeypatch.setattr(InlineProcess, "run", run)
    return lambda *jobs: asyncio.run(ask(jobs))


def failing(*faults):
    """Return a job that raises each fault in turn, and then works."""
    left = list(faults)

    def job():
        if left:
            raise left.pop(0)
        return "done"

    return job


@pytest.mark.parametrize(
    ("purpose", "code"),
    [
        (Purpose.ANALYSIS, "analysis_failed"),
        (Purpose.TRY, "review_failed"),
        (Purpose.REVIEW, "review_failed"),
    ],
)
def test_only_one_lost_process_is_survived(ask, purpose, code):
    jobs = failing(LOST), failing(LOST, LOST), failing(BROKEN)
    survived, *refused = ask(*((purpose, job) for job in jobs))
    assert survived == "done"
    assert [(type(r), r.code) for r in refused] == [(Failed, code)] * 2
    assert [str(r).split()[-1] for r in refused] == ["Lost.", "Broken."]


def test_analyses_and_tries_go_before_reviews_that_wait(ask):
    order = []
    purposes = Purpose.REVIEW, Purpose.REVIEW, Purpose.TRY, Purpose.ANALYSIS
    ask(*((each, lambda p=each: order.append(p)) for each in purposes))
    assert order == [purposes[n] for n in (0, 2, 3, 1)]


def test_each_purpose_has_its_own_quota(ask, monkeypatch):
    monkeypatch.setattr(limits, "MAX_QUEUED_ANALYSES", 1)
    purposes = Purpose.ANALYSIS, Purpose.ANALYSIS, Purpose.TRY
    first, second, tried = ask(*((each, failing()) for each in purposes))
    assert first == tried == "done"
    assert (type(second), second.code) == (OverLimit, "too_many_analyses")
