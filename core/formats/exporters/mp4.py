"""An MP4 file around H.264 frames (ISO/IEC 14496-12 and -15). OpenH264 gives only the frames."""

from collections.abc import Iterable, Sequence
from struct import pack
from typing import NamedTuple

from ...runtime.errors import CannotShow

_KEY_FRAME, _SEQUENCE_SET, _PICTURE_SET = 5, 7, 8  # types of NAL unit
_UNTURNED = pack(">9I", 1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30)
_HERTZ, _AAC_SAMPLES = 48_000, 1024
_SILENCE = bytes.fromhex("2000000000000e")  # a frame of AAC: a pair of channels with no bands, and the end mark


class _Track(NamedTuple):
    handler: bytes
    header: bytes
    description: bytes
    rate: int  # ticks a second
    step: int  # ticks a sample
    samples: Sequence[bytes]
    size: tuple[int, int] = 0, 0
    keys: bytes = b""  # the box that lists where playing can begin, unless it can anywhere


def mp4(frames: Iterable[bytes], size: tuple[int, int], fps: int, *, silent_track: bool) -> bytes:
    """Each frame is NAL units after start codes, and none is out of order. The index comes first, for streaming."""
    video = _video(frames, size, fps)
    tracks = [video, _silence(len(video.samples) / fps)] if silent_track else [video]
    data, ms = [b"".join(track.samples) for track in tracks], round(1000 * len(video.samples) / fps)
    if sum(map(len, data)) > 4_000_000_000:
        raise CannotShow("the film would be larger than the limit of 4 GB")

    def head(start: int) -> bytes:
        times = pack(">12xIIIH10x", 1000, ms, 1 << 16, 1 << 8)
        header = _box(b"mvhd", times, _UNTURNED, pack(">24xI", len(tracks) + 1))
        boxes = (_track(track, at + 1, ms, start + sum(map(len, data[:at]))) for at, track in enumerate(tracks))
        return _box(b"ftyp", b"mp42", bytes(4), b"isommp42avc1") + _box(b"moov", header, *boxes)

    return head(len(head(0)) + 8) + _box(b"mdat", *data)


def _box(kind: bytes, *parts: bytes) -> bytes:
    return b"".join((pack(">I", 8 + sum(map(len, parts))), kind, *parts))


def _table(kind: bytes, *rows: Sequence[int]) -> bytes:
    return _box(kind, pack(">4xI", len(rows)), *(pack(f">{len(row)}I", *row) for row in rows))


def _video(frames: Iterable[bytes], size: tuple[int, int], fps: int) -> _Track:
    samples, keys, sets = list[bytes](), list[tuple[int]](), dict[int, bytes]()
    for number, frame in enumerate(frames, 1):
        units = [(unit[0] & 31, unit.rstrip(b"\0")) for unit in frame.split(b"\0\0\1")[1:]]
        sets |= {kind: unit for kind, unit in units if kind in (_SEQUENCE_SET, _PICTURE_SET)}
        samples.append(b"".join(pack(">I", len(unit)) + unit for kind, unit in units if kind not in sets))
        keys += [(number,)] if _KEY_FRAME in dict(units) else []
    sequence, picture = sets[_SEQUENCE_SET], sets[_PICTURE_SET]
    settings = _box(
        b"avcC",
        b"\1" + sequence[1:4] + b"\xff",  # the profile and level; lengths take four bytes
        pack(">BH", 0xE1, len(sequence)) + sequence,
        pack(">BH", 1, len(picture)) + picture,
        b"\xfd\xf8\xf8\0",  # 4:2:0, in eight bits
    )
    colours = _box(b"colr", b"nclx", pack(">3Hx", 1, 1, 1))  # BT.709
    entry = _box(b"avc1", pack(">6xH16x2H2I4xH32xHh", 1, *size, 72 << 16, 72 << 16, 1, 24, -1), settings, colours)
    header = _box(b"vmhd", pack(">I8x", 1))
    return _Track(b"vide", header, entry, 512 * fps, 512, samples, size, _table(b"stss", *keys))


def _silence(seconds: float) -> _Track:
    def descriptor(tag: int, *parts: bytes) -> bytes:
        return b"".join((bytes((tag, sum(map(len, parts)))), *parts))

    stereo = descriptor(5, b"\x11\x90")  # AAC's low-complexity profile, at 48 kHz
    decoder = descriptor(4, pack(">BBxHII", 0x40, 0x15, 1536, 256_000, 0), stereo)  # a variable rate, up to 256 kbit/s
    stream = _box(b"esds", bytes(4), descriptor(3, bytes(3), decoder, descriptor(6, b"\2")))
    entry = _box(b"mp4a", pack(">6xH8x2H4xI", 1, 2, 16, _HERTZ << 16), stream)
    samples = [_SILENCE] * max(int(seconds * _HERTZ / _AAC_SAMPLES), 1)
    return _Track(b"soun", _box(b"smhd", bytes(8)), entry, _HERTZ, _AAC_SAMPLES, samples)


def _track(track: _Track, number: int, ms: int, start: int) -> bytes:
    """Its samples lie in one run, from the byte `start` of the file."""
    count, (width, height) = len(track.samples), track.size
    index = _box(
        b"stbl",
        _box(b"stsd", pack(">4xI", 1), track.description),
        _table(b"stts", (count, track.step)),
        track.keys,
        _table(b"stsc", (1, count, 1)),
        _box(b"stsz", pack(f">8xI{count}I", count, *map(len, track.samples))),
        _table(b"stco", (start,)),
    )
    in_this_file = _box(b"dinf", _box(b"dref", pack(">4xI", 1), _box(b"url ", pack(">I", 1))))
    media = _box(
        b"mdia",
        _box(b"mdhd", pack(">12x2IH2x", track.rate, count * track.step, 0x55C4)),  # in no language
        _box(b"hdlr", bytes(8), track.handler, bytes(13)),
        _box(b"minf", track.header, in_this_file, index),
    )
    enabled = pack(">I8xI4xI12xH2x", 3, number, ms, 0 if width else 1 << 8)
    return _box(b"trak", _box(b"tkhd", enabled, _UNTURNED, pack(">2I", width << 16, height << 16)), media)
