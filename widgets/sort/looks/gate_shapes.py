"""The solid shapes of gates and collars, made to fit a vessel. The origin is the middle of its mouth."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..blocker_art.covers import CLAY, CORD, PLASTER, SACKCLOTH
from ..blocker_art.gates import CORK, LOCK_DOWN, STRING
from ..blocker_art.groups import ROLL
from ..blocker_art.parts import BRASS, STEEL, UNKNOWN, WAX
from .art_quads import BOLD
from .solid_parts import Fit, Leaves, Material, Part, Seen
from .surfaces import around, block, circle, joined, moved, ring, surface, turned, wire

LOCK_DEPTH = 0.11  # from a padlock's middle to its face, in its own sizes
_IRON = "#8f9bb3"  # which shows on a light backdrop too
_MOST_LINKS = 40  # in a chain


@lru_cache(maxsize=128)
def parts_of(shape: str, fit: Fit) -> tuple[Part, ...]:
    """`shape` is the key of a kind of gate, or the name of one of the other shapes."""
    return tuple(SHAPES[shape](fit))


@lru_cache(maxsize=64)
def collar(fit: Fit, down: float) -> Part:
    top, low = -0.1 - down, -0.1 - down - 0.2 * BOLD
    upper, lower = fit.radius([top, low]).tolist()
    profile = [(lower, low), (lower + 0.07, low), (lower + 0.11, low + 0.05), (upper + 0.11, top - 0.05)]
    return Part(turned([*profile, (upper + 0.07, top), (upper, top)], fit.sides), Material.GLOSS)


@lru_cache(maxsize=2)
def padlock(draft: bool) -> tuple[Part, Part]:
    """The size of the flat one, with its body's middle at the origin."""
    bend = np.linspace(0, math.pi, 6 if draft else 12)
    path = [(0.2, 0.2, 0), *((0.2 * math.cos(turn), 0.36 + 0.2 * math.sin(turn), 0) for turn in bend), (-0.2, 0.2, 0)]
    shackle = wire(np.array(path), (0, 0, 1), 0.06, 5 if draft else 10)
    body = block((0.4, 0.28, LOCK_DEPTH), 0.08, 2 if draft else 4)
    return Part(body, Material.GLOSS), Part(shackle, Material.METAL, _IRON)


def lock_place(fit: Fit) -> tuple[float, float]:
    """The y and z of the middle of a padlock on a vessel."""
    return 0.1 - LOCK_DOWN, max(fit.lip + 0.04, float(fit.radius(-0.4))) + LOCK_DEPTH * BOLD


@lru_cache(maxsize=8)
def roll(height: float, draft: bool) -> Part:
    """Of a carpet, hanging from the origin."""
    coils = [(0.25 - 0.042 * step, 0.03 * (step % 2)) for step in range(7)]
    return Part(turned([(0.25, -height), (0.25, -0.04), *coils], 10 if draft else 24), Material.SACK, ROLL)


def _cap(radius: float, low: float, high: float, bevel: float) -> list[tuple[float, float]]:
    edge = [(radius - bevel * (1 - math.cos(turn)), high - bevel * (1 - math.sin(turn))) for turn in (0, 0.5, 1, 1.57)]
    return [(radius - 0.04, low), (radius, low + 0.04), *edge, (0, high)]


def _sealed_cork(fit: Fit) -> list[Part]:
    turns, reach = circle(fit.fine), max(fit.lip + 0.06, 0.56)
    drips = -0.3 - 0.3 * np.maximum(np.cos(7 * turns + 1), 0) ** 0.7 * (0.7 + 0.3 * np.cos(3 * turns))
    hem = [around(fit.radius(drips) + out, drips + up, turns) for out, up in ((0, 0), (0.07, 0.04))]
    seal = [around(max(radius, 1e-3), y, turns) for radius, y in _cap(reach, -0.2, 0.56, 0.2)]
    knob = turned(_cap(0.3, 0.5, 0.78, 0.06), fit.sides)
    return [
        Part(surface(np.array(hem + seal)), Material.GLOSS, WAX, Leaves.UPWARDS, seen=Seen.COVERING),
        Part(knob, Material.CORK, CORK, Leaves.UPWARDS, seen=Seen.COVERING),
    ]


