"""What an engine's Web Worker runs."""

import pickle

from parlour.browser.host import JsBytes
from parlour.services.jobs.lanes import attempt


def run(job: JsBytes) -> bytes:
    """Run a pickled function and arguments; return its result and error."""
    return pickle.dumps(attempt(*pickle.loads(job.to_bytes())))
