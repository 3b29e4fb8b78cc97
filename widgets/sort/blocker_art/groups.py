"""Ice blocks, carpets and crates, each drawn round all the tubes of a piece."""

from itertools import pairwise
from string import ascii_uppercase

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from ....core.preview.eases import smooth
from ....core.sort.blockers.gates import CRATE, ICE_BLOCK, GateKind
from ....core.sort.preview.pieces import Piece
from ...common.painting import local, set_colours
from ...common.theme import tint
from .parts import (
    BRASS,
    DARK,
    STEEL,
    across,
    fade_out,
    key_colour,
    lock,
    one_way,
    plate,
    polygon,
    round_pen,
    scatter,
    with_windows,
)
from .signs import colour_count

_END = 0.68  # from the middle of a piece's last tube to its end
ROLL = "#c9566a"  # a carpet's back, which is paler than its pile
_ICE, _WOOD, _GRAIN, _PILE = "#63c3f0", "#bd8445", "#57340f", "#9c2338"


def area_of(piece: Piece) -> QRectF:
    """All that is drawn on."""
    top, foot = min(each.top for each in piece.members), max(each.top + each.height for each in piece.members)
    return QRectF(
        QPointF(-0.95, top - (1.7 if piece.opening else 0.9)), QPointF(piece.members[-1].x + 0.95, foot + 0.4)
    )


def blocks_of(piece: Piece) -> list[QRectF]:
    """What is left of it round each tube, from the left. Where a carpet has gone, the block has no width."""
    xs, blocks = [member.x for member in piece.members], []
    edges = [-_END, *((left + right) / 2 for left, right in pairwise(xs)), xs[-1] + _END]
    for member, (left, right) in zip(piece.members, pairwise(edges), strict=True):
        top, foot = member.top - 0.2, member.top + member.height + 0.1
        if piece.gate.kind is ICE_BLOCK:
            top = member.top + 0.26 + (member.height - 0.3) * smooth(member.opening)
        elif piece.gate.kind is CRATE:
            top, foot = (y - 1.1 * smooth(1.3 * member.opening - 0.3) for y in (top, foot))
        else:
            left, right = (max(left, _roll_at(piece)), right) if piece.way > 0 else (left, min(right, _roll_at(piece)))
        blocks.append(QRectF(left, top, max(right - left, 0), foot - top))
    return blocks


def draw_piece(
    painter: QPainter, piece: Piece, *, see_through: bool = False, bold: float = 1, solid: bool = False
) -> None:
    """A `solid` one is the front of a box, and its padlock or its roll is left to a mesh."""
    kind, blocks = piece.gate.kind, blocks_of(piece)
    seen = [QRectF(each.x - 0.5, each.top, 1, each.height) for each in piece.members] if see_through else []
    with local(painter):
        fade_out(painter, piece.opening)
        if kind is ICE_BLOCK:
            _ice_block(painter, piece, blocks, bold)
        elif kind is CRATE:
            _crate(painter, piece, blocks, seen)
            if not solid:
                with local(painter, QPointF(*lock_at(piece)), 1.1 * bold):
                    painter.rotate(40 * piece.opening**2)
                    lock(painter, piece.gate, piece.opening)
        else:
            _carpet(painter, piece, blocks, seen, bold)
            if not solid and (roll := roll_of(piece)):
                _roll(painter, roll)
        for member in piece.members:
            if member.gate.blocks is not kind.blocks:
                one_way(painter, QPointF(member.x, member.top + member.height - 0.3), member.gate.blocks, bold)
        if piece.apart and kind is not CRATE:  # a crate's pieces have the same lock
            letter, corner = ascii_uppercase[piece.gate.group[0] % 26], blocks[-1].topRight()
            place = corner + QPointF(0.1 - 0.4 * bold, 0.02)
            plate(painter, place, "link-variant", letter, (DARK, "#ffffff"), bold, 0.76 * bold)


def lock_at(piece: Piece) -> tuple[float, float]:
    """The middle of a crate's padlock, which falls as it opens."""
    x, y = piece.lock
    return x, y + 0.08 + 2.5 * piece.opening**2


def roll_of(piece: Piece) -> QRectF | None:
    """A carpet's rolled end, while any of it still lies."""
    block = next((block for block in blocks_of(piece)[:: piece.way] if block.width()), None)
    return block and QRectF(_roll_at(piece) + 0.08 * piece.way - 0.17, block.top() - 0.1, 0.34, block.height() + 0.16)


