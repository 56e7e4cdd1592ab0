"""Naming the files that people try, but that Parlour cannot read as lists."""

import re

from parlour.core.words import Message, Sentences

NO_LIST = Message(
    "This file is not a list. Parlour reads text, CSV, JSON, xlsx, Anki's "
    "notes and its own decks. Save it as one of those, or paste the list."
)
_XML = Message(
    "This file is another program's XML, or a web page. Export the list from "
    "that program as text or CSV, or copy the list and paste it."
)
_ROOT = re.compile(r"\s*<([A-Za-z][\w:.-]*+)[^<>]*>\s*<")
_DECLARED = re.compile(r"\s*<(?:\?xml|!doctype|!--|html\b)", re.IGNORECASE)
_OWN_JSON = re.compile(r'\s*\{\s*"format":\s*"parlour-(?!deck)')
# What a file begins with, and what it is then.
_BY_START = (
    (b"%PDF-", Message("This is a PDF document.")),
    (b"{\\rtf", Message("This is an RTF document.")),
    (
        b"\xd0\xcf\x11\xe0",
        Message(
            "This is an older Excel or Word file (xls or doc), or one with a "
            "password."
        ),
    ),
    (b"SQLite format 3\0", Message("This is another program's database.")),
)
# What a zip archive holds, and what it is then.
_BY_ENTRY = (
    ("word/document.xml", Message("This is a Word document (docx).")),
    ("ppt/presentation.xml", Message("This is a PowerPoint file (pptx).")),
    ("xl/workbook.bin", Message("This is a binary Excel file (xlsb).")),
    ("content.xml", Message("This is an OpenDocument file (ods or odt).")),
    ("Index/Document.iwa", Message("This is a Numbers or Pages file.")),
)


def named_by_start(content: bytes) -> Message | None:
    """Recognise a document.

    :param content: a file.
    :return: its refusal, if it is of a known kind.
    """
    kinds = (kind for start, kind in _BY_START if content.startswith(start))
    return next((Sentences(kind, NO_LIST) for kind in kinds), None)


def named_by_entries(names: list[str]) -> Message:
    """Recognise a zip archive that holds no list.

    :param names: its entries.
    :return: its refusal.
    """
    kinds = (kind for entry, kind in _BY_ENTRY if entry in names)
    return next((Sentences(kind, NO_LIST) for kind in kinds), NO_LIST)


def named_by_text(text: str) -> Message | None:
    """Recognise text whose lines would be nonsense as cards.

    :param text: a file's text.
    :return: its refusal, if it is XML or a saved game.
    """
    if _OWN_JSON.match(text):
        return NO_LIST
    root = _ROOT.match(text)
    is_closed = root and text.rstrip().endswith(f"</{root[1]}>")
    return _XML if is_closed or _DECLARED.match(text) else None
