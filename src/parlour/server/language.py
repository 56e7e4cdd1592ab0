"""Choosing the language in which a request is answered."""

import functools
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from parlour.core import translation
from parlour.core.words import ENGLISH, Language

_WEIGHED_TAG = re.compile(r"([a-z0-9-]+)(?:\s*;\s*q=([01](?:\.[0-9]*)?))?")
# No browser sends more, and the rest of a huge header is not worth reading.
_MOST_TAGS = 50


async def language_of(connection: HTTPConnection) -> Language:
    """Return the language that the caller likes best, of those installed."""
    installed = _installed(translation.LOCALE_FOLDER)
    for tag in _by_preference(connection.headers.get("Accept-Language", "")):
        # A reader of Austrian German is content with German.
        for code in (tag, _base(tag)):
            if code in installed:
                return installed[code]
    return ENGLISH


ReadersLanguage = Annotated[Language, Depends(language_of)]


@functools.cache
def _installed(folder: Path) -> Mapping[str, Language]:
    languages = [*translation.translations(folder), ENGLISH]
    by_tag = {language.code.lower(): language for language in languages}
    # Brazil's Portuguese serves every reader of Portuguese, if it is all.
    return {_base(tag): language for tag, language in by_tag.items()} | by_tag


def _base(tag: str) -> str:
    return tag.partition("-")[0]


def _by_preference(header: str) -> list[str]:
    items = header.lower().split(",", _MOST_TAGS)[:_MOST_TAGS]
    found = [_WEIGHED_TAG.fullmatch(item.strip()) for item in items]
    weights = {each[1]: float(each[2] or 1) for each in found if each}
    wanted = [tag for tag, weight in weights.items() if weight]
    return sorted(wanted, key=lambda tag: -weights[tag])
