"""Babel's extraction method for the page's calls of `t` and `tn`.

Babel's own method for JavaScript misses a call that follows an apostrophe in a
template, sits in an attribute's quotes, or is a value of another call. A
message is always written out, so patterns can find it wherever it sits.
tests/web/test_wording.py holds them to what TypeScript's parser finds.
"""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from typing import BinaryIO

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_GAP = r"(?:\s|//.*)*+"
_MESSAGE = rf"(?:{_STRING})(?:{_GAP}\+{_GAP}(?:{_STRING}))*"
_PIECE = re.compile(rf"//.*|(?P<string>{_STRING})")
_COMMENT_OR_CALL = re.compile(
    rf"""
    ^[ ]*/\*[\s\S]*?\*/
    | (?P<comment> (?:^[ ]*//|//[ ](?=Translators:)) .* (?:\n[ ]*//.*)* )
    # A dot makes the name a method's, unless the dot is the last of three.
    | (?:(?<![\w$.])|(?<=\.\.\.)) (?:t|(?P<plural>tn)) \(
      (?P<gap>{_GAP}) (?P<one>{_MESSAGE})
      (?(plural) {_GAP},{_GAP} (?P<many>{_MESSAGE}))
    """,
    re.MULTILINE | re.VERBOSE,
)


def extract(
    fileobj: BinaryIO,
    keywords: Collection[str],
    comment_tags: Collection[str],
    options: Mapping[str, str],
) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """Yield each call's line, keyword, texts and note for translators."""
    source = fileobj.read().decode("utf-8")
    note: list[str] = []
    for found in _COMMENT_OR_CALL.finditer(source):
        if comment := found["comment"] or found["gap"]:
            note = _note(comment, comment_tags) or note
        if found["one"]:
            line = source.count("\n", 0, found.start()) + 1
            texts = [_text(each) for each in found.group("one", "many") if each]
            # With Python's keywords, Babel needs none named `t`, which it
            # would look for in Python too.
            yield line, "Plural" if found["plural"] else "Message", texts, note
            note = []


def _note(comment: str, tags: Collection[str]) -> list[str]:
    """Return a comment's lines, from the first that starts with a tag."""
    lines = re.findall(r"// *(.*\S)", comment)
    for index, line in enumerate(lines):
        if line.startswith(tuple(tags)):
            return lines[index:]
    return []


def _text(message: str) -> str:
    # Python reads a string's usual escapes as JavaScript does.
    strings = filter(None, _PIECE.findall(message))
    return "".join(map(ast.literal_eval, strings))
