"""Write the names of languages, by which a list's header is recognised.

They come from the Unicode CLDR, through Babel, which is too slow to load for
every list. Run it as `python -m tools.language_names`.
"""

from pathlib import Path

from babel import Locale

TARGET = Path("src/parlour/pairs/decks/language_names.txt")
# Each of these is named in itself and in English.
TAUGHT = (
    "af ar bg bn ca cs cy da de el en eo es et eu fa fi fr ga he hi hr hu id "
    "is it ja ko la lt lv ms nl no pl pt ro ru sk sl sr sv sw ta th tl tr uk "
    "ur vi zh"
)
# Each of these is also named in all the others.
WIDESPREAD = "ar cs da de en es fi fr hu it ja ko la nl no pl pt ru sv tr uk zh"
# Other names, and those codes that are seldom words.
MORE = {
    "en": "en eng",
    "de": "de",
    "es": "es castellano",
    "fi": "fi",
    "fr": "fr francais",
    "it": "it",
    "ja": "ja jp",
    "ko": "ko",
    "la": "latina latinum",
    "nl": "nl",
    "pl": "pl",
    "pt": "pt",
    "ru": "ru",
    "sv": "sv",
    "tl": "tagalog",
    "zh": "zh mandarin",
}


def names_of(code: str) -> list[str]:
    """Return a language's names of one word, with the English one first."""
    speakers = ["en", code]
    if code in WIDESPREAD.split():
        speakers += WIDESPREAD.split()
    names = [Locale.parse(each).languages.get(code, "") for each in speakers]
    names += MORE.get(code, "").split()
    return list(dict.fromkeys(n.lower() for n in names if n.isalpha()))


def main() -> None:
    """Write one line for each language."""
    lines = (" ".join(names_of(code)) + "\n" for code in TAUGHT.split())
    TARGET.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
