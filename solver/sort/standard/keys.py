"""A position's codes, packed into the words of a key."""

import numpy as np
from numpy.typing import NDArray

from ....core.runtime.kernels import helper
from ...search.states import WORD_BITS
from .stacks import Stacks


def key_shape(stacks: Stacks, tubes: int, more: int = 0) -> tuple[int, int]:
    """The bits in one code, with `more` above it, and the words in one key."""
    width = max(1, (len(stacks.table) - 1).bit_length() + stacks.bits) + more
    return width, max(1, -(-tubes // (WORD_BITS // width)))


@helper
def pack(codes: NDArray[np.int64], width: int, key: NDArray[np.int64]) -> None:
    word = shift = bits = 0
    for tube in range(len(codes)):
        if shift + width > WORD_BITS:
            key[word] = bits
            word, shift, bits = word + 1, 0, 0
        bits |= codes[tube] << shift
        shift += width
    key[word] = bits


@helper
def unpack(key: NDArray[np.int64], width: int, codes: NDArray[np.int64]) -> None:
    word = shift = 0
    for tube in range(len(codes)):
        if shift + width > WORD_BITS:
            word, shift = word + 1, 0
        codes[tube] = key[word] >> shift & (1 << width) - 1
        shift += width
