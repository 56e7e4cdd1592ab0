"""How strong each level of Qwirkle is, on Elo's scale."""

from types import MappingProxyType

# Fitted by benchmarks/levels.py, with level 1 set at 300.
LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 438,
        "3": 597,
        "4": 758,
        "5": 939,
        "6": 1092,
        "7": 1241,
        "8": 1404,
        "9": 1571,
        "10": 1712,
        "11": 1902,
        "12": 1981,
        "easy": 985,
        "medium": 1712,
        "greedy": 1712,
        "hard": 1927,
        "expert": 1981,
    }
)
