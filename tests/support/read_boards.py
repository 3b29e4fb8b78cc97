"""Pictures of sort boards in the preview's looks, and how well a reading agrees with its board."""

from collections import Counter

from pourwright.core.pack.model import Level, Pack
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.registry import SKINS


def rendered(renderer, level, look, size, style=None):
    screen = Screen(Pack("sort", (Level("a", level),), preview=style or {}), 0, SKINS["sort"].looks[look])
    screen.resize(size)
    screen.advance(0.1)
    return renderer.image(screen)


def _seen(level):
    """Hidden units have the colour 0."""
    return {
        (index, slot): 0 if slot in tube.hidden else unit
        for index, tube in enumerate(level.tubes)
        for slot, unit in enumerate(tube.units)
    }


def wrong_units(truth, read):
    """The tube and slot of each unit that is missed, invented or of another colour. Colours may have any ids."""
    wanted, found, names = _seen(truth), _seen(read), {0: 0}
    for (ours, theirs), _ in Counter((wanted[at], found[at]) for at in wanted if at in found).most_common():
        if ours not in names and theirs not in names.values():
            names[ours] = theirs
    return {at for at in wanted | found if at not in wanted or found.get(at, -1) != names.get(wanted[at])}


def wholly_right(truth, read):
    rules = [(level.capacity, level.mode, [tube.capacity for tube in level.tubes]) for level in (truth, read)]
    return rules[0] == rules[1] and not wrong_units(truth, read)
