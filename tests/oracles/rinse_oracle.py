"""Rinse as docs/design/rinse.md states it, one drop and one cell at a time. A board is (rows, drops), as in a file."""

from fractions import Fraction
from functools import cache
from itertools import count

TILES = "#123456789"


class Wall:
    def __init__(self, board):
        rows, drops = board
        self.size = len(rows[0]), len(rows)
        self.cells = {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        self.water = {(x, y): {"load": load, "lean": lean} for x, y, load, lean in drops}

    def board(self):
        width, height = self.size
        rows = tuple("".join(self.cells[x, y] for x in range(width)) for y in range(height))
        order = sorted(self.water, key=lambda place: place[::-1])
        return rows, tuple((x, y, self.water[x, y]["load"], self.water[x, y]["lean"]) for x, y in order)

    def sink(self, x, y):
        return self.cells.get((x, y), "d") == "d"

    def passable(self, x, y):
        return self.sink(x, y) or self.cells[x, y] == "." or (x, y) in self.opened

    def free(self, x, y):
        return self.passable(x, y) and (x, y) not in self.water

    def tray_is_open(self, x, y):
        while self.cells.get((x - 1, y)) == "t":
            x -= 1
        span = range(x, next(end for end in count(x) if self.cells.get((end, y)) != "t"))
        return all((i, y - 1) in self.water for i in span) or any((i, y) in self.water for i in span)

    def outlet(self, x, y, side, pool):
        for far in count(1):
            there = x + side * far
            if not self.passable(there, y):
                return None
            if self.sink(there, y) or self.free(there, y + 1):
                return far
            if pool and (there, y + 1) not in self.water:
                return None

    def aim(self, x, y):
        if self.free(x, y + 1):
            return "down"
        for pool in [True] * ((x, y + 1) in self.water) + [False]:
            ways = [(self.outlet(x, y, side, pool), side != self.water[x, y]["lean"], side) for side in (-1, 1)]
            if ways := [way for way in ways if way[0]]:
                return min(ways)[2]
        return None

    def move(self, x, y, side, down):
        drop = self.water.pop((x, y))
        drop.update(room=3 if down else 1, lean=side or drop["lean"])
        if not self.sink(x + side, y + down):
            self.water[x + side, y + down] = drop
        self.busy = True

    def wash(self, x, y):
        drop = self.water[x, y]
        around = (x, y + 1), (x + drop["lean"], y), (x - drop["lean"], y), (x, y - 1)
        dirty = [place for place in around if self.cells.get(place, ".") in "123456789m"]
        if drop["load"] < drop["room"] and dirty:
            was = self.cells[dirty[0]]
            self.cells[dirty[0]] = "." if was == "m" else TILES[int(was) - 1]
            drop["load"] += 3 if was == "m" else 1
            self.busy = True
        elif drop["load"] > drop["room"] and self.cells.get(around[0], ".") in TILES[:9]:
            self.cells[around[0]] = TILES[TILES.index(self.cells[around[0]]) + 1]
            drop["load"] -= 1
            self.busy = True

    def steps(self, column=0, leans=()):
        """Yields after each step in which something happened."""
        queue, trays = list(leans), [place for place, cell in self.cells.items() if cell == "t"]
        while True:
            self.busy, self.opened = False, {place for place in trays if self.tray_is_open(*place)}
            for drop in self.water.values():
                drop["room"] = 0
            for y in sorted({y for _, y in self.water}, reverse=True):
                aims = {x: self.aim(x, y) for x, row in sorted(self.water) if row == y}
                for x in (x for x in aims if aims[x] == "down"):
                    self.move(x, y, 0, 1)
                for side in (-1, 1):
                    for x in list(aims)[::-side]:
                        if aims[x] == side and self.free(x + side, y):
                            self.move(x, y, side, int(not self.sink(x + side, y) and self.free(x + side, y + 1)))
            if queue and self.cells[column, 0] == "." and (column, 0) not in self.water:
                self.water[column, 0], self.busy = {"load": 0, "lean": queue.pop(0), "room": 3}, True
            for x, y in sorted(self.water, key=lambda place: (-place[1], place[0])):
                self.wash(x, y)
            if not self.busy:
                return
            yield self

    def rest(self, column=0, leans=()):
        for _ in self.steps(column, leans):
            pass
        return self.board()


POUR = -1, 1, -1, 1


def load(rows):
    drops = [(x, y, 0, -1) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "~"]
    return Wall(([row.replace("~", ".") for row in rows], drops)).rest()


def pour(board, column):
    return Wall(board).rest(column, POUR)


def play(board, plan):
    for column in plan:
        board = pour(board, column)
    return board


def grime(board):
    worth = {"m": 3} | {tile: amount for amount, tile in enumerate(TILES)}
    return sum(worth.get(cell, 0) for row in board[0] for cell in row) + sum(drop[2] for drop in board[1])


def shortest(board, tank):
    """The first plan in order of length, then of columns; None if there is none."""
    plans, waiting = {board: ()}, [board]
    for board in waiting:
        if not grime(board):
            return plans[board]
        for column in range(len(board[0][0]) if len(plans[board]) < tank else 0):
            if (after := pour(board, column)) not in plans:
                plans[after] = (*plans[board], column)
                waiting.append(after)
    return None


@cache
def win_chance(board, tank, greedy):
    if not grime(board) or not tank:
        return Fraction(not grime(board))
    options = [after for column in range(len(board[0][0])) if (after := pour(board, column)) != board]
    if greedy:
        options = [after for after in options if grime(after) == min(map(grime, options))]
    return sum((win_chance(after, tank - 1, greedy) for after in options), Fraction()) / max(len(options), 1)