def draw_face(painter: QPainter, kind: GateKind, *, top: bool) -> None:
    """The top or a side of a piece seen in depth, in a unit square."""
    if kind is ICE_BLOCK:
        painter.fillRect(QRectF(0, 0, 1, 1), tint("#e4f8ff", 0.55) if top else tint("#8fd6f7", 0.45))
        set_colours(painter, None, tint(_ICE, 0.9), 0.05)
        painter.drawLines([QLineF(0, y, 1, y) for y in (0, 1)])
        return
    ground = QColor(_WOOD if kind is CRATE else _PILE)
    painter.fillRect(QRectF(0, 0, 1, 1), ground.lighter(118) if top else ground.darker(140))
    set_colours(painter, None, tint(_GRAIN, 0.8) if kind is CRATE else BRASS, 0.03)
    painter.drawLines([QLineF(0, y, 1, y) for y in ((0, 0.33, 0.67, 1) if kind is CRATE else (0.14, 0.86))])


def _outline(blocks: list[QRectF]) -> QPainterPath:
    upper = [corner for block in blocks for corner in (block.topLeft(), block.topRight())]
    lower = [corner for block in blocks for corner in (block.bottomLeft(), block.bottomRight())]
    path = QPainterPath()
    path.addPolygon([*upper, *reversed(lower)])
    path.closeSubpath()
    return path


def _ice_block(painter: QPainter, piece: Piece, blocks: list[QRectF], bold: float) -> None:
    """Its tubes' mouths stand clear, since they can be poured into."""
    outline = _outline(blocks)
    whole = outline.boundingRect()
    frost = QLinearGradient(whole.topLeft(), whole.bottomLeft())
    frost.setStops([(0, tint("#d8f5ff", 0.42)), (0.3, tint("#a9e4ff", 0.24)), (1, tint("#6cc6f5", 0.36))])
    painter.fillPath(outline, frost)
    with local(painter):
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        for thickness, opacity in ((0.44, 0.3), (0.24, 0.7)):
            painter.strokePath(outline, round_pen(tint("#d3f3ff", opacity), thickness))
        for number, block in enumerate(blocks):
            x, y = block.right() - 0.1, block.top() + block.height() * (0.45 + 0.25 * scatter(number + 1))
            painter.setPen(round_pen(tint("#ffffff", 0.7), 0.05))
            painter.drawLines(
                [QLineF(x - 0.3, y + 0.3, x + 0.3, y - 0.3), QLineF(x - 0.1, y + 0.32, x + 0.2, y + 0.02)]
            )
            icicles = [(block.left(), block.top())]
            for step in range(1, 9):
                length = 0.24 + 0.1 * scatter(step + 9 * number) if step % 2 else 0.08
                icicles.append((block.left() + block.width() * step / 8, block.top() + length))
            set_colours(painter, tint("#f4fcff", 0.92))
            painter.drawPolygon(polygon(*icicles, (block.right(), block.top())))
    painter.strokePath(outline, round_pen(_ICE, 0.06))
    gate, half = piece.gate, len(blocks) // 2
    words = f"all {gate.number}" if gate.number == len(gate.watched) else f"{gate.number} of {len(gate.watched)}"
    x = blocks[half].left() if half else 0  # between two tubes, clear of their symbols and their numbers
    foot = max(blocks[half - 1].bottom(), blocks[half].bottom())
    widest = min(2.2 * bold, whole.width() + 0.1)
    plate(painter, QPointF(x, foot - 0.2), "check-bold", words, ("#effaff", "#0d5d8c"), bold, widest)


