"""The preview's settings and assets, as a pack's file holds them."""

import base64
from collections.abc import Mapping
from typing import Any

from ...game.interface import AnyGame
from ...pack.assets import MAX_ASSET_BYTES, Asset
from ...pack.style import OpenChoice, knobs_of
from .reader import Reader, show


def decode_style(game: AnyGame, pack: Reader) -> dict[str, Any]:
    """Keys that we don't know are kept among the rest, as are choices that plug-ins add to."""
    reader = pack.child("preview")
    if reader is None:
        return {}
    given = [knob for knob in knobs_of(game.style_groups) if not isinstance(knob, OpenChoice) and reader.has(knob.key)]
    known = {knob.key: decode_asset(reader, knob.key) if knob.file else reader.setting(knob) for knob in given}
    found = known | reader.rest(_open_choices(game))
    return {key: found[key] for key in reader.value if key in found}


def _open_choices(game: AnyGame) -> list[str]:
    return [knob.key for knob in knobs_of(game.style_groups) if isinstance(knob, OpenChoice)]


def unusable_choices(game: AnyGame, style: Mapping[str, Any]) -> list[str]:
    """A pack opens with any value for a choice that plug-ins add to, but only a name can ever work."""
    wrong = [key for key in _open_choices(game) if not isinstance(style.get(key, ""), str | None)]
    return [f'"preview": {show(key)} must be text in quotes, not {show(style[key])}' for key in wrong]


def decode_asset(owner: Reader, key: str) -> Asset | None:
    reader = owner.child(key)
    if reader is None:
        return None
    name, text = reader.text("name"), reader.text("base64")
    if unknown := reader.rest():
        reader.fail(f'only "name" and "base64" belong here, not "{next(iter(unknown))}"')
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        reader.fail('"base64" is damaged')
    if len(data) > MAX_ASSET_BYTES:
        reader.fail(f"the file inside is larger than the limit of {MAX_ASSET_BYTES >> 20} MB")
    return Asset(name, data)


def encode_values(values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: {"name": value.name, "base64": base64.b64encode(value.data).decode()}
        if isinstance(value, Asset)
        else value
        for key, value in values.items()
    }
