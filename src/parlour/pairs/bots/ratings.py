"""How strong each level of Pairs is, on Elo's scale."""

from types import MappingProxyType

LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 415,
        "3": 530,
        "4": 645,
        "5": 760,
        "6": 875,
        "7": 990,
        "8": 1105,
        "9": 1220,
        "10": 1335,
        "11": 1450,
        "12": 1565,
        "easy": 500,
        "medium": 980,
        "hard": 1520,
        "expert": 1565,
    }
)
