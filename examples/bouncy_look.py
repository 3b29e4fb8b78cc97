"""A look in which tubes hop, and tagged ones are made of coloured glass and hop higher.

pourwright render PACK -o bouncy.webp --rules examples/bouncy_look.py --look bouncy
"""

import math

from pourwright import Look, MoveView, Timeline, TubeView, eases, tween

TINTS = {1: "#ffc533", 2: "#ff7ab8", 3: "#5fe8b0"}  # by tag


def there_and_back(share: float) -> float:
    return math.sin(math.pi * share)


def hop(tube: TubeView, height: float) -> Timeline:
    """And a smaller one after it."""
    height *= 2 if tube.tag else 1
    timeline = Timeline().append(0.26, there_and_back, tween(tube, "offset_y", height))
    return timeline.append(0.14, there_and_back, tween(tube, "offset_y", height / 4))


class Bouncy(Look):
    name = "bouncy"
    label = "Bouncy balls"
    base = "balls-3d"

    def dress(self, tube: TubeView) -> None:
        tube.tint = TINTS.get(tube.tag)

    def select(self, tube: TubeView, selected: bool) -> Timeline:
        return super().select(tube, selected).join(0.12, eases.out_cubic, tween(tube, "glow", 0.6 if selected else 0))

    def transfer(self, move: MoveView) -> Timeline:
        flight = super().transfer(move).insert(0, 0.2, eases.linear, tween(move.source, "glow", 0))
        return flight.then(hop(move.target, 0.25))

    def invalid(self, tube: TubeView) -> Timeline:
        return Timeline().append(0.3, eases.punch, tween(tube, "scale", 0.85))

    def completed(self, tube: TubeView) -> Timeline:
        """A wave runs outwards through the other tubes."""
        timeline = super().completed(tube)
        for other in self.tubes:
            delay = 0.05 * math.dist(tube.place, other.place)
            timeline.insert(delay, 0.25, there_and_back, tween(other, "offset_y", 0.3))
        return timeline
