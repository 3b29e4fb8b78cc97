"""The standard sort rules, written plainly and apart from the product. Boards are tuples of tuples."""

from itertools import permutations


def quantity(board, source, target, capacity, mode):
    giver, taker = board[source], board[target]
    if source == target or not giver or (taker and taker[-1] != giver[-1]):
        return 0
    run = 1
    while mode == "run" and run < len(giver) and giver[-1 - run] == giver[-1]:
        run += 1
    return min(run, capacity - len(taker))


def moves(board, capacity, mode):
    pairs = permutations(range(len(board)), 2)
    return [(s, t, q) for s, t in pairs if (q := quantity(board, s, t, capacity, mode))]


def pour(board, source, target, amount):
    tubes = list(board)
    tubes[target] += tubes[source][-amount:]
    tubes[source] = tubes[source][:-amount]
    return tuple(tubes)


def complete(tube, capacity):
    return len(tube) == capacity and len(set(tube)) == 1


def won(board, capacity):
    return all(not tube or complete(tube, capacity) for tube in board)


def wins(board, plan, capacity, mode):
    for source, target, amount in plan:
        if amount < 1 or quantity(board, source, target, capacity, mode) != amount:
            return False
        board = pour(board, source, target, amount)
    return won(board, capacity)


def shortest(board, capacity, mode):
    """The fewest moves by breadth-first search, or None."""
    layer, depth = {tuple(sorted(board))}, 0
    seen = set(layer)
    while layer:
        if any(won(state, capacity) for state in layer):
            return depth
        layer = {tuple(sorted(pour(s, *move))) for s in layer for move in moves(s, capacity, mode)} - seen
        seen |= layer
        depth += 1
    return None


def same_puzzle(one, other):
    """By trying every renaming of the colours."""
    ours, theirs = (sorted({unit for tube in board for unit in tube}) for board in (one, other))
    namings = (dict(zip(ours, names, strict=True)) for names in permutations(theirs))
    return len(ours) == len(theirs) and any(
        sorted(tuple(naming[unit] for unit in tube) for tube in one) == sorted(other) for naming in namings
    )


def random_moves(board, capacity, mode):
    """What the random player picks from."""
    return [
        (source, target, amount)
        for source, target, amount in moves(board, capacity, mode)
        if not complete(board[source], capacity) and (board[target] or len(set(board[source])) > 1)
    ]


def win_chance(board, capacity, mode):
    """By value iteration over every position that the random player can reach."""
    following, waiting = {}, [tuple(sorted(board))]
    while waiting:
        if (state := waiting.pop()) not in following:
            following[state] = [tuple(sorted(pour(state, *move))) for move in random_moves(state, capacity, mode)]
            waiting += following[state]
    chance = {state: float(won(state, capacity)) for state in following}
    change = 1.0
    while change > 1e-11:
        change = 0.0
        for state, nexts in reversed(following.items()):
            if nexts:
                mean = sum(map(chance.get, nexts)) / len(nexts)
                change, chance[state] = max(change, mean - chance[state]), mean
    return chance[tuple(sorted(board))]
