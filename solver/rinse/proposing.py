"""Boards for the generator to try. Each has a shortest plan of the length asked for, and no useless piece."""

from dataclasses import replace

from ...core.curve.model import Slot
from ...core.rinse.assembly import Assembly, with_mud_and_drains
from ...core.rinse.generate import with_grime
from ...core.rinse.level import RinseLevel
from ...core.rinse.rules import start
from ...core.rinse.scoring import is_silhouette, pour_range, silhouettes_before, silhouettes_for
from ...core.rinse.structures import STRUCTURES, shelves, silhouette
from ...core.runtime.rng import Rng
from ..generate.proposals import OWN_NAME, SearchProgress
from ..search.budget import Meter, Sampling
from .aiming import Aimer
from .board_checks import BoardChecks, well_soiled
from .solving import failures

_TRIES = 250  # boards laid out for one proposal
_TRIES_A_LAYOUT, _PATIENCE = 40, 10  # a setback: this many boards that fail, or proposals no nearer the aim
_MOST_HANDS = 12
_TRIES_A_LENGTH = 10  # toward a target, since some lengths hardly ever suit a tier's pieces
_REWORKS, _FRESH_EVERY = 20, 3  # tries with the best board's layout, left out once in this many proposals no nearer
_USUAL_SCORES = (7, 29, 45, 58, 68, 76, 82, 84, 86, 87, 88, 89)  # by pours, roughly


class RinseProposer:
    def __init__(self, slot: Slot, rng: Rng, meter: Meter) -> None:
        self._slot, self._settings, self._rng, self._meter = slot, slot.tier.settings, rng, meter

    def propose(self, progress: SearchProgress[RinseLevel]) -> RinseLevel | None:
        """Few layouts pass, and one that did will often pass again. So toward a target the best board's comes first."""
        slot, slack, notes = self._slot, self._settings["slack"], {} if progress.notes is None else progress.notes
        last = progress.puzzle.tank - slack if progress.puzzle else 0
        checks = BoardChecks(self._meter, small=slot.targeted)
        aimer = Aimer(slot.aim.centre, progress, checks, self._rng)
        best = aimer.best
        reworks = _REWORKS if best and (progress.stale + 1) % _FRESH_EVERY else 0
        pours = 0
        for tried in range(-reworks, _TRIES):
            self._meter.check()
            if not pours or (slot.targeted and tried % _TRIES_A_LENGTH == 0):
                pours = progress.next_length(pour_range(slot), _USUAL_SCORES, slot.aim, last, self._rng)
            setbacks = max(max(tried, 0) // _TRIES_A_LAYOUT + progress.stale // _PATIENCE, best.setbacks if best else 0)
            leeway = progress.stale / 3 + max(tried, 0) / 8
            found = None
            with checks.unless_too_large():
                if tried < 0:
                    found = aimer.reworked(pours, -tried / _REWORKS, leeway)
                elif (assembly := self._layout(pours, tried, setbacks)) and slot.targeted:
                    found = aimer.fresh(assembly, pours, setbacks, leeway)
                elif assembly and (level := self._for_window(assembly, pours, tried, setbacks, checks)):
                    return replace(level, tank=pours + slack)
            if found:
                notes[level := replace(found.level, tank=found.level.tank + slack)] = found
                return level
        return None

    def _for_window(
        self, assembly: Assembly, pours: int, tried: int, setbacks: int, checks: BoardChecks
    ) -> RinseLevel | None:
        """Its plan must fail in some other order. That is worth points, and would put low targets out of reach."""
        planned = pours + tried % 2 if pours > 3 else pours  # a long plan often has a pour to spare
        level = with_grime(replace(assembly.level, tank=planned), self._rng, self._meter.check)
        if not (level and well_soiled(level, pours, setbacks)):
            return None
        plan = checks.shortest(level := replace(level, tank=pours))
        if plan is None or len(plan) != pours:
            return None
        if pours > 1 and not any(failures(start(level), plan, Sampling(), self._meter)):
            return None
        return level if checks.depends(level, plan, assembly.removals) else None

    def _layout(self, pours: int, tried: int, setbacks: int) -> Assembly | None:
        """The slot's own silhouette or structure. After setbacks it is any structure, and at last loose pieces."""
        slot, settings, rng = self._slot, self._settings, self._rng
        width, height, (_, turn) = settings["width"], settings["height"], turn_of(slot)
        if settings["shrink"] and settings["silhouettes"] < 100:
            room = pours + 1 + tried // 10
            width, height = min(width, 5 + room), min(height, 5 + room)
        names = silhouettes_for(slot, width, height)
        names = [name for name in names if name == settings.get(OWN_NAME)] or names
        if names and (setbacks < 2 or settings["silhouettes"] == 100):
            name = rng.pick(names if setbacks > 1 else _dealt(names, slot, turn))
            assembly = silhouette(name, width, height, mirrored=bool(rng.below(2)))
        elif is_silhouette(slot) and settings["silhouettes"] == 100:
            return None
        else:
            own = STRUCTURES[turn % len(STRUCTURES)]
            build = own if not setbacks else rng.pick(STRUCTURES if setbacks < 3 else (*STRUCTURES, shelves, shelves))
            assembly = build(width, height, settings, rng)
        return assembly and with_mud_and_drains(assembly, settings, rng)


def _hands(slot: Slot) -> int:
    return min(_MOST_HANDS, silhouettes_before(slot._replace(place=slot.tier.levels)))


def _dealt(names: list[str], slot: Slot, turn: int) -> list[str]:
    """The slot's share of the names. They are dealt out like cards, so that neighbours get different things."""
    if len(names) >= 3 * _hands(slot):  # enough to differ from the next tier too
        names = names[slot.tier.stream % 2 :: 2]
    hands = min(len(names), _hands(slot))
    return names[turn % hands :: hands]


def turn_of(slot: Slot) -> tuple[bool, int]:
    """Whether the slot is a silhouette's, and its turn among those of the tier, or among the structures."""
    earlier = silhouettes_before(slot)
    if is_silhouette(slot):
        return True, earlier % _hands(slot)
    return False, (slot.tier.stream + slot.place - earlier) % len(STRUCTURES)
