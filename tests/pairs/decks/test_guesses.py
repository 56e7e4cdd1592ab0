"""Lists in the shapes that programs export and that teachers keep."""

import json

import pytest

from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.reader import preview
from tests.support.lists import PETS, read, said

GERMAN = (("Hund", "dog"), ("Haus", "house"), ("gehen", "to go"))
GERMAN += (("groß", "big"), ("Baum", "tree"))
JAPANESE = (("山", "mountain"), ("食べる", "to eat"), ("パン", "bread"))
JAPANESE += (("学校", "school"), ("水", "water"))
CHINESE = (("爱", "to love"), ("八", "eight"), ("爸爸", "father"))
CHINESE += (("杯子", "cup"), ("学习", "to study"))
RUSSIAN = (("кошка", "cat"), ("дом", "house"), ("идти", "to go"))
RUSSIAN += (("вода", "water"), ("хлеб", "bread"))
# What else a list may say about each of five words.
ASIDES = {
    "n": ["1", "2", "3", "4", "5"],
    "id": ["w017", "w021", "w022", "w040", "w041"],
    "guid": ["f]8k~2Lq", "Bz$9w!aX", "q3<Vv|0p", "Hh7*e@Rt", "m4}Yc^1s"],
    "pos": ["noun", "noun", "verb", "adj.", "noun"],
    "often": ["1520", "988", "20113", "45", "701"],
    "topic": ["Basics", "Basics", "Basics", "Home", "Home"],
    "ipa": ["/h\u028ant/", "/haus/", "/ge\u02d0n/", "/gro\u02d0s/", "/baum/"],
    "kana": ["やま", "たべる", "パン", "がっこう", "みず"],
    "romaji": ["yama", "taberu", "pan", "gakkou", "mizu"],
    "pinyin": ["ài", "bā", "bàba", "bēizi", "xuéxí"],
    "tones": ["ai4", "ba1", "ba4 ba5", "bei1 zi5", "xue2 xi2"],
    "old": ["愛", "八", "爸爸", "杯子", "學習"],
}


def written(words, head, row, tail=""):
    rows = (
        row.format(a=a, b=b, **{k: cells[n] for k, cells in ASIDES.items()})
        for n, (a, b) in enumerate(words)
    )
    return head + "".join(rows) + tail


