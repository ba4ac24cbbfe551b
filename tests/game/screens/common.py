"""What the tests of several features share."""

import pygame

from solver.engines import Request
from solver.runner import run as search

CORNER = "tray A.#/#../B.. goal .../.../..A"
NEAR = "1 2 3/4 5 6/0 7 8"
BEGUN = ["left", "right", "up", "down"]


def pasted(launch, text):
    player = launch()
    player.paste(text)
    player.settle()
    return player


def stored(player):
    player.settle()
    return [record.exported() for record in player.session.storage.records.everything().result()]


def carry(player, *cells, size=None):
    first, *later = (player.cell(cell, size) for cell in cells)
    player.frame(0.6)
    player.post(pygame.MOUSEBUTTONDOWN, pos=first, button=1)
    for pixel in later:
        player.move(pixel)
    player.post(pygame.MOUSEBUTTONUP, pos=(later or [first])[-1], button=1)
    player.frame(0.5)


def stars(player):
    player.press("m")
    player.settle()
    earned = int(player.text.split("You have ")[-1].split()[0])
    player.press("escape")
    return earned


def distance(puzzle):
    return search(Request(puzzle, many=True)).moves


def targets(player):
    """The moves that the window gives for three stars and for two, or None for one that is lost."""
    tips = (player.spot(f"{count} stars").tip for count in (3, 2))
    return tuple(next((int(word) for word in tip.split() if word.isdigit()), None) for tip in tips)
