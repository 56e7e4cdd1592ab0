"""A deck, its limits, and its form in JSON."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.fields import field, item
from parlour.core.protocols import Json
from parlour.core.text import is_printable, quote
from parlour.core.words import Message, Plural

MAX_PAIRS = 10_000
MAX_TEXT = 80
# No character is composed of more than four, so a longer text fits no card.
_LONGEST_DECOMPOSED = 4 * MAX_TEXT
# A picture that the page draws itself has this before its name.
DRAWING = "drawing:"
_PICTURE = re.compile(rf"[0-9a-f]{{32}}|{DRAWING}[a-z ]{{1,20}}")
_LANGUAGE = re.compile(r"|[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
# Pasting brings these along: they draw nothing, and two lists should not
# differ by them. Joiners stay, since Persian and emoji are spelt with them.
_UNDRAWN = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Translators: a side is one of the two cards of a pair.
_NO_SIDE = Message("The side is empty.")
_NO_TITLE = Message("The title is empty.")
_NO_DESCRIPTION = Message("The description is empty.")
_NOT_TWO_SIDES = Message("A pair has two sides.")
_NOT_TWO_LANGUAGES = Message("A deck has two languages.")


class Picture(NamedTuple):
    """A side that is a picture."""

    id: str
    description: str

    def __str__(self) -> str:
        return self.description


Side = str | Picture
Pair = tuple[Side, Side]


@dataclass(frozen=True)
class Deck:
    """A titled list of pairs. A game's rules take no notice of it."""

    title: str
    pairs: tuple[Pair, ...]
    # Of the first and the second sides, as tags such as "fi"; or empty.
    languages: tuple[str, str] = ("", "")

    @property
    def pictures(self) -> list[str]:
        """The ids of its pictures, each once, less the page's own drawings."""
        ids = (s.id for p in self.pairs for s in p if isinstance(s, Picture))
        return [id for id in dict.fromkeys(ids) if not id.startswith(DRAWING)]

    def pairs_with(self, texts: Iterable[tuple[str, str]]) -> set[Pair]:
        """Find pairs by their texts. Only the first search reads every pair.

        :param texts: each pair's two texts; a picture's is its description.
        :return: those of the pairs that the deck has.
        """
        return {pair for two in texts for pair in self._by_texts.get(two, ())}

    @cached_property
    def _by_texts(self) -> dict[tuple[str, str], list[Pair]]:
        found: dict[tuple[str, str], list[Pair]] = {}
        for pair in self.pairs:
            found.setdefault((str(pair[0]), str(pair[1])), []).append(pair)
        return found

    def with_picture_ids(self, new_ids: Mapping[str, str]) -> "Deck":
        """Give pictures other ids.

        :param new_ids: the new id for each old one. Other pictures keep theirs.
        :return: the deck with those ids.
        """

        def renamed(side: Side) -> Side:
            if isinstance(side, Picture):
                return side._replace(id=new_ids.get(side.id, side.id))
            return side

        pairs = tuple((renamed(a), renamed(b)) for a, b in self.pairs)
        return replace(self, pairs=pairs)


def tidy(text: str) -> str:
    """Give text one spelling for each way that it can look.

    :param text: as it was typed or pasted.
    :return: the text composed, and with single spaces.
    """
    spaced = " ".join(_UNDRAWN.sub("", text).split())
    # Composing a very long run of accents would take minutes.
    if len(spaced) > _LONGEST_DECOMPOSED:
        return spaced
    return unicodedata.normalize("NFC", spaced)


def check_text(text: str, if_empty: Message = _NO_SIDE) -> str:
    """Check a title, a side or a description.

    :param text: as it was given.
    :param if_empty: the refusal of an empty text.
    :return: the tidy text; BadInput is raised if no card could show it.
    """
    text = tidy(text)
    if not text:
        raise BadInput(if_empty)
    if len(text) > MAX_TEXT:
        raise BadInput(
            Plural(
                "The text {text} is over the limit of {count} character.",
                "The text {text} is over the limit of {count} characters.",
                text=quote(text),
                count=MAX_TEXT,
            )
        )
    if not is_printable(text):
        raise BadInput(
            "The text {text} holds a control character.", text=quote(text)
        )
    return text


def check_size(pairs: int) -> None:
    """Check the length of a deck.

    :param pairs: how many pairs the deck has.
    :return: nothing; BadInput is raised for none, or too many.
    """
    if not pairs:
        raise BadInput("A deck needs at least one pair.")
    if pairs > MAX_PAIRS:
        raise BadInput(
            Plural(
                "The limit on a deck is {count:,} pair. Split the list.",
                "The limit on a deck is {count:,} pairs. Split the list.",
                count=MAX_PAIRS,
            )
        )


def to_json(deck: Deck) -> Json:
    """Write a deck.

    :param deck: the deck.
    :return: plain JSON data.
    """
    return {
        "title": deck.title,
        "languages": list(deck.languages),
        "pairs": [[_write_side(side) for side in p] for p in deck.pairs],
    }


def from_json(data: Json) -> Deck:
    """Read a deck that came from outside.

    :param data: as `to_json` writes it.
    :return: the deck; BadInput is raised at its first fault.
    """
    title = check_text(field(data, "title", str), _NO_TITLE)
    listed = field(data, "pairs", list)
    check_size(len(listed))
    pairs = []
    for number, pair in enumerate(listed, 1):
        try:
            first, second = map(_read_side, _two(pair, _NOT_TWO_SIDES))
        except BadInput as error:
            raise BadInput(of_pair(number, error.message)) from None
        pairs.append((first, second))
    tags = _two(field(data, "languages", list, ["", ""]), _NOT_TWO_LANGUAGES)
    front, back = map(_read_language, tags)
    return Deck(title, tuple(pairs), (front, back))


def of_pair(number: int, cause: Message) -> Message:
    """Name the pair that is at fault.

    :param number: the pair's number, from 1.
    :param cause: what is wrong with the pair.
    :return: the refusal.
    """
    return Message("Pair {number}: {cause}", number=number, cause=cause)


def _two(value: object, refusal: Message) -> Sequence[object]:
    """Check a list of two.

    :param value: what should be such a list.
    :param refusal: what to say if it is not.
    :return: the list.
    """
    if not isinstance(value, list) or len(value) != 2:
        raise BadInput(refusal)
    return value


def _write_side(side: Side) -> str | Json:
    """Write one side.

    :param side: a text or a picture.
    :return: the text, or an object.
    """
    if isinstance(side, Picture):
        return {"picture": side.id, "description": side.description}
    return side


def _read_side(value: object) -> Side:
    """Read one side.

    :param value: as `_write_side` writes it.
    :return: a text or a picture.
    """
    if isinstance(value, str):
        return check_text(value)
    if not isinstance(value, dict):
        raise BadInput("A side must be text.")
    picture = field(value, "picture", str)
    if not _PICTURE.fullmatch(picture):
        raise BadInput("{text} is no picture's id.", text=quote(picture))
    description = field(value, "description", str)
    return Picture(picture, check_text(description, _NO_DESCRIPTION))


def _read_language(value: object) -> str:
    """Read one language.

    :param value: a tag, or an empty text.
    :return: the tag.
    """
    tag = item(value, "languages", str)
    if not _LANGUAGE.fullmatch(tag):
        raise BadInput(
            "{text} is no language tag, such as 'fi'.", text=quote(tag)
        )
    return tag