# A list's words, what stands above them, and the form of each row.
SHAPES = [
    (GERMAN, "", "{a}\t{b}\t{pos}\t{often}\n"),
    (GERMAN, "", "{n}\t{a}\t{pos}\t{often}\t{b}\n"),
    (GERMAN, "", "{id};{topic};{a};{ipa};{b}\r\n"),
    (GERMAN, "", "{a},Das ist {a} hier.,{b}\n"),
    (GERMAN, "", '"{a}","{b}","https://example.org/{n}.mp3"\n'),
    (GERMAN, "", "{n},{often},{a},{b}\n"),
    (GERMAN, ",de,en\n", "{n},{a},{b}\n"),
    (GERMAN, "Rank\tLemma\tPart of speech\tGloss\n", "{n}\t{a}\t{pos}\t{b}\n"),
    (GERMAN, "word_de,word_en,example_de\n", '{a},{b},"Ja, {a}; gut."\n'),
    (GERMAN, "Saksa;Englanti\n", "{a};{b}\n"),
    (GERMAN, "German word,English translation\n", "{a},{b}\n"),
    (GERMAN, "Name:,Class:\n\nGerman,English\n", "{a},{b}\n"),
    (GERMAN, "Unit 4;;\nNr.;Deutsch;Englisch\n", "{n}.;{a};{b}\n"),
    (GERMAN, "# Source: a book, page 3\n# Licence: none\n", "{a},{b}\n"),
    (GERMAN, "#word\tmeaning\n", "{a}\t{b}\n"),
    (GERMAN, "", "// {topic}\n{a} = {b}\n"),
    (GERMAN, "", "## {topic}\n\n- **{a}** \N{EN DASH} {b}\n\n"),
    (GERMAN, "", "Lesson {n}\n{a} - {b}\n"),
    (GERMAN, "Words\n=====\n\n", "{n}. {a}: {b}\n"),
    (GERMAN, "", "{n}.\t{a} - {b}\n"),
    (GERMAN, "", "{a} -> {b}\n"),
    (GERMAN, "", "{a} => {b}\n"),
    (GERMAN, "", "{a}::{b}\n"),
    (GERMAN, "", "{a}\N{EM DASH}{b}\n"),
    (GERMAN, "", "{a} / {b}\n"),
    (GERMAN, "", "{a:<12}{b}\n"),
    (GERMAN, "", "{a}|{b}|{pos}\n"),
    (GERMAN, "", "{a} - {ipa} - {b}\n"),
    (GERMAN, "", "{a},{b};"),
    (GERMAN, "", "{a}\t{b}\n\n"),
    (GERMAN, "", "{a}\n{b}\n\n"),
    (GERMAN, "Week 3\n\n", "{a}\n{b}\nIt is, or was, {b}.\n\n"),
    (GERMAN, "", "Front: {a}\nBack: {b}\n"),
    (GERMAN, "", "Q{n}: {a}\nA{n}: {b}\n---\n"),
    (GERMAN, "", "{n}. {a}\n   {b}\n"),
    (
        GERMAN,
        "# Words\n\nLearn these, please.\n\n| # | Wort | Sinn |\n|-:|:--|--|\n",
        "| {n} | **{a}** | `{b}` |\n",
    ),
    (GERMAN, "", "## {topic}\nA | B\n--- | ---\n{a} | {b}\n\nSome text.\n\n"),
    (
        GERMAN,
        "#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n",
        "{guid}\t{topic}\t<div>{a}</div>\t{b}[sound:{n}.mp3]\n",
    ),
    (GERMAN, "", "{a}[sound:{n}.mp3];<i>{b}</i>\n"),
    (GERMAN, "", '{{"de": "{a}", "id": {n}, "en": "{b}"}}\n'),
    (GERMAN, "", "German,English,{a},{b}\n"),
    (GERMAN, "Column 1,Column 2\n", "{a},{b}\n"),
    (GERMAN, "germanWord,englishWord\n", "{a},{b}\n"),
    (GERMAN, "Word,Tok Pisin\n", "{a},{b}\n"),
    (GERMAN, "Từ vựng,Phiên âm,Nghĩa\n", "{a},{ipa},{b}\n"),
    (GERMAN, "# A dictionary\n# Date\t2020\n\n", "{a}\t{b}\t{pos}\t\n"),
    (GERMAN, "", "{a}\t{b}\tFrom example.org, number {often}\n"),
    (GERMAN, "", "{a} {ipa} {b}\n"),
    (GERMAN, "", "- word: {a}\n  meaning: {b}\n"),
    (GERMAN, "---\n", '{a}: "{b}"\n'),
    (GERMAN, "", "'{a}','{b}'\n"),
    (GERMAN, "---\ntitle: Words\n---\n", "* *{a}* - {b}\n"),
    (GERMAN, "| | |\n|-|-|\n", "| [{a}](https://example.org) | {b} |\n"),
    (GERMAN, "Kelime,Anlam\n", "{a},{b}\n"),
    (GERMAN, "Prompt,Response\n", "{a},{b}\n"),
    (GERMAN, "German noun,English noun\n", "{a},{b}\n"),
    (GERMAN, "Mine,English,Seen?,Box,Due,Tags,Left\n", "{a},{b},x,x,x,x,x\n"),
    (GERMAN, "", "{a}////{b}\n"),
    (GERMAN, "", "- [ ] `{a}` - _{b}_\n"),
    (GERMAN, "", "> **{a}**: *{b}*<br>\n"),
    (GERMAN, "|A|B|\n|-|-|\n", "|*{a}*|_{b}_|\n"),
    (JAPANESE, "", "{a},{kana},{b}\n"),
    (JAPANESE, "", "{a}\t{kana}\t{romaji}\t{b}\n"),
    (
        JAPANESE,
        "expression,reading,meaning,tags,guid\n",
        "{a},{kana},{b},JLPT JLPT_5,{guid}\n",
    ),
    (JAPANESE, "id,level,kanji,kana,english\n", "{n},N5,{a},{kana},{b}\n"),
    (JAPANESE, "jp_text,yomi,eigo\n", "{a},{kana},{b}\n"),
    (JAPANESE, "", "{a}\u3000{b}\n"),
    (CHINESE, "", "{a}\t{old}\t{tones}\t{pinyin}\t{b}\n"),
    (CHINESE, "", "{n},{a},{pinyin},{b}\n"),
    (
        CHINESE,
        "HSK,Simplified,Traditional,Pinyin,Def\n",
        "1,{a},{old},{pinyin},{b}\n",
    ),
    (CHINESE, "", "{a} {b}\n"),
    (CHINESE, "", "{a}\uff1a{b}\n"),
    (CHINESE, "", "{a}\uff0c{b}\n"),
    (RUSSIAN, "", "{a}\n{b}\n"),
    (RUSSIAN, "", "{a}\n\n{b}\n\n"),
    (RUSSIAN, "bare\ttranslations_en\tgender\n", "{a}\t{b}\tm\n"),
    (RUSSIAN, "Слово;Перевод\n", "{a};{b}\n"),
]


