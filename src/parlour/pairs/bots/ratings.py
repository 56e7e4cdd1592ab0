"""How strong each level of Pairs is, on Elo's scale."""

from types import MappingProxyType

# Fitted by benchmarks/levels.py, with level 1 set at 300.
LEVEL_RATINGS = MappingProxyType(
    {
        "1": 300,
        "2": 435,
        "3": 560,
        "4": 688,
        "5": 819,
        "6": 957,
        "7": 1071,
        "8": 1197,
        "9": 1326,
        "10": 1461,
        "11": 1603,
        "12": 1724,
        "easy": 497,
        "medium": 1030,
        "hard": 1674,
        "expert": 1724,
    }
)
