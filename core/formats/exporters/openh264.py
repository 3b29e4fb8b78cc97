"""Cisco's OpenH264, 2.3 to 2.6, through its C interface. The structures follow its `codec_app_def.h`."""

import ctypes
import ctypes.util
import sys
from collections.abc import Iterable, Iterator
from ctypes import POINTER, byref, c_bool, c_char_p, c_float, c_int, c_longlong, c_ubyte, c_ushort, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from ...runtime.errors import CannotShow

_QUANTISER = 17  # of 51
_MOST_BLOCKS = 36_864  # of 16 by 16 pixels
_I420, _HIGH_PROFILE, _BT709, _NO_RATE_CONTROL = 23, 100, 1, -1
_INITIALISE, _DEFAULTS, _ENCODE, _SET_OPTION, _TRACE_LEVEL = 1, 2, 4, 7, 25


def _structure(*groups: tuple[Any, str]) -> Any:
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Structure", (ctypes.Structure,), {"_fields_": fields})


_UNREAD = c_ubyte * 256, "rest"  # room for fields that keep their defaults, and which differ between versions
_Layer = _structure(
    (c_int, "width height"),
    (c_float, "fps"),
    (c_int, "bitrate most_bitrate profile level quantiser"),
    (c_int * 38, "slices"),
    (c_ubyte, "has_signal_type video_format full_range has_colours primaries transfer matrix has_aspect"),
    (c_int, "aspect"),
    (c_ushort, "aspect_width aspect_height"),
)
_Settings = _structure(
    (c_int, "usage width height bitrate rate_control"),
    (c_float, "fps"),
    (c_int, "temporal_layers spatial_layers"),
    (_Layer * 4, "layers"),
    (c_int, "complexity key_period references id_strategy"),
    (c_bool, "prefix sei simulcast"),
    (c_int, "padding cabac"),
    (c_bool, "skips_frames"),
    (c_int, "most_bitrate most_quantiser least_quantiser most_nal"),
    (c_bool, "long_term"),
    (c_int, "long_term_references long_term_period"),
    (c_ushort, "threads"),
    (c_bool, "balancing"),
    (c_int, "filter filter_alpha filter_beta"),
    (c_bool, "denoises skips_background adapts_quantiser"),
    _UNREAD,
)
_Picture = _structure(
    (c_int, "format"),
    (c_int * 4, "strides"),
    (c_char_p * 4, "planes"),
    (c_int, "width height"),
    (c_longlong, "ms"),
    _UNREAD,
)
_Version = _structure((c_int, "major minor revision reserved"))


def _version(loaded: ctypes.CDLL) -> tuple[int, int]:
    loaded.WelsGetCodecVersionEx(byref(version := _Version()))
    return version.major, version.minor


@cache
def library() -> ctypes.CDLL | None:
    """The bundle's own, or else the system's. Another version may lay its structures out otherwise."""
    bundled = Path(folder).glob("*openh264*") if (folder := getattr(sys, "_MEIPASS", "")) else iter(())
    name = next(bundled, None) or ctypes.util.find_library("openh264")
    try:
        loaded = ctypes.CDLL(str(name)) if name else None
    except OSError:
        return None
    return loaded if loaded and (2, 3) <= _version(loaded) <= (2, 6) else None


def _output(version: tuple[int, int]) -> Any:
    layer = _structure(
        (c_ubyte, "temporal spatial quality"),
        (c_int, "frame_type"),
        (c_ubyte, "type"),
        (c_int, "sequence count"),
        (POINTER(c_int), "lengths"),
        (c_void_p, "data"),
        (c_float * (3 if version >= (2, 6) else 0), "psnr"),
    )
    return _structure((c_int, "count"), (layer * 128, "layers"), _UNREAD)()


def _adjust(settings: Any, size: tuple[int, int], fps: int) -> None:
    layer = settings.layers[0]
    for each in (settings, layer):
        each.width, each.height, each.fps = *size, fps
    settings.rate_control, settings.key_period, settings.cabac, settings.id_strategy = _NO_RATE_CONTROL, 2 * fps, 1, 0
    settings.skips_frames = settings.skips_background = settings.adapts_quantiser = False
    layer.profile, layer.quantiser = _HIGH_PROFILE, _QUANTISER
    layer.has_signal_type = layer.has_colours = 1
    layer.primaries = layer.transfer = layer.matrix = _BT709


def encode(pictures: Iterable[bytes], size: tuple[int, int], fps: int) -> Iterator[bytes]:
    (width, height), loaded, encoder = size, library(), POINTER(POINTER(c_void_p))()
    if -(-width // 16) * -(-height // 16) > _MOST_BLOCKS:
        raise CannotShow(f"OpenH264 takes frames of up to 4096x2304 pixels, in any shape, and not {width}x{height}")
    if loaded is None or loaded.WelsCreateSVCEncoder(byref(encoder)):
        raise CannotShow("OpenH264 could not be started")

    def call(method: int, *arguments: Any) -> None:
        if code := ctypes.CFUNCTYPE(c_int, *[c_void_p] * (1 + len(arguments)))(encoder[0][method])(encoder, *arguments):
            raise CannotShow(f"OpenH264 failed on a film of {width}x{height}, with the code {code}")

    try:
        call(_SET_OPTION, _TRACE_LEVEL, byref(c_int(0)))
        call(_DEFAULTS, byref(settings := _Settings()))
        _adjust(settings, size, fps)
        call(_INITIALISE, byref(settings))
        out, area = _output(_version(loaded)), width * height
        for number, data in enumerate(pictures):
            planes = data[:area], data[area : area * 5 // 4], data[area * 5 // 4 :]
            picture = _Picture(_I420, (width, width // 2, width // 2), planes, width, height, 1000 * number // fps)
            call(_ENCODE, byref(picture), byref(out))
            layers = out.layers[: out.count]
            yield b"".join(ctypes.string_at(layer.data, sum(layer.lengths[: layer.count])) for layer in layers)
    finally:
        loaded.WelsDestroySVCEncoder(encoder)
