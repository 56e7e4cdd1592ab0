"""Draws the page's PNG icons from icon.svg: `python -m tools.page_icons`."""

import io
from typing import NamedTuple
from xml.etree import ElementTree

import pygame

from parlour.core.files import PAGE_FOLDER


class Icon(NamedTuple):
    """One way to draw the icon."""

    pixels: int
    # The shapes' size, beside their size in icon.svg.
    scale: float = 1
    # The system rounds the corners, so the ground fills the square.
    is_square: bool = False
    # Android shows only the outline of a badge, so it has no ground.
    is_badge: bool = False


ICONS = {
    "icon-192": Icon(192),
    "icon-512": Icon(512),
    # A mask may cut off all but a circle of four fifths of the width.
    "maskable-512": Icon(512, scale=0.8, is_square=True),
    "apple-touch-180": Icon(180, is_square=True),
    "badge-96": Icon(96, scale=1.25, is_badge=True),
}


def draw(icon: Icon) -> pygame.Surface:
    """Return icon.svg, drawn in one way."""
    svg = ElementTree.parse(PAGE_FOLDER / "icon.svg").getroot()
    ground, *shapes = svg
    shift = float(ground.attrib["width"]) * (1 - icon.scale) / 2
    placing = f"translate({shift} {shift}) scale({icon.scale})"
    for shape in shapes:
        shape.set("transform", placing)
        if icon.is_badge:
            shape.set("fill", "#ffffff")
    if icon.is_square:
        ground.set("rx", "0")
    if icon.is_badge:
        svg.remove(ground)
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    text = io.BytesIO(ElementTree.tostring(svg))
    return pygame.image.load_sized_svg(text, (icon.pixels, icon.pixels))


if __name__ == "__main__":
    for name, each in ICONS.items():
        pygame.image.save(draw(each), PAGE_FOLDER / "icons" / f"{name}.png")
