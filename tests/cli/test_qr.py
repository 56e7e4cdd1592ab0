"""The QR code in the terminal."""

import pyte
import segno

from parlour.cli.qr import draw_qr

URL = "http://192.168.100.200:8000/"


def test_every_module_has_its_own_colour_whatever_the_theme():
    modules = [
        ["000000" if dark else "ffffff" for dark in row]
        for row in segno.make_qr(URL).matrix_iter(border=4)
    ]
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(draw_qr(URL).replace("\n", "\r\n") + "!")
    shown = []
    for y in range(screen.cursor.y + 1):
        cells = [screen.buffer[y][x] for x in range(len(modules))]
        shown.append([cell.bg for cell in cells])
        shown.append([c.fg if c.data == "▄" else c.bg for c in cells])
    assert shown == [*modules, modules[-1]]
    after = screen.buffer[screen.cursor.y][len(modules)]
    assert (after.data, after.fg, after.bg) == ("!", "default", "default")