def _crate(painter: QPainter, piece: Piece, blocks: list[QRectF], seen: list[QRectF]) -> None:
    outline, wood = _outline(blocks), QColor(_WOOD)
    whole = outline.boundingRect()
    with with_windows(painter, seen, covers=True):
        with local(painter):
            painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
            for plank in range(int(whole.height() / 0.46) + 1):
                set_colours(painter, wood.darker(round(114 + 9 * scatter(plank + 1))), tint(_GRAIN, 0.8), 0.03)
                painter.drawRect(QRectF(whole.left(), whole.top() + 0.46 * plank, whole.width(), 0.46))
            braces, inner = QPainterPath(), whole.adjusted(0.1, 0.1, -0.1, -0.1)
            for start, end in ((inner.topLeft(), inner.bottomRight()), (inner.bottomLeft(), inner.topRight())):
                braces.moveTo(start)
                braces.lineTo(end)
            for path, thickness in ((braces, 0.24), (outline, 0.38)):
                for ink, extra in ((QColor(_GRAIN), 0.06), (wood.lighter(116), 0)):
                    painter.strokePath(path, QPen(ink, thickness + extra, j=Qt.PenJoinStyle.MiterJoin))
        painter.strokePath(outline, round_pen(_GRAIN, 0.045))
        for block, side in ((blocks[0], 1), (blocks[-1], -1)):
            for y, down in ((block.top(), 1), (block.bottom(), -1)):
                with local(painter, QPointF(block.left() if side > 0 else block.right(), y), side, down):
                    set_colours(painter, key_colour(piece.gate.number), DARK, 0.025)
                    painter.drawPolygon(polygon((0, 0), (0.42, 0), (0.42, 0.18), (0.18, 0.18), (0.18, 0.42), (0, 0.42)))
                    painter.setBrush(QColor(STEEL))
                    painter.drawEllipse(QPointF(0.1, 0.1), 0.04, 0.04)


def _roll_at(piece: Piece) -> float:
    """The x of a carpet's rolled end."""
    members = piece.members[:: piece.way]
    stops = [*(member.x - piece.way * _END for member in members), members[-1].x + piece.way * _END]
    steps = zip(members, pairwise(stops), strict=True)
    return stops[0] + sum((end - start) * smooth(member.opening) for member, (start, end) in steps)


def _carpet(painter: QPainter, piece: Piece, blocks: list[QRectF], seen: list[QRectF], bold: float) -> None:
    lying = [(member, block) for member, block in zip(piece.members, blocks, strict=True) if block.width()]
    if not lying:
        return
    outline, pile = _outline([block for _, block in lying]), QColor(_PILE)
    _, last = lying[:: piece.way][-1]
    end = last.right() if piece.way > 0 else last.left()
    tassels = [last.top() + 0.06 + 0.12 * step for step in range(int(last.height() / 0.12))]
    for ink, thickness in ((tint(DARK, 0.6), 0.08), ("#f3e3bd", 0.05)):
        painter.setPen(round_pen(ink, thickness))
        painter.drawLines([QLineF(end, y, end + 0.1 * piece.way, y) for y in tassels])
    with with_windows(painter, seen, covers=True):
        painter.fillPath(outline, pile)
        with local(painter):
            painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
            for member, block in lying:
                _weave(painter, member.x, block)
        painter.strokePath(outline, round_pen(pile.darker(220), 0.04))
    with local(painter):
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        for member, _ in lying:
            down = 0.1 if seen else 0.36 * member.height
            colour_count(painter, QPointF(member.x + 0.07 * piece.way, member.top + down), member.gate.number, bold)


def _weave(painter: QPainter, x: float, block: QRectF) -> None:
    """One tube's length of the pattern."""
    for y in (block.top() + 0.1, block.bottom() - 0.36):
        painter.fillRect(QRectF(block.left() - 0.01, y, block.width() + 0.02, 0.26), QColor("#1f3566"))
        set_colours(painter, BRASS, BRASS, 0.03)
        painter.drawLines([QLineF(block.left(), y + down, block.right(), y + down) for down in (0, 0.26)])
        for step in (-0.5, -0.25, 0, 0.25, 0.5):
            _diamond(painter, x + step, y + 0.13, 0.05, 0.05)
    field = block.height() - 0.9
    rows = max(1, round(field / 1.1))
    for row in range(rows):
        for share, colour in ((1, "#1f3566"), (0.62, "#d8543c"), (0.26, BRASS)):
            set_colours(painter, colour, BRASS, 0.025)
            _diamond(painter, x, block.top() + 0.45 + field * (row + 0.5) / rows, 0.5 * share, share * field / rows / 2)


def _diamond(painter: QPainter, x: float, y: float, wide: float, high: float) -> None:
    painter.drawPolygon(polygon((x - wide, y), (x, y - high), (x + wide, y), (x, y + high)))


def _roll(painter: QPainter, roll: QRectF) -> None:
    edge = QColor(_PILE).darker(220)
    set_colours(painter, across(QColor(ROLL), roll.left(), roll.right()), edge, 0.03)
    painter.drawRoundedRect(roll, 0.17, 0.08)
    set_colours(painter, "#f3e3bd", edge, 0.025)
    for share in (1, 0.5):
        painter.drawEllipse(QPointF(roll.center().x(), roll.top() + 0.05), 0.17 * share, 0.09 * share)
