"""The whole Pairs dialogue: setting a game up, and seeing it through."""

from parlour.console import saves
from parlour.console.context import Context
from parlour.console.pairs import players
from parlour.console.pairs.numbers import read_number, read_seed
from parlour.console.pairs.turns import Turns
from parlour.console.roster import with_computers
from parlour.console.screen import PlayerLeft, Screen
from parlour.console.session import Session
from parlour.core.errors import BadInput
from parlour.core.record import Record
from parlour.core.words import Plural
from parlour.pairs import Deck, Game, new_game
from parlour.pairs.cards import check_count

_Answers = tuple[int, int | None, list[str]]
_USUAL_CARDS = 24
_CARDS_HELP = (
    "Pairs is the memory game: cards lie face down, and a turn shows two.",
    "Type how many cards to deal: 12 is quick, 24 is usual, and 52 is long.",
    "'quit' leaves. '{} --help' tells how to play the computer, or to",
    "carry on with a game.",
)
_SEED_HELP = "Type any whole number. The same number deals the same cards."
_NEW_DEAL = "Enter alone gives a new deal."


def run(
    context: Context,
    rules: str,
    deal: str,
    deck: Deck | None = None,
    is_brief: bool = False,
) -> None:
    """Hold the dialogue.

    :param context: the screen, the extras, and any save to carry on with.
    :param rules: the rule set of a new game.
    :param deal: how a new game is dealt.
    :param deck: how the cards of a new game look.
    :param is_brief: whether a new game asks only for its size and the names.
    :return: nothing.
    """
    try:
        if saved := saves.open_requested(context, Game.name):
            session = Session[Game](context, saved)
        else:
            session = _set_up(context, rules, deal, deck, is_brief)
        if not session.game.is_over:
            context.tip("Type 'help' to see how to play.")
        with session:
            Turns(session).play()
    except PlayerLeft:
        context.screen.say("Why on earth you are giving up the game?")


def _set_up(
    context: Context, rules: str, deal: str, deck: Deck | None, is_brief: bool
) -> Session[Game]:
    """Ask the opening questions, and deal.

    :param context: the screen and the extras.
    :param rules: the rule set.
    :param deal: how to deal.
    :param deck: how the cards look.
    :param is_brief: whether to ask only for the size and the names.
    :return: the game, with its players seated.
    """
    usual = min(_USUAL_CARDS, 2 * len(deck.pairs)) if deck else _USUAL_CARDS
    if is_brief:
        cards, seed, people = _ask_briefly(context, usual)
    else:
        cards, seed, people = _ask_in_full(context, usual, deal)
    names = with_computers(people, (each.name for each in context.bots))
    game = new_game(names, cards, rules, seed, deal, deck=deck)
    if len(game.cards) < cards:
        context.screen.explain(f"This deck makes only {len(game.cards)} cards.")
    return Session(context, saves.Saved(Record(game)), seed)


def _ask_briefly(context: Context, usual: int) -> _Answers:
    """Ask only what the players have to choose.

    :param context: the screen and the extras.
    :param usual: the number of cards that an empty line stands for.
    :return: the number of cards, no seed, and the people's names.
    """
    screen = context.screen
    cards = screen.insist(
        f"How many cards? Press Enter for {usual}: ",
        lambda line: check_count(read_number(line)) if line else usual,
        guidance=[line.format(screen.command("pairs")) for line in _CARDS_HELP],
    )
    return cards, None, players.ask_all_names(screen, len(context.bots))


def _ask_in_full(context: Context, usual: int, deal: str) -> _Answers:
    """Ask the course's questions.

    :param context: the screen and the extras.
    :param usual: the number of cards to suggest.
    :param deal: how the cards will be dealt.
    :return: the number of cards, the seed and the people's names.
    """
    screen, computers = context.screen, len(context.bots)
    # The course's deal has no chance in it but the seed, and a script relies
    # on an empty line being 0.
    can_skip_seed = deal == "fair" and screen.is_interactive
    if can_skip_seed:
        context.tip(f"Try {usual} cards. Leave the seed empty for a new deal.")
    else:
        context.tip(
            f"Try {usual} cards. Any number is a seed, and picks the deal."
        )
    cards = screen.insist(
        "Enter the amount of cards (an even number): ",
        lambda line: check_count(read_number(line)),
        guidance=[line.format(screen.command("pairs")) for line in _CARDS_HELP],
    )
    seed = _ask_seed(screen, can_skip_seed)
    if computers:
        joining = Plural(
            "{count:,} computer will join them.",
            "{count:,} computers will join them.",
            count=computers,
        )
        context.tip(f"Count only the people; {joining}")
    people = players.ask_names(screen, players.ask_count(screen, computers))
    return cards, seed, people


def _ask_seed(screen: Screen, can_skip: bool) -> int | None:
    """Ask for the seed, once.

    :param screen: where to ask.
    :param can_skip: whether an empty line asks for a deal that nobody knows.
    :return: the seed, or None for such a deal.
    """
    otherwise = _NEW_DEAL if can_skip else "Anything else counts as 0."
    try:
        line = screen.ask("Enter a seed value: ", None, [_SEED_HELP, otherwise])
    except BadInput as error:
        screen.explain(f"{error} The seed is 0.")
        return 0
    return None if can_skip and not line else read_seed(line)
