"""Checks a review's facts by the rules alone, with none of a coach's code."""

import random
from collections import Counter
from dataclasses import replace

from parlour import IllegalMove

_DEALS = 2000


def check_turn(game, turn):
    """Raise AssertionError at a false fact; `game` is before the turn."""
    if turn["facts"] or game.name == "qwirkle":
        assert turn["reasons"] == [fact["text"] for fact in turn["facts"]]
    for fact in turn["facts"]:
        checks = _PairsChecks if game.name == "pairs" else _QwirkleChecks
        try:
            getattr(checks(game, turn), fact["kind"])(fact)
        except (AssertionError, IllegalMove) as error:
            raise AssertionError(f"{fact}\n{turn['moves']}\n{game}") from error


def _tiles(move):
    return [word[:2] for word in move.split()[1:]]


def _cells(move):
    places = (word.split("@")[1] for word in move.split()[1:] if "@" in word)
    return [tuple(map(int, place.split(":"))) for place in places]


def with_move_down(view, move, hand=None):
    """Return the view with a move's tiles down, and `hand` or what it kept."""
    data = view.to_json()
    data["board"] += [word for word in move.split()[1:] if "@" in word]
    board = type(view).from_json(data).board
    by_code = {str(tile): tile for tile in (*view.hand, *_every_tile(view))}
    if hand is None:
        hand = (Counter(data["hand"]) - Counter(_tiles(move))).elements()
    return replace(view, board=board, hand=tuple(map(by_code.get, hand)))


def _every_tile(view):
    kind = type(view.hand[0])
    return [kind(colour, shape) for colour in range(6) for shape in range(6)]


def count_qwirkles(view, move):
    """Count the lines of six through the cells of a legal move."""
    view.points(move)
    taken, found = {*map(tuple, view.board), *_cells(move)}, set()
    for row, column in _cells(move):
        for down, across in (0, 1), (1, 0):
            for back in range(6):
                steps = range(-back, 6 - back)
                line = {(row + n * down, column + n * across) for n in steps}
                if line <= taken:
                    found.add(frozenset(line))
    return len(found)


def _top_score(view):
    return (
        max(map(view.points, view.legal_moves()), default=0) if view.hand else 0
    )