def _chains(fit: Fit) -> list[Part]:
    """Two wind down the vessel from a steel cap, and cross in front."""
    share = np.linspace(0, 1, 120)
    ys = -0.14 + (fit.foot + 0.6) * share
    path = around(fit.radius(ys) + 0.045, ys, (1.2 * share - 0.6) * math.pi)
    gone = np.concatenate([[0], np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()])
    marks = np.linspace(0, gone[-1], min(max(round(gone[-1] / (0.27 if fit.draft else 0.2)), 2), _MOST_LINKS) + 1)
    joints = np.column_stack([np.interp(marks, gone, axis) for axis in path.T])
    loop, links = circle(4 if fit.draft else 10)[:, None] + math.pi / 2, []
    for chain in (joints, joints * (-1, 1, 1)):
        for number, (start, end) in enumerate(pairwise(chain)):
            flat = np.cross(end - start, start * (1, 0, 1))
            out = np.cross(flat, end - start)
            wide, axis = (each / np.linalg.norm(each) for each in ((out, flat) if number % 2 else (flat, out)))
            link = (start + end) / 2 + 0.66 * (end - start) * np.sin(loop) + 0.075 * wide * np.cos(loop)
            links.append(wire(link, axis, 0.03, 3 if fit.draft else 5))
    low = fit.foot + 0.46
    links.append(ring(float(fit.radius(low)) + 0.03, low, 0.045, fit.sides))
    cap = turned(_cap(fit.lip + 0.04, -0.2, 0.2, 0.08), fit.sides)
    return [
        Part(joined(*links), Material.METAL, _IRON, Leaves.FALLING),
        Part(cap, Material.METAL, STEEL, Leaves.UPWARDS, seen=Seen.COVERING),
    ]


def _cone(fit: Fit, foot: float, top: float) -> list[Part]:
    """Hollow, with a white rim."""
    profile = [(foot - 0.03, -0.16), (foot, -0.12), (foot, -0.04), (foot + (top - foot) * 0.06, 0.02), (top, 0.62)]
    return [
        Part(turned(profile, fit.sides), Material.GLOSS, seen=Seen.HOLLOW),
        Part(ring(top, 0.62, 0.04, fit.sides), Material.GLOSS, "#ffffff"),
    ]


def _target(fit: Fit) -> list[Part]:
    foot, body, lip = fit.foot, fit.body, fit.lip
    stand = [(body + 0.2, foot), (body + 0.2, foot + 0.1), (body + 0.06, foot + 0.18), (body + 0.04, foot + 0.4)]
    crown = [(lip - 0.03, -0.2), (lip + 0.02, -0.15), (lip + 0.02, 0), (max(lip + 0.1, 0.68), 0.36)]
    ys = np.linspace(foot + 0.3, -0.1, 24)
    posts = (np.column_stack([side * (np.maximum(fit.radius(ys), lip - 0.08) + 0.04), ys, 0 * ys]) for side in (-1, 1))
    gold = [turned(stand, fit.sides), turned(crown, fit.sides), ring(crown[-1][0], 0.36, 0.045, fit.sides)]
    return [
        Part(
            joined(*gold, *(wire(post, (0, 0, 1), 0.05, 6) for post in posts)), Material.METAL, BRASS, seen=Seen.HOLLOW
        )
    ]


def _curtain(fit: Fit, *, drawn: bool) -> list[Part]:
    """Two pleated halves hang from a canopy. Those that are not `drawn` are tied back."""
    down, along = np.linspace(1, 0, 3 if drawn else 12)[:, None], np.linspace(0, 1, 22 if fit.draft else 64)
    gap = -0.02 if drawn else np.interp(down, (0, 0.2, 0.55, 1), (0.08, 0.4, 0.8, 0.5))
    radii = fit.body + 0.1 + (0.04 + 0.04 * down) * np.cos(14 * math.pi * along)
    right = around(radii, 0.1 + (fit.foot - 0.1) * down, gap + (math.pi - gap) * along)
    reach, turns = fit.body + 0.17, circle(fit.fine)
    dome = [(reach, -0.06), (reach, 0.16), (reach - 0.08, 0.25), (0.3, 0.36), (0.05, 0.5)]
    canopy = [around(reach, -0.16 - 0.16 * np.abs(np.sin(4.5 * turns)), turns), *(around(*at, turns) for at in dome)]
    seen = Seen.COVERING if drawn else Seen.HOLLOW
    knob = moved(block((0.09, 0.09, 0.09), 0.09, 3), (0, 0.55, 0))
    return [
        Part(surface(right), Material.CLOTH, "", Leaves.RIGHT, seen),
        Part(surface(right[:, ::-1] * (-1, 1, 1)), Material.CLOTH, "", Leaves.LEFT, seen),
        Part(surface(np.array(canopy)), Material.CLOTH, seen=Seen.COVERING),
        Part(joined(ring(reach, 0.1, 0.055, fit.sides), knob), Material.METAL, BRASS, seen=Seen.COVERING),
    ]


