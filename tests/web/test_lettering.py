"""A card's text: where its lines end, and how large it is."""

FIT = """async cases => {
  const {fit} = await import("./static/games/pairs/lettering.js");
  return cases.map(([text, width, height, largest]) =>
    fit(text, {width, height}, {largest, smallest: 14, mayCut: false}));
}"""
PHONE_CARD = 100, 100, 44
PROJECTED_CARD = 260, 170, 100
LINES = {
    "Schmetterling": ["Schmetterling"],
    "Krankenschwester": ["Kranken-", "schwester"],
    "Geschwindigkeitsbegrenzung": ["Geschwin-", "digkeitsbe-", "grenzung"],
    "достопримечательность": ["достоприме-", "чательность"],
    "grandmother/grandfather": ["grandmother/", "grandfather"],
    "great-grandmother": ["great-", "grandmother"],
    "12345678901234567890": ["1234567890", "1234567890"],
}


def test_long_words_break_where_a_reader_expects(screen):
    person = screen().open("players")

    def fit(texts, card):
        return person.run(FIT, [[text, *card] for text in texts])

    assert [found["lines"] for found in fit(LINES, PHONE_CARD)] == [
        *LINES.values()
    ]

    sentence = "今日はとても良い天気なので、友達と「公園」へ行きました。"
    arabic = "فأسقيناكموه" * 4
    word = "Geschwindigkeitsbegrenzung"
    japanese, joined, large = fit([sentence, arabic, word], PROJECTED_CARD)
    assert "".join(japanese["lines"]) == sentence
    assert not [line for line in japanese["lines"] if line[0] in "、。」"]
    assert not [line for line in japanese["lines"] if line[-1] == "「"]
    assert "".join(joined["lines"]) == arabic
    assert large["lines"] == ["Geschwindig-", "keitsbegrenzung"]
    assert min(japanese["size"], large["size"]) >= 25
