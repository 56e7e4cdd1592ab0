"""A score sheet on a real server, and a keeper at a phone."""

import itertools
import json

from playwright.sync_api import expect
from websockets.sync.client import connect

from parlour.qwirkle.board import Board
from parlour.qwirkle.notation import Place, Replace
from tests.support.people import arrive

EXAMPLE = "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2 .\n.  G2 G5"


class Sheet:
    """`who` is a token, None for a watcher, or ... for the keeper."""

    def __init__(self, server, names=("Ann", "Ben"), **fields):
        self.server, self._requests = server, itertools.count()
        opened = server.http.post(
            "/api/sheets", json={"names": names, **fields}
        )
        assert opened.status_code == 200, opened.text
        self.code, self.token = opened.json()["code"], opened.json()["token"]

    def call(self, path="", who=..., body=None):
        """GET, or POST if there is a body."""
        token = self.token if who is ... else who
        return self.server.http.request(
            "GET" if body is None else "POST",
            f"/api/sheets/{self.code}{path}",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            json=body,
        )

    def look(self, who=...):
        return self.call("", who).json()

    def socket(self, who=None, **greeting):
        """Return a socket that has sent its greeting."""
        url = f"ws://127.0.0.1:{self.server.port}/api/sheets/{self.code}/live"
        socket = connect(url, proxy=None).__enter__()
        token = self.token if who is ... else who
        socket.send(json.dumps({"token": token} | greeting))
        return socket

    def send(self, path, who=..., **fields):
        usual = {
            "revision": self.look()["revision"],
            "request_id": f"r{next(self._requests)}",
        }
        return self.call(path, who, usual | fields)

    def write(self, *moves, **fields):
        """Write turns that must be accepted, and return the last state."""
        for move in moves:
            answer = self.send("/turns", move=str(move), **fields)
            assert answer.status_code == 200, answer.text
        return answer.json()


def keeping(server, phone, names=("Ann", "Ben"), **fields):
    """Open a sheet whose keeper holds this phone."""
    player = server.player("Ann")
    sheet = Sheet(server, names, player=player, **fields)
    arrive(phone, player).open(f"sheet/{sheet.code}")
    phone.at_version(0)
    return sheet


def scores(device, *totals):
    expect(device(".totals b")).to_have_text([str(n) for n in totals])


def type_score(phone, digits, key="Enter"):
    for digit in digits:
        phone.use(
            phone(".keypad").get_by_role("button", name=digit, exact=True)
        )
    phone.use(phone.button(key))


def correct(phone, number):
    phone.use(phone.button(f"Turn {number},"))
    phone.use(phone.button("Correct it"))


def spot(device, cell):
    return device(f".target[data-cell='{cell}']")


def put_tile(device, cell, tile, offered=True):
    """Enter a tile in two taps, or in three if it is not offered there."""
    device.use(spot(device, cell))
    if not offered:
        device.use(device.button("All tiles"))
    device.use(device(f".picker [data-tile='{tile}']"))
    expect(device(".picker")).to_have_count(0)


def enter_hand(device, tiles):
    for tile in tiles:
        device.use(device(f".hand-entry .whole [data-tile='{tile}']"))


def enter_turn(device, board, move):
    """Enter a move of a real game in tiles."""
    if isinstance(move, Replace):
        device.use(device.button("Swap"))
        device.use(device.button(f"Swapped {len(move.tiles)} tile"))
        return
    if not isinstance(move, Place):
        device.use(device.button("Pass"))
        return
    rest, placed = list(move.tiles), Board()
    while rest:
        cell, tile = next(
            (each for each in rest if _can_follow(board, placed, each[0])),
            rest[0],
        )
        put_tile(device, cell, tile)
        rest.remove((cell, tile))
        placed = placed.adding([(cell, tile)])
    device.use(device.button("Score"))


def _can_follow(board, placed, cell):
    if not placed:
        return any(other in board for other in cell.neighbours())
    after, first = board.adding(placed.items()), next(iter(placed))
    axis = (0, 1) if cell.row == first.row else (1, 0)
    return first in after.line(cell, axis)