class _QwirkleChecks:
    def __init__(self, game, turn):
        self.game, self.view = game, game.view(game.turn)
        self.turn, (self.played,) = turn, turn["moves"]
        self.better = turn["better"][0] if turn["better"] else None

    def _kept(self, move):
        return [str(tile) for tile in with_move_down(self.view, move).hand]

    def _names_its_move(self, fact, view):
        assert view.points(fact["move"]) == fact["points"]
        assert str(fact["points"]) in fact["text"]
        assert fact["tiles"] == _tiles(fact["move"])
        assert fact["cells"] == [f"{r}:{c}" for r, c in _cells(fact["move"])]

    def made_qwirkle(self, fact):
        assert count_qwirkles(self.view, self.played) == len(fact["lines"]) > 0

    def missed_qwirkle(self, fact):
        self._names_its_move(fact, self.view)
        assert fact["move"] == self.better
        made = count_qwirkles(self.view, self.played)
        assert count_qwirkles(self.view, fact["move"]) > made

    def missed_going_out(self, fact):
        self._names_its_move(fact, self.view)
        assert self.game.play(self.better).ending == "went_out"
        assert self.game.play(self.played).ending != "went_out"

    def scored_less(self, fact):
        self._names_its_move(fact, self.view)
        assert fact["move"] == self.better
        assert self.view.points(self.played) < fact["points"]
        assert f"Scored {self.view.points(self.played)}," in fact["text"]

    def _reply_view(self, move, tiles):
        # With a bag, no reply earns the bonus.
        return replace(with_move_down(self.view, move, tiles), bag_size=9)

    def opened_spot(self, fact):
        unseen = self.view.to_json()["unseen"]
        assert all(unseen[tile] for tile in fact["tiles"])
        assert self.game.play(self.played).ending != "went_out"
        self._names_its_move(fact, self._reply_view(self.played, fact["tiles"]))
        if self.game.play(self.better).ending != "went_out":
            otherwise = self._reply_view(self.better, fact["tiles"])
            assert _top_score(otherwise) < fact["points"]
        assert abs(self._share_of_deals(fact["tiles"]) - fact["chance"]) < 0.05
        if endings := self._endings():
            assert endings[0]["shows"][1]["move"] == fact["move"]

    def opened_qwirkle(self, fact):
        self.opened_spot(fact)
        view = self._reply_view(self.played, fact["tiles"])
        assert count_qwirkles(view, fact["move"]) > 0

    def _share_of_deals(self, tiles):
        pool = list(Counter(self.view.to_json()["unseen"]).elements())
        sizes = list(self.view.hand_sizes)
        del sizes[self.view.turn]
        chance, held = random.Random(1), 0
        for _ in range(_DEALS):
            dealt = iter(chance.sample(pool, sum(sizes)))
            hands = [{next(dealt) for _ in range(size)} for size in sizes]
            held += any(hand >= set(tiles) for hand in hands)
        return held / _DEALS

    def lost_next_turn(self, fact):
        later = with_move_down(self.view, self.better)
        self._names_its_move(fact, later)
        assert ("Qwirkle" in fact["text"]) == bool(
            count_qwirkles(later, fact["move"])
        )
        ours = _top_score(with_move_down(self.view, self.played))
        assert ours < fact["points"]
        assert (f"only {ours}." in fact["text"]) == (ours > 0)

    def broke_set(self, fact):
        tiles, used = set(fact["tiles"]), set(_tiles(self.played))
        assert len(tiles) == len(fact["tiles"]) >= 3
        assert 1 in (len({t[0] for t in tiles}), len({t[1] for t in tiles}))
        assert tiles <= set(self._kept(self.better))
        assert set() < tiles & used < tiles
        assert not tiles <= set(self._kept(self.played))

    def kept_duplicates(self, fact):
        tile = fact["tiles"][0]
        ours = self._kept(self.played).count(tile)
        assert ours > max(1, self._kept(self.better).count(tile))

    def stuck_tiles(self, fact):
        assert not self.view.bag_size
        for tile in fact["tiles"]:
            assert tile in self._kept(self.played)
            assert not _top_score(self._reply_view(self.played, [tile]))
            if tile in self._kept(self.better):
                assert _top_score(self._reply_view(self.better, [tile]))

    def ending(self, fact):
        game, me = self.game, self.game.turn
        assert fact["move"] in (self.played, self.better)
        assert fact["shows"][0]["move"] == fact["move"]
        for shown in fact["shows"]:
            assert shown["own"] == (game.turn == me)
            game = game.play(shown["move"])
        assert game.is_over
        ours, theirs = game.scores[me], game.scores[1 - me]
        assert ours - theirs == fact["points"]
        last = fact["shows"][-1]["text"]
        assert last.endswith(f"You finish on {ours}, and they on {theirs}.")
        has_bonus = game.ending == "went_out" and self.view.finish_bonus
        assert ("a bonus of 6" in last) == has_bonus
        worse, better = self._endings()
        assert better["points"] - worse["points"] == self.turn["points_lost"]
        assert f"about {self.turn['points_lost']:.0f} po" in self.turn["cost"]

    def _endings(self):
        return [f for f in self.turn["facts"] if f["kind"] == "ending"]

    def costs_later(self, fact):
        assert fact["move"] == self.played
        self._example(fact)

    def pays_later(self, fact):
        assert fact["move"] == self.better
        self._example(fact)

    def _example(self, fact):
        """Its moves fit the board, use tiles that exist, and add up."""
        assert fact["shows"][0]["move"] == fact["move"]
        data, laid = self.view.to_json(), "place"
        loose = Counter(data["unseen"]) + Counter(data["hand"])
        totals = Counter()
        for index, shown in enumerate(fact["shows"]):
            assert shown["own"] == (index % len(data["scores"]) == 0)
            if not (move := shown["move"]).startswith("place"):
                continue
            loose.subtract(_tiles(move))
            points = self._reply_view(laid, _tiles(move)).points(move)
            assert f" for {points}" in shown["text"]
            has_bonus = "a bonus of 6" in shown["text"]
            assert shown is fact["shows"][-1] or not has_bonus
            totals[shown["own"]] += points + 6 * has_bonus
            laid += move.removeprefix("place")
        assert min(loose.values()) >= 0
        assert fact["points"] == totals[True]
        sums = f"you score {totals[True]} and they score {totals[False]}"
        assert sums in fact["text"]


class _PairsChecks:
    def __init__(self, game, turn):
        self.game, data = game, game.view(None).to_json()
        self.shown = {
            c for step in data["history"] for c in _cards(step["move"])
        }
        self.lying = {n for n, card in enumerate(data["cards"]) if card == "#"}
        self.turned = [card for move in turn["moves"] for card in _cards(move)]

    def missed_pair(self, fact):
        one, other = cards = fact["cards"]
        assert one != other
        assert self.game.cards[one] == self.game.cards[other]
        assert set(cards) <= self.lying
        assert set(cards) != set(self.turned)
        in_sight = self.turned[:1] if self.game.rules == "classic" else []
        assert set(cards) <= {*self.shown, *in_sight}

    def turned_again(self, fact):
        assert set() < set(fact["cards"]) <= self.shown & set(self.turned)

    def showed_new(self, fact):
        assert set(fact["cards"]) == set(self.turned) - self.shown


def _cards(move):
    return [int(word) for word in move.split()[1:]]