@pytest.mark.parametrize(
    ("words", "head", "row"),
    SHAPES,
    ids=lambda part: part[:30] if isinstance(part, str) else "",
)
def test_a_list_of_each_shape_gives_its_words(words, head, row):
    reading = read(written(words, head, row))
    assert (reading.deck.pairs, reading.halves) == (words, [])


@pytest.mark.parametrize(
    "value",
    [
        dict(PETS),
        PETS,
        [
            {"id": n, "term": a, "definition": b}
            for n, (a, b) in enumerate(PETS)
        ],
        {"title": "Pets", "cards": [{"q": a, "a": b} for a, b in PETS]},
        {"en": [a for a, _ in PETS], "fi": [b for _, b in PETS]},
        {"version": 1, "words": dict(PETS)},
        {a: {"level": 1, "meanings": [b]} for a, b in PETS},
        {"cats": PETS[:1], "dogs": PETS[1:]},
        {"cats": dict(PETS[:1]), "dogs": dict(PETS[1:])},
        [
            {
                "lesson": 1,
                "words": [{"text": {"en": a, "fi": b}} for a, b in PETS],
            }
        ],
        [
            {"name": a, "trans": [b], "uses": [{"text": f"A {a}."}]}
            for a, b in PETS
        ],
    ],
)
def test_json_of_each_shape_gives_its_words(value):
    assert read(json.dumps(value, indent=1)).deck.pairs == PETS


@pytest.mark.parametrize(
    ("between", "wanted"),
    [
        (",", [("via", "road, way"), ("aqua", "water"), ("res", "thing; it")]),
        (";", [("via", "road, way"), ("res", "thing, matter")]),
        (";", [("a half", "0,5"), ("a quarter", "0,25")]),
        (" - ", [("go", "went, gone"), ("see", "saw, seen")]),
        (" - ", [("der Hund, -e", "dog"), ("das Haus, -er", "house")]),
        (" - ", [("noon", "12:00"), ("tea", "16:30")]),
        (" - ", [("a", "b - c"), ("d", "e"), ("f", "g")]),
        (": ", [("big", "large, great"), ("tiny", "small, little")]),
        (" = ", [("12 : 3", "4"), ("10 - 3", "7"), ("1,5 + 1", "2,5")]),
        ("\t", [("a, b", "c; d"), ("e, f", "g - h")]),
        ("\t", [("#", "hash"), ("//", "comment"), ("---", "rule")]),
        ("\t", [("<p>", "paragraph"), ("<!-- -->", "comment"), ("a", "</p>")]),
        ("\t", [('["a"]', "a list"), ('{"a": 1}', "a dict")]),
        (
            "\t",
            [("der", "Hund"), ("der", "Baum"), ("die", "Tür"), ("die", "Uhr")],
        ),
        (",", [("word", "Wort"), ("question", "Frage")]),
        (",", [("English", "anglais"), ("German", "allemand")]),
        (",", [("Hund", "der"), ("Baum", "der"), ("Tisch", "der")]),
        (" ", [("apple", "苹果\uff0c苹果树"), ("book", "书\uff1b预订")]),
        (" ", [("go", "vi.去\uff1b走"), ("able", "a. 能干\uff1b有才")]),
        ("\n", [("Who wrote it?", "Homer"), ("Where is it?", "Troy")]),
        (",", [("de", "of"), ("y", "and"), ("que", "that")]),
        (" ", [("кошка", "cat"), ("большой дом", "big house")]),
    ],
)
def test_punctuation_in_a_card_does_not_split_it(between, wanted):
    reading = read("\n".join(map(between.join, wanted)))
    assert list(reading.deck.pairs) == wanted


@pytest.mark.parametrize(
    "words",
    [
        ["ice cream", "hot dog", "T-shirt", "well-known"],
        ["12:30", "9:15", "1:00"],
        ["1914\N{EN DASH}1918", "1939\N{EN DASH}1945"],
        ["https://a.example", "https://b.example"],
        ["and/or", "he/she"],
    ],
)
def test_single_cards_stay_whole_and_a_note_says_so(words):
    reading = read("\n".join(words))
    assert reading.deck.pairs == tuple(zip(words, words, strict=True))
    assert "both cards" in said(reading)


@pytest.mark.parametrize(
    "text",
    [
        "```csv\ncat,kissa\ndog,koira\n```\n",
        f"```json\n{json.dumps(PETS)}\n```",
        f"// Pets\n{json.dumps(PETS)}",
    ],
)
def test_a_fence_or_a_comment_round_a_list_is_no_part_of_it(text):
    assert read(text).deck.pairs == PETS


def test_tabs_that_line_a_list_up_are_one_separator():
    assert read("cat\t\t\tkissa\ndog\t\tkoira").deck.pairs == PETS


