"""The size of a card's picture."""

from parlour.core import files

MAX_BYTES = 15 * files.MEGABYTE
