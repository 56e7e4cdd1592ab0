"""Small random damage to text, JSON and bytes, for the fuzzers."""

import copy
import json
import random
import re

from parlour.core.record_json import to_text

_PIECES = (
    *'\n\r\t\0 ,@:-+x{}[]"\\\x1b\ufeff\u202e\u0663\u00b2\u0131\u017f\u212a',
    *("R1", "P6", "A0", "Z25", "Z26", "0:0", "-1", "26", "6,6", "1e9", "NaN"),
    *("place", "replace", "pass", "flip", "null", "9" * 5000, "\\ud800"),
)
_VALUES = (None, True, -1, 0, 3, 2**70, 1.5, "", "R1", "\ud800", [], [[]], {})


def mutated(text: str, chance: random.Random) -> str:
    """Return the text with a few of its words added, moved or cut."""
    parts = re.split(r"(\W)", text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts) + 1)
        others = chance.choice([_PIECES, parts or _PIECES])
        parts[at : at + chance.choice([0, 1, 1, 2, 9])] = chance.choices(
            others, k=chance.choice([0, 1, 1, 2])
        )
    return "".join(parts)


def encoded(text: str, chance: random.Random) -> bytes:
    """Return the text as some program might have saved it."""
    codec = chance.choice(["utf-8"] * 7 + ["utf-8-sig", "utf-16", "cp1252"])
    data = bytearray(text.encode(codec, "replace"))
    if data and chance.random() < 0.05:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def mutated_json(data: dict, chance: random.Random) -> str:
    """Return the text of some JSON with one value spoilt, or a few words."""
    if chance.random() < 0.2:
        return mutated(to_text(data), chance)
    data = holder = copy.deepcopy(data)
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = chance.choice(keys)
        inner = holder[key]
        if (
            not (inner and isinstance(inner, dict | list))
            or chance.random() < 0.1
        ):
            break
        holder = inner
    if isinstance(inner, str) and chance.random() < 0.7:
        holder[key] = mutated(inner, chance)
    else:
        holder[key] = chance.choice(_VALUES)
    if chance.random() < 0.3 and isinstance(data.get("moves"), list):
        data["moves"] = []
    return json.dumps(data)


def garbled(content: bytes, chance: random.Random) -> bytes:
    """Return a binary file that is cut short, or has a few bytes changed."""
    if chance.random() < 0.1:
        return content[: chance.randrange(len(content))]
    data = bytearray(content)
    for _ in range(chance.randint(1, 3)):
        # A file's structure is mostly near its two ends.
        at = int(len(data) * chance.betavariate(0.3, 0.3)) % len(data)
        data[at] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(data)
