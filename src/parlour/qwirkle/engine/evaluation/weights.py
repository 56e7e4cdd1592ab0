"""The trained networks that ship with the package, one file each."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from parlour.qwirkle.engine.rules.state import NETWORK

FOLDER = Path(__file__).with_name("networks")


def network_path(rules: str, seats: int, folder: Path = FOLDER) -> Path:
    """Return the file for a game; three and four seats share one."""
    return folder / f"{rules}-{'duel' if seats == 2 else 'party'}.npz"


@cache
def load_network(rules: str, seats: int) -> Any:
    """Return the shipped network for a game, as a read-only record."""
    network = np.zeros(1, NETWORK)
    with np.load(network_path(rules, seats)) as arrays:
        for name in arrays.files:
            network[name] = arrays[name]
    network.flags.writeable = False
    return network[0]


def save_network(network: Any, path: Path) -> None:
    """Write a network, in half precision, which loses no strength."""
    arrays = {
        name: network[name].astype(np.float16) for name in NETWORK.names or ()
    }
    np.savez_compressed(path, **arrays)
