"""The commands run in a folder of their own, as the consoles do."""

from tests.support.console import isolated

__all__ = ["isolated"]
