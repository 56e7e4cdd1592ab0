"""Every kind of study, on a host that gives only the engine's jobs a process.

A test runs this where NumPy cannot be imported, as in the site's own worker.
"""

import asyncio
import json
import shutil
from pathlib import Path

from parlour import catalog
from parlour.review.qwirkle.puzzles.shipped import shipped
from parlour.services.jobs.system import SystemHost
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.inline_host import calling
from tests.support.reviews import BLUNDER, LINE_SAVE, as_file, missed_pair
from tests.support.tables import services_in

FROZEN = Path(__file__).parents[1] / "data" / "frozen"


class FrugalHost(SystemHost):
    is_frugal = True


def study(root):
    """Upgrade every frozen store, and then study in one that has puzzles."""
    for frozen in FROZEN.glob("*.db"):
        folder = Path(root, frozen.stem)
        folder.mkdir()
        shutil.copy(frozen, folder / FILE_NAME)
        Store(folder).close()
    folder = Path(root, "table-8-puzzles")
    with services_in(folder, host=FrugalHost()) as (services, _):
        asyncio.run(calling(services, _scenario))


async def _scenario(call):
    for game in catalog.parse(LINE_SAVE).game.play(BLUNDER), missed_pair():
        await _review(call, game)
    await _puzzles(call)
    text = shipped()[0].position
    assert not (await call("positions/read", {"text": text}))["problem"]
    assert (await call("positions/analyse", {"text": text}))["choices"]


async def _review(call, game):
    review = f"reviews/{(await call('reviews', content=as_file(game)))['id']}"
    while not (found := (await call(review))["review"]):
        await asyncio.sleep(0.01)
    turn = found["report"]["turns"][0]
    assert (await call(f"{review}/turns/1/guide"))["guide"]
    tried = await call(f"{review}/turns/1/try", {"moves": turn["moves"]})
    assert tried["finding"]["verdict"] == turn["verdict"]


async def _puzzles(call):
    frozen = json.loads((FROZEN / "table-8-puzzles.json").read_bytes())
    token = frozen["token"]
    assert (await call("me/puzzles", token=token))["next"]
    one_of_each_kind = {puzzle.kind: puzzle.id for puzzle in shipped()}
    for puzzle in [*one_of_each_kind.values(), *frozen["own"]]:
        assert (await call(f"puzzles/{puzzle}", token=token))["task"]
        assert (await call(f"puzzles/{puzzle}/give-up", {}, token))["facts"]
