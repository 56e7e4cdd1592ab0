"""Learn Pairs by self-play from wins and losses, then meet random play.

The policy is a softmax over the cards, with one weight for each kind of card,
trained by REINFORCE. It needs the `rl` extra.
"""

import numpy as np

from parlour.arena import play_match
from parlour.envs import PolicyBot, pairs_v0

CARDS = 12
EPISODES = 300
RATE = 0.1
CHOSEN = 2
# Unseen, seen, one of a known pair, or the match of the card that is up; and
# each of those for a turn's first card and for its second.
KINDS = 4 * 2

chance = np.random.default_rng(1)


def kinds(observation):
    """Sort the cards by what the observation tells of them."""
    states, faces = observation[:CARDS], observation[CARDS : 2 * CARDS]
    seen = faces > 0
    paired = seen & (np.bincount(faces)[faces] == 2)
    up = faces[states == CHOSEN]
    return seen.astype(int) + paired + np.isin(faces, up) + 4 * len(up)


def act(weights, seen):
    """Draw a card; also return the gradient of its log-probability."""
    kind = kinds(seen["observation"])
    odds = np.exp(weights[kind]) * seen["action_mask"]
    odds /= odds.sum()
    card = chance.choice(CARDS, p=odds)
    return card, np.eye(KINDS)[kind[card]] - np.bincount(kind, odds, KINDS)


def train():
    """Return weights that have moved towards what each winner did."""
    weights, env = np.zeros(KINDS), pairs_v0.env(cards=CARDS)
    for episode in range(EPISODES):
        env.reset(seed=episode)
        gradients = {agent: np.zeros(KINDS) for agent in env.agents}
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            if terminated or truncated:
                weights += RATE * reward * gradients[agent]
                env.step(None)
            else:
                card, gradient = act(weights, seen)
                gradients[agent] += gradient
                env.step(card)
    return weights


def as_bot(weights):
    """Wrap a policy; with weights of 0 it plays at random."""
    return PolicyBot(lambda seen: act(weights, seen)[0])


if __name__ == "__main__":
    bots = [as_bot(train()), as_bot(np.zeros(KINDS))]
    learner = play_match("pairs", bots, cards=CARDS, seed=1).players[0]
    low, high = learner.interval
    print(
        f"Against random play the policy won {learner.win_rate:.0%} of "
        f"{learner.games} games (95% interval: {low:.0%} to {high:.0%})."
    )