def _bag(fit: Fit) -> list[Part]:
    foot, body, turns = fit.foot, fit.body, circle(fit.fine)
    shoulder = max(fit.lip + 0.04, float(fit.radius(-0.25)) + 0.08)
    # A radius, a height, and the depth of the creases there.
    rows = [(body - 0.05, foot, 0.0), (body + 0.15, foot + 0.12, 0.02), (body + 0.2, 0.85 * foot, 0.02)]
    rows += [(body + 0.13, 0.55 * foot, 0.012), (body + 0.09, max(0.25 * foot, -0.6), 0.02), (shoulder + 0.03, 0, 0.03)]
    rows += [
        (shoulder - 0.07, 0.17, 0.04),
        (0.19, 0.36, 0.025),
        (0.27, 0.5, 0.05),
        (0.42, 0.7, 0.08),
        (0.08, 0.56, 0.0),
    ]
    creases = np.sin(9 * turns + 1.5 * np.sin(2 * turns))
    sack = surface(np.array([around(radius + deep * creases, y, turns) for radius, y, deep in rows]))
    return [
        Part(sack, Material.SACK, SACKCLOTH, Leaves.SINKING, seen=Seen.COVERING, window=True),
        Part(ring(0.23, 0.36, 0.07, fit.sides), Material.CLOTH, CORD, Leaves.UPWARDS, seen=Seen.COVERING),
    ]


def _plaster(fit: Fit) -> list[Part]:
    ys, turns = np.linspace(fit.foot, -0.05, 6 if fit.draft else 28)[:, None], circle(fit.sides)
    lumps = 0.014 * np.sin(9 * ys + 2 * turns) + 0.012 * np.sin(5 * ys - 3 * turns)
    radii = np.maximum(fit.radius(np.minimum(ys - 0.12, -0.3).clip(0.5 * fit.foot)), fit.lip - 0.06) + 0.11
    top = [around(max(radius, 1e-3), y, turns) for radius, y in _cap(float(radii[-1, 0]), 0, 0.24, 0.2)[2:]]
    cast = surface(np.concatenate([around(radii + lumps, ys, turns), top]))
    return [Part(cast, Material.PLASTER, PLASTER, Leaves.IN_SHARDS, seen=Seen.COVERING, window=True)]


def _clay(fit: Fit) -> list[Part]:
    """A pot that is broken down at the front, since the tube is seen and poured into."""
    turns, tall = circle(24 if fit.draft else 48), -0.68 * fit.foot
    jagged = np.interp(turns, circle(24), 0.16 * np.sin(np.arange(25) % 24 * 2.4))
    rim = (
        np.minimum(0.5, 0.3 * tall) + (tall - 0.6) * np.clip(np.abs(turns) - 0.72, 0, 0.6) / 0.6 + jagged * min(tall, 1)
    )
    ups = np.linspace(0, 1, 4 if fit.draft else 8)[:, None] * rim
    outside = around(fit.body + 0.07 + 0.13 * np.sin(np.pi * np.minimum(ups / tall, 1) ** 0.6), fit.foot + ups, turns)
    inside = around(fit.body, fit.foot + ups[[-1, 1]], turns)
    pot = joined(surface(outside), surface(np.array([outside[-1], inside[0]]), faceted=True), surface(inside))
    return [Part(pot, Material.CLAY, CLAY, Leaves.IN_SHARDS)]


def _ice(fit: Fit) -> list[Part]:
    """Its top is open, since a frozen tube can be poured into."""
    turns, top = circle(8) + 0.2, -min(0.5, -0.2 * fit.foot)
    rows = np.arange(5)[:, None]
    rough = np.sin(7.3 * rows + 2.6 * (np.arange(9) % 8) ** 1.3)
    ys = fit.foot + (top - fit.foot) * (rows + 0.22 * rough * (rows > 0)) / 4
    crystal = around(fit.body + 0.17 + 0.04 * rough[::-1], ys, turns)
    inner = around(fit.radius(ys[-1] + 0.1), ys[-1] + 0.1, turns)
    return [Part(surface(np.concatenate([crystal, [inner]]), faceted=True), Material.ICE, "#9fe0ff", Leaves.SINKING)]


def _sleeve(fit: Fit) -> list[Part]:
    ys = np.concatenate([[fit.foot, fit.foot + 0.08], np.linspace(max(0.5 * fit.foot, -1.3), -0.06, 10)])
    radii = fit.radius(np.maximum(ys - 0.08, 0.5 * fit.foot)) + 0.025
    sleeve = turned(list(zip(radii, ys, strict=True)), fit.sides)
    return [Part(sleeve, Material.SACK, UNKNOWN, Leaves.SINKING, Seen.COVERING)]


SHAPES = {
    "cork": _sealed_cork,
    "locked": _chains,
    "counter-lock": _chains,
    "key-lock": _chains,
    "pour-in-only": lambda fit: _cone(fit, fit.lip + 0.01, max(fit.lip + 0.15, 0.68)),
    "take-only": lambda fit: _cone(fit, max(fit.lip + 0.04, 0.56), 0.26),
    "colour-tag": lambda fit: [
        Part(ring(float(fit.radius(-0.15)) + 0.02, -0.15, 0.04, fit.sides), Material.CLOTH, STRING)
    ],
    "curtain": lambda fit: _curtain(fit, drawn=True),
    "tied-curtain": lambda fit: _curtain(fit, drawn=False),
    "bag": _bag,
    "plaster": _plaster,
    "clay": _clay,
    "frozen": _ice,
    "sleeve": _sleeve,
    "target": _target,
}
