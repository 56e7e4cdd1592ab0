"""The bot of own_bot.py as a program: a view a line in, a move a line out.

parlour arena qwirkle "cmd:python examples/protocol_bot.py" easy
"""

import json
import sys

from own_bot import Thrifty

from parlour.qwirkle.view import read_view

bot = Thrifty()
for line in sys.stdin:
    view = read_view(json.loads(line))
    # Without the flush, the arena would wait for a move that is never sent.
    print(bot.choose(view), flush=True)
