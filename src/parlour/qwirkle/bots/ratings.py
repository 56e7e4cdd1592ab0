"""How strong each level of Qwirkle is, on Elo's scale."""

from types import MappingProxyType

LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 465,
        "3": 630,
        "4": 795,
        "5": 960,
        "6": 1125,
        "7": 1290,
        "8": 1455,
        "9": 1620,
        "10": 1785,
        "11": 1950,
        "12": 2115,
        "easy": 950,
        "medium": 1785,
        "greedy": 1785,
        "hard": 1950,
        "expert": 2115,
    }
)
