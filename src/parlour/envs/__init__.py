"""PettingZoo and Gymnasium environments; they need the `rl` extra."""

try:
    from parlour.envs import pairs_v0, qwirkle_v0, registry
    from parlour.envs.policy import PolicyBot, actions_for
    from parlour.envs.versus_bot import VersusBot
except ModuleNotFoundError as error:
    error.add_note("The environments need Parlour's 'rl' extra.")
    raise

__all__ = ["PolicyBot", "VersusBot", "actions_for", "pairs_v0", "qwirkle_v0"]

registry.register()
