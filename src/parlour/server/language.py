"""Choosing the language in which a request is answered."""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from parlour.core import translation
from parlour.core.words import ENGLISH, Language

HEADER = "Accept-Language"


async def language_of(connection: HTTPConnection) -> Language:
    """Return the language that the caller likes best, of those installed."""
    installed = _installed(translation.LOCALE_FOLDER)
    for tag in _by_preference(connection.headers.get(HEADER, "")):
        # A reader of Austrian German is content with German.
        for code in (tag, tag.partition("-")[0]):
            if code in installed:
                return installed[code]
    return ENGLISH


ReadersLanguage = Annotated[Language, Depends(language_of)]


@functools.cache
def _installed(folder: Path) -> Mapping[str, Language]:
    languages = [ENGLISH, *translation.translations(folder)]
    return {language.code.lower(): language for language in languages}


def _by_preference(header: str) -> list[str]:
    weighed = sorted(_weighed(header), key=lambda each: -each[1])
    return [tag for tag, weight in weighed if weight > 0]


def _weighed(header: str) -> Iterator[tuple[str, float]]:
    for item in "".join(header.lower().split()).split(","):
        tag, _, weight = item.partition(";q=")
        with contextlib.suppress(ValueError):
            yield tag, float(weight or 1)
