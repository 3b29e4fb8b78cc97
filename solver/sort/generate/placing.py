"""Putting the blockers that a tier asks for on a level, and taking them off again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ....core.sort.blockers.base import Draft, Host, Placement
from ....core.sort.blockers.registry import BLOCKERS, QUOTAS
from ....core.sort.level import SortLevel, Tube

_OWNERS = {quota.key: blocker for blocker in BLOCKERS for quota in blocker.quotas}


def wanted(settings: Mapping[str, Any]) -> list[str]:
    """A quota's key for each blocker that the tier asks for. Those with the fewest places to choose from come first."""
    return [key for key in sorted(QUOTAS, key=lambda key: QUOTAS[key].host) for _ in range(settings[key])]


def with_blockers(level: SortLevel, placed: Sequence[Placement]) -> SortLevel:
    tubes = list(level.tubes)
    for placement in placed:
        if placement.donor is not None:
            _move_top(tubes, placement.donor, placement.tube)
        _OWNERS[placement.quota].put(placement, tubes)
    return level.with_tubes(tubes)


def without_blockers(level: SortLevel) -> tuple[SortLevel, list[Placement]]:
    """The reverse of `with_blockers`."""
    placed = sorted((each for blocker in BLOCKERS for each in blocker.placements(level)), key=lambda each: each.tube)
    tubes = [Tube(tube.units, tube.tag, hidden=tube.hidden) for tube in level.tubes]
    for placement in placed:
        if placement.donor is not None:
            _move_top(tubes, placement.tube, placement.donor)
    return level.with_tubes(tubes), placed


def _move_top(tubes: list[Tube], source: int, target: int) -> None:
    tubes[target] = replace(tubes[target], units=tubes[target].units + tubes[source].units[-1:])
    tubes[source] = replace(tubes[source], units=tubes[source].units[:-1])


def random_placement(quota: str, draft: Draft) -> Placement | None:
    """On a tube that has no other blocker."""
    host, taken = QUOTAS[quota].host, {other.tube for other in draft.placed}
    hosts = (Host.FILLED if tube.units else Host.EMPTY for tube in draft.level.tubes)
    free = [index for index, each in enumerate(hosts) if host in (each, Host.ANY) and index not in taken]
    return _OWNERS[quota].choose(Placement(quota, draft.rng.pick(free)), draft) if free else None
