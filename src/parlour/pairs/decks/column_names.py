"""The names that people give to the columns of a list."""

import functools
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

# The header of a deck's own CSV file. A header that comes again is skipped,
# and a plain "Front" and "Back" could well be a pair.
OWN_HEADER = ("Front side", "Back side")
# Each line is one meaning, in several languages, with its English first.
# A list's first pair is hardly ever about one of these first words.
_SURE = """
    word words wort mot palabra parola palavra woord ord sana słowo слово 単語
    word kelime sözcük slovo szó từ λέξη كلمة الكلمة מילה 英単語 單字
    term terms begriff terme término termine termo termi термин
    vocabulary vocab vokabel vokabeln vocabulaire vocabulario 单词 词语 단어
    headword lemma entry
    expression phrase
    translation translations übersetzung traduction traducción traduzione
    translation tradução vertaling översättning käännös tłumaczenie перевод
    translation 翻译 翻訳 訳 çeviri překlad fordítás переклад μετάφραση
    translation terjemahan ترجمة الترجمة תרגום translated
    meaning meanings gloss bedeutung sens signification significado significato
    meaning betekenis betydelse merkitys znaczenie значение 意味 意思 释义 뜻
    meaning anlam význam jelentés nghĩa arti معنى المعنى
    definition definitions définition definición definizione definição
    definition definitie määritelmä definicja определение
    synonym synonyms
    antonym antonyms
    infinitive infinitiv infinitif infinitivo
    kanji 漢字
    hanzi 汉字
"""
_SIDES = """
    front vorderseite recto
    back rückseite verso
    question questions q frage pregunta domanda pergunta vraag kysymys вопрос
    answer answers antwort réponse respuesta risposta resposta vastaus ответ
    source
    target
    original
    prompt
    response
    problem
    solution
    result
    concept
    description
    foreign fremdsprache
    native muttersprache
    noun
    verb
    base
    character characters simplified
    past
    participle
    opposite
    country land pays país
    state
    capital hauptstadt capitale
    element
    symbol
    singular
"""
_ASIDES = """
    id guid uuid key index idx no nr num number numero número nummer # № 番号
    level levels niveau nivel jlpt hsk cefr grade difficulty 级别
    lesson week unit chapter section page lektion leçon lección kapitel урок
    category topic theme group deck kategorie thema catégorie categoría
    tag tags
    pos part speech type class wortart 品詞 词性
    gender genus genre género article artikel
    plural
    frequency freq rank count
    reading readings kana hiragana katakana furigana onyomi kunyomi 読み
    romaji romanization romanisation transliteration pinyin zhuyin 拼音
    pronunciation phonetic phonetics ipa transcription aussprache транскрипция
    traditional
    example examples sentence sentences context usage beispiel beispielsatz
    example exemple ejemplo esempio exemplo esimerkki пример 例文 例句
    note notes comment comments hint extra mnemonic notiz
    audio sound image picture url link
    date
"""
# These may be part of a name, but are none by themselves.
_FILLERS = frozenset(
    {"of", "in", "the", "text", "language", "side", "name"}
    | {"simple", "form", "tense"}
)
# Such as "Column 1", "lang2" or "Side B".
_NUMBERED = re.compile(
    r"(?:col|column|field|lang|language|side|spalte|word)[ _]?[\dab]",
    re.IGNORECASE,
)
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# A language's code, such as "de", may well be a word in another.
_LONGEST_CODE = 3
_TOKEN = re.compile(r"[^\W\d_]+|[#№]")
_BRACKETED = re.compile(r"\(.*\)")
_LONGEST_NAME = 40
# tools/language_names.py writes it, in the form of the lines above.
_LANGUAGES = Path(__file__).with_name("language_names.txt")


@functools.cache
def _meanings() -> Mapping[str, str]:
    """Return the meaning of each word that may name a column."""
    text = _LANGUAGES.read_text(encoding="utf-8") + _SURE + _SIDES + _ASIDES
    lines = map(str.split, text.casefold().splitlines())
    return MappingProxyType({word: line[0] for line in lines for word in line})


def _words(cell: str) -> list[str]:
    """Take a name apart.

    :param cell: what may be a column's name, such as "Word (English)".
    :return: its words, less any in brackets.
    """
    if len(cell) > _LONGEST_NAME:
        return []
    words = _TOKEN.findall(_HUMP.sub(" ", _BRACKETED.sub("", cell)).casefold())
    return [word for word in words if word not in _FILLERS]


def is_name(cell: str) -> bool:
    """Recognise a name.

    :param cell: any cell.
    :return: whether it is made of the words that name columns.
    """
    words = _words(cell)
    return bool(words) and all(word in _meanings() for word in words)


def is_aside(name: str) -> bool:
    """Tell a column that is about a word from the word and its partner.

    :param name: the column's name.
    :return: whether it names a number, a level, an example or the like.
    """
    return not set(_words(name)).isdisjoint(_ASIDES.split())


def _meaning(name: str) -> frozenset[str]:
    """Translate a name.

    :param name: a cell that `is_name` has passed.
    :return: what it means, in whichever language.
    """
    return frozenset(_meanings()[word] for word in _words(name))


def are_names(cells: Sequence[str]) -> bool:
    """Tell a header from a pair.

    :param cells: a row's filled cells.
    :return: whether two of them, and a third of all, name different things.
        "word, Wort" names one thing twice, so it is a pair.
    """
    meant = set(map(_meaning, filter(is_name, cells)))
    numbered = {cell for cell in cells if _NUMBERED.fullmatch(cell.strip())}
    return len(meant) + len(numbered) >= max(2, len(cells) / 3)


def has_sure_name(cells: Sequence[str]) -> bool:
    """Recognise a header whose other names are unknown.

    :param cells: a row's filled cells.
    :return: whether one is a name such as "Word" or a language's, and no two
        name the same thing.
    """
    names = [cell for cell in cells if is_name(cell)]
    doubtful = (_SIDES + _ASIDES).split()
    return len(set(map(_meaning, names))) == len(names) and any(
        word not in doubtful
        and not (word.isascii() and len(word) <= _LONGEST_CODE)
        for name in names
        for word in _words(name)
    )
