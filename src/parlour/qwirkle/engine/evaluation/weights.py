"""Trained networks as files: those that ship, and those that users train."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour.core import files
from parlour.core.errors import BadFile
from parlour.core.text import printable
from parlour.qwirkle.engine.evaluation.rows import VERSION_1_ROWS
from parlour.qwirkle.engine.rules.state import NETWORK

FOLDER = Path(__file__).with_name("networks")
MAX_BYTES = 4 * files.MEGABYTE
VERSION = 2
# A file of version 1 names no version, and has this many rows.
_ROWS_IN_VERSION_1 = 1280
_LARGEST_WEIGHT = float(np.finfo(np.float16).max)
_NO_NETWORK = "The file is no network from `parlour train`"


@dataclass(frozen=True)
class Network:
    """The weights of one network, laid out as the engine holds them."""

    data: bytes = field(repr=False)

    @property
    def record(self) -> Any:
        """The weights as a read-only record."""
        return np.frombuffer(self.data, NETWORK)[0]


def network_path(rules: str, seats: int, folder: Path = FOLDER) -> Path:
    """Return the file for a game; three and four seats share one."""
    return folder / f"{rules}-{'duel' if seats == 2 else 'party'}.npz"


@cache
def shipped_network(rules: str, seats: int) -> Network:
    """Return the network that the built-in bots use for a game."""
    return read_network(network_path(rules, seats))


def read_network(path: files.StrPath) -> Network:
    """Return the network in a file, or raise BadFile."""
    try:
        return _parse(files.read_bytes(path, MAX_BYTES))
    except BadFile as error:
        raise BadFile(f"{printable(str(path))}: {error}") from None


def write_network(network: Network, path: Path) -> None:
    """Write a network, in half precision, which loses no strength."""
    record, buffer = network.record, io.BytesIO()
    arrays = {
        name: record[name].astype(np.float16) for name in NETWORK.names or ()
    }
    np.savez_compressed(buffer, version=VERSION, **arrays)
    files.write_bytes(path, buffer.getvalue())


# The arena makes a bot, and so reads its file, for every game.
@lru_cache(maxsize=8)
def _parse(data: bytes) -> Network:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        files.check_size(size, MAX_BYTES)
        with np.load(io.BytesIO(data)) as stored:
            arrays = {name: np.asarray(stored[name]) for name in stored}
    except BadFile:
        raise
    # NumPy has no error of its own for a damaged file.
    except Exception:
        raise BadFile(f"{_NO_NETWORK}, or is cut short.") from None
    return _from_arrays(arrays)


def _from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Network:
    version = arrays["version"].tolist() if "version" in arrays else 1
    if version not in (1, VERSION):
        raise BadFile("The network is from a newer Parlour; upgrade to use it.")
    record = np.zeros(1, NETWORK)[0]
    parts = {name: record[name] for name in NETWORK.names or ()}
    if version == 1:
        parts["rows"] = record["rows"][:_ROWS_IN_VERSION_1]
    for name, part in parts.items():
        if name not in arrays:
            raise BadFile(f"{_NO_NETWORK}: it has no '{name}'.")
        values = arrays[name]
        if values.shape != part.shape or values.dtype.kind != "f":
            raise BadFile(f"{_NO_NETWORK}: its '{name}' has another form.")
        if not (abs(values) <= _LARGEST_WEIGHT).all():
            raise BadFile(f"The network's '{name}' has a number out of range.")
        part[:] = values
    if version == 1:
        # That version left noise in the rows that it did not use.
        record["rows"][VERSION_1_ROWS:] = 0
    if not (record["spread"] > 0).all():
        raise BadFile("The network's 'spread' must be above 0.")
    return Network(record.tobytes())
