"""Time the reading of the longest word lists: within 2 s each."""

import io
import json
import random
import string
import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from statistics import median

from benchmarks.figures import show, spread
from parlour.core.text import letters
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import MAX_PAIRS
from parlour.pairs.decks.reader import MAX_TEXT_BYTES, preview

RUNS = 5
TARGET_SECONDS = 2
# The columns beside a pair that bring its list to nearly 10 MB as text.
EXAMPLES = 7
WORDS_AN_EXAMPLE = 18
EMPTY_ROWS = 1_000_000
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
Rows = Sequence[Sequence[str]]


def wide_rows() -> Rows:
    """Return rows of an id, a pair, two numbers and some examples."""
    chance = random.Random(0)
    alphabet = string.ascii_lowercase + "ä"
    words = ["".join(chance.choices(alphabet, k=6)) for _ in range(50_000)]

    def example() -> str:
        return " ".join(chance.choices(words, k=WORDS_AN_EXAMPLE))

    return [
        [str(n), f"{words[n]} {words[-n]}", words[n + MAX_PAIRS]]
        + [str(chance.random()) for _ in range(2)]
        + [example() for _ in range(EXAMPLES)]
        for n in range(MAX_PAIRS)
    ]


def text(rows: Iterable[Sequence[str]], between: str) -> str:
    """Return a list as text."""
    return "".join(f"{between.join(row)}\n" for row in rows)


def xlsx(rows: Rows, empty_rows: int = 0) -> bytes:
    """Return a workbook with shared texts, as Excel writes one."""
    texts: list[str] = []

    def cell(name: str, value: str) -> str:
        if value[0].isdigit():
            return f'<c r="{name}" s="1"><v>{value}</v></c>'
        texts.append(f"<si><t>{value}</t></si>")
        return f'<c r="{name}" t="s"><v>{len(texts) - 1}</v></c>'

    sheet = []
    for n, row in enumerate(rows, 1):
        cells = (cell(f"{letters(i)}{n}", each) for i, each in enumerate(row))
        sheet.append(f'<row r="{n}">{"".join(cells)}</row>')
    sheet += (
        f'<row r="{n}" spans="1:2"><c r="A{n}" s="1"/><c r="B{n}" s="1"/></row>'
        for n in range(len(rows) + 1, len(rows) + empty_rows + 1)
    )
    parts = {
        "worksheet": f"<sheetData>{''.join(sheet)}</sheetData>",
        "sharedStrings": "".join(texts),
        "styles": '<cellXfs><xf numFmtId="0"/><xf numFmtId="2"/></cellXfs>',
    }
    link = '<Relationship Id="{0}" Type="/{0}" Target="{0}.xml"/>'
    links = "".join(map(link.format, parts))
    parts["workbook"] = (
        '<sheets><sheet name="A" xmlns:r="r" r:id="worksheet"/></sheets>'
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/_rels/workbook.xml.rels", f"<a>{links}</a>")
        for name, xml in parts.items():
            packed.writestr(f"xl/{name}.xml", f"<{name} {_MAIN}>{xml}</{name}>")
    return content.getvalue()


def main() -> None:
    """Print the processor time that each kind of list takes."""
    rows = wide_rows()
    two = [row[1:3] for row in rows]
    quoted = ([f'"{cell}"' for cell in row] for row in rows)
    tagged = ([f"<b>{cell}</b>" for cell in row[:-1]] for row in rows)
    records = [dict(zip("abcdefghijk", row, strict=False)) for row in rows]
    wider = [[*row, *(cell[::-1] for cell in row[-3:])] for row in rows]
    short = ((f"a{n}", "b") for n in range(EMPTY_ROWS))
    # Each list, and the number of pairs that it must give.
    lists: dict[str, tuple[Callable[[], bytes], int]] = {
        "Tabs": (text(rows, "\t").encode, MAX_PAIRS),
        "Quoted CSV": (text(quoted, ",").encode, MAX_PAIRS),
        "Windows-1252": (lambda: text(rows, ";").encode("cp1252"), MAX_PAIRS),
        "Anki": (("#html:true\n" + text(tagged, "\t")).encode, MAX_PAIRS),
        "JSON": (json.dumps(records, ensure_ascii=False).encode, MAX_PAIRS),
        "CSV with empty rows": (
            (text(two, ",") + ",,,,\n" * EMPTY_ROWS).encode,
            MAX_PAIRS,
        ),
        "xlsx": (lambda: xlsx(wider), MAX_PAIRS),
        "xlsx with empty rows": (lambda: xlsx(two, EMPTY_ROWS), MAX_PAIRS),
        "A million pairs, refused": (text(short, ",").encode, 0),
    }
    for name, (make, pairs) in lists.items():
        content, times = make(), []
        assert len(content) <= MAX_TEXT_BYTES, (name, len(content))
        for _ in range(RUNS):
            start = time.process_time()
            reading = preview(content, "", Choices())
            times.append(time.process_time() - start)
            assert len(reading.deck.pairs) == pairs, name
        title = f"{name}, {len(content) / 1e6:.1f} MB, s"
        met = median(times) < TARGET_SECONDS
        show(title, spread(times), f"under {TARGET_SECONDS}", met)


if __name__ == "__main__":
    main()