def test_a_typist_may_go_from_one_separator_to_another():
    reading = read("cat - kissa\nant -\ndog -koira\nowl- pöllö\nfox = kettu")
    assert reading.deck.pairs == (*PETS, ("owl", "pöllö"), ("fox", "kettu"))
    assert reading.halves == [(1, ("ant", ""))]


def test_the_end_of_a_list_has_its_say():
    opening = [f"a{n}, b{n}\tc{n}" for n in range(200)]
    rest = [f"d{n};e{n}" for n in range(2_000)]
    assert read("\n".join([*opening, *rest])).separator == "semicolon"


def test_a_header_that_is_known_only_by_its_looks_is_owned_up_to():
    reading = read(written(RUSSIAN, "Mine,Yours\n", "{a},{b}\n"))
    assert reading.deck.pairs == RUSSIAN
    assert said(reading) == "The row 'Mine, Yours' was taken for a header."


def test_pairs_that_are_alike_are_counted():
    reading = read("taxi\ttaxi\ncat\tkissa\nradio\tradio")
    assert "2 pairs, both cards show the same text, such as 'taxi'" in said(
        reading
    )


SMALL = (("kissa", "cat"), ("talo", "house"), ("puu", "tree"))
SMALL += (("vesi", "water"), ("kivi", "stone"), ("tie", "road"))


def plain(words):
    return "".join(f"{one},{other}\n" for one, other in words)


def test_capitals_over_two_columns_of_small_letters_are_a_header():
    reading = read(f"Meidän,Teidän\n{plain(SMALL)}")
    assert reading.deck.pairs == SMALL
    assert "taken for a header" in said(reading)


@pytest.mark.parametrize(
    "first", [("maanantai", "Monday"), ("Sieni", "mushroom"), ("Hei!", "Hi!")]
)
def test_other_capitals_in_a_first_pair_leave_it_a_pair(first):
    assert read(plain([first, *SMALL])).deck.pairs == (first, *SMALL)


def test_a_row_with_a_stray_comma_gets_a_note():
    text = written(GERMAN, "", "{a},{b},{pos}\n") + "ja, gern,yes,adv.\n"
    (note,) = (note for note in read(text, "a.csv").notes if note.line)
    assert note.line == 6 and "more cells than the others" in str(note)
    assert "more cells" not in said(read(plain(SMALL) + "a,b,,\n", "a.csv"))


def test_a_list_without_its_first_column_keeps_its_quoted_cells():
    text = 'German,English\n,dog\n,door\n,"big, large"\n,tree\n'
    reading = preview(text.encode(), "a.csv", Choices())
    assert [half.sides for half in reading.halves] == [
        ("", word) for word in ("dog", "door", "big, large", "tree")
    ]


def test_stars_and_underscores_that_are_no_markup_stay():
    wanted = (("__init__", "a_b_c"), ("2*3*4", "24"), ("*ab, *cd", "roots"))
    assert read("\n".join(map("\t".join, wanted))).deck.pairs == wanted


def test_json_is_read_under_lessons_of_any_name():
    words = [{"fi": one, "en": other} for one, other in SMALL]
    lessons = [{"nimi": "A", "sanat": words[:3]}]
    lessons += [{"nimi": "B", "sanat": words[3:]}]
    course = {"kirjat": [{"nimi": "C", "luvut": lessons}]}
    assert read(json.dumps(course)).deck.pairs == SMALL


def test_the_examples_of_a_word_in_json_are_no_lesson():
    examples = [{"fi": f"a{n}", "en": f"b{n}"} for n in range(9)]
    words = [{"en": a, "fi": b, "examples": examples} for a, b in PETS]
    assert read(json.dumps(words)).deck.pairs == PETS


def test_a_table_s_header_that_may_be_a_pair_gets_a_note():
    rows = "|---|---|\n| cat | kissa |\n| dog | koira |"
    assert said(read(f"| English | Finnish |\n{rows}")) == ""
    reading = read(f"| owl | pöllö |\n{rows}")
    assert said(reading) == "The row 'owl, pöllö' was taken for a header."
    assert len(read(f"| owl | pöllö |\n{rows}", header=False).deck.pairs) == 3


def test_facts_about_a_list_are_no_pairs():
    pairs = "cat;kissa\ndog;koira\nowl;pöllö"
    reading = read(f"Name:;Pets\nLevel:;2\n{pairs}", "pets.csv")
    assert reading.deck.pairs == (*PETS, ("owl", "pöllö"))
    assert "Line 2: Skipped the heading 'Level: 2'." in said(reading)
    assert len(read(pairs.replace(";", ":;"), "pets.csv").deck.pairs) == 3
