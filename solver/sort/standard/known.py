"""The positions that the standard search has met: a `States` with its own kind of slot, as look-ups are half its time.

The search keeps a position's hash up to date as it pours. A slot's spare high bits hold more of that hash, so another
position's key is seldom fetched. The hash still only says where to look; whole keys are compared.
"""

from ....core.runtime.kernels import fixed_types, helper, kernel
from ...search.states import Numbers, States

LEAST, _HASH, NOTES = range(3)  # a position's notes: the least waste that it is known to need, and its hash
LOW_BITS = 2**31 - 1  # of a hash or a slot. As a mask on an index, it tells numba that the index is not negative


@helper
def number_mask(known: States) -> int:
    """The bits of a slot that hold a position's number plus one."""
    mask = 1
    while mask < len(known.keys):
        mask = 2 * mask + 1
    return mask


@helper
def number_of(known: States, mask: int, key: Numbers, hashed: int) -> int:
    """The number of a position, which is added if it is new. The set must not be full."""
    slot, tag = hashed * len(known.slots) >> 31 & LOW_BITS, hashed * (mask + 1) & LOW_BITS
    while known.slots[slot]:
        number, word = (known.slots[slot] ^ tag) - 1 & LOW_BITS, 0
        if number < mask:
            while word < len(key) and known.keys[number, word] == key[word]:
                word += 1
            if word == len(key):
                return number
        slot = slot + 1 & LOW_BITS if slot + 1 < len(known.slots) else 0
    number, word = known.size[0] & LOW_BITS, 0
    while word < len(key):
        known.keys[number, word] = key[word]
        word += 1
    known.notes[number, LEAST], known.notes[number, _HASH] = 0, hashed
    known.slots[slot], known.size[0] = tag | number + 1, number + 1
    return number


@fixed_types
@kernel
def reindex(known: States, start: int, stop: int) -> None:
    mask = number_mask(known)
    for number in range(start, stop):
        hashed = known.notes[number, _HASH] & LOW_BITS
        slot = hashed * len(known.slots) >> 31
        while known.slots[slot]:
            slot = slot + 1 if slot + 1 < len(known.slots) else 0
        known.slots[slot] = hashed * (mask + 1) & LOW_BITS | number + 1
