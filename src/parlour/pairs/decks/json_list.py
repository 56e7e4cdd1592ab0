"""Making a grid of a list in JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from parlour.core.errors import BadInput
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.column_names import are_names, is_name
from parlour.pairs.decks.grid import MAX_COLUMNS, MAX_ROWS, Row
from parlour.pairs.decks.list_rows import read_rows
from parlour.pairs.decks.reading import Reading

# A record is a row. Its cells may have names.
Record = dict[str, Any] | list[Any]
_DEEPEST = 8
# A table under one of these keys is a lesson's, however short it is.
_LESSON_KEYS = frozenset(
    {"words", "cards", "items", "pairs", "terms", "vocab", "vocabulary"}
    | {"entries", "flashcards", "questions", "mots", "palabras", "wörter"}
)


def read_json(text: str, title: str, choices: Choices) -> Reading:
    """Make a deck.

    :param text: one JSON value, or one on each line.
    :param title: the title.
    :param choices: what is not to be guessed.
    :return: the reading, in which the keys are the header; BadInput is raised
        if the text is not JSON.
    """
    records = _records(_parse(text), _DEEPEST)
    head = list(islice(records, MAX_ROWS))
    keys = {k: "" for each in head if isinstance(each, dict) for k in each}
    names = list(keys)[:MAX_COLUMNS]
    if names and choices.header is None:
        choices = replace(choices, header=True)
    listed = chain([names] if names else [], head, records)
    rows = (Row(n, _cells(each, names)) for n, each in enumerate(listed, 1))
    return read_rows((row for row in rows if row.filled()), title, choices)


def _parse(text: str) -> Any:
    """Read JSON, keeping each number as it is written.

    :param text: one value, or one on each line.
    :return: the value, or a list of the values.
    """
    decode = json.JSONDecoder(parse_int=str, parse_float=str).decode
    try:
        try:
            return decode(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        lines = (line for line in text.split("\n") if line.strip())
        return decode(f"[{','.join(lines)}]")
    except json.JSONDecodeError as error:
        raise BadInput(
            "This file is JSON, but it is damaged or cut short near line "
            "{line}.",
            line=error.lineno,
        ) from None
    except RecursionError:
        raise BadInput("This file is JSON, but it holds no list.") from None


def _records(value: Any, depth: int) -> Iterator[Record]:
    """Find the rows, under whatever titles and lessons they are filed.

    :param value: a JSON value.
    :param depth: how many levels further to look.
    :return: the records.
    """
    parts = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(parts, list) or not depth:
        return
    tables = [part for part in parts if _is_table(part)]
    objects = [part for part in parts if isinstance(part, dict)]
    keys = [key for each in objects for key in each]
    if isinstance(value, list):
        lessons = _lesson_keys(objects, depth)
        for item in value:
            if _is_table(item) or (
                isinstance(item, dict)
                and any(_is_table(item[key]) for key in item if key in lessons)
            ):
                yield from _records(item, depth - 1)
            elif isinstance(item, dict):
                yield _flat(item)
            else:
                yield item if isinstance(item, list) else [item]
    elif tables:
        for table in tables:
            yield from _records(table, depth - 1)
    elif _are_columns(value):
        for cells in zip(*parts, strict=True):
            yield dict(zip(value, cells, strict=True))
    # Records share their keys, where the words of different lessons do not.
    elif len(set(keys)) > len(keys) / 2:
        for inner in objects:
            yield from _records(inner, depth - 1)
    else:
        for key, item in value.items():
            is_record = isinstance(item, dict)
            yield {"word": key} | _flat(item) if is_record else [key, item]


def _is_table(value: Any) -> bool:
    """Tell rows from a row.

    :param value: a JSON value.
    :return: whether it is a list of lists or of objects.
    """
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, list | dict) for item in value)
    )


def _lesson_keys(objects: list[dict[str, Any]], depth: int) -> set[str]:
    """Tell groups of records from records that have a few of their own.

    :param objects: those of one list.
    :param depth: how many levels further to look.
    :return: the keys under which they may have tables of words: the usual
        ones, and those with too many rows to be a word's examples.
    """
    sizes = Counter[str]()
    for each in objects:
        for key, inner in each.items():
            if isinstance(inner, list):
                sizes[key] += _size(inner, depth)
    # A course has fewer lessons than each has words, but a list of words has
    # more of them than each has examples or forms.
    most = len(objects) ** 2
    return {
        key
        for key, size in sizes.items()
        if key in _LESSON_KEYS or (size > most and not is_name(key))
    }


def _size(value: Any, depth: int) -> int:
    """Count rows.

    :param value: a JSON value.
    :param depth: how many levels further to look.
    :return: the rows of a table, or of the tables within its objects.
    """
    if not (depth and _is_table(value)):
        return 0
    objects = (row for row in value if isinstance(row, dict))
    inner = (part for each in objects for part in each.values())
    return max(len(value), sum(_size(part, depth - 1) for part in inner))


def _are_columns(value: dict[str, Any]) -> bool:
    """Recognise a list that is kept as one array for each side.

    :param value: an object.
    :return: whether it has arrays of one length, under columns' names.
    """
    return (
        all(isinstance(part, list) for part in value.values())
        and len(set(map(len, value.values()))) == 1
        and all(map(is_name, value))
        and are_names(list(value))
    )


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """Give the objects within a record columns of their own.

    :param record: the record.
    :return: its values by key, with keys such as "meaning.en".
    """
    flat: dict[str, Any] = {}
    for key, value in record.items():
        inner = value[0] if _is_table(value) else value
        if isinstance(inner, dict):
            flat |= {f"{key}.{name}": each for name, each in inner.items()}
        else:
            flat[key] = value
    return flat


def _cells(record: Record, names: list[str]) -> list[str]:
    """Make a row.

    :param record: its record.
    :param names: the keys of the columns.
    :return: the cells, in which a list of texts has commas between them.
    """
    values = map(record.get, names) if isinstance(record, dict) else record
    cells = []
    for value in islice(values, MAX_COLUMNS):
        parts = value if isinstance(value, list) else [value]
        texts = (json.dumps(p) if isinstance(p, bool) else p for p in parts)
        cells.append(", ".join(text for text in texts if isinstance(text, str)))
    return cells
