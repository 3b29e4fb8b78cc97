"""The levels in JSON or Unity YAML."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ...formats.containers.level_file import LevelFile
from ...formats.containers.paths import Steps, get, is_each, keys_at, steps_of
from ...formats.containers.separators import splitter
from ...formats.containers.splicing import number_in
from ...formats.containers.trees import Node
from ...formats.importers.questions import Excerpt
from ...formats.json.models import BadValue, bare_key, fields_of, show
from ...runtime.cancelling import cancellable
from ..codec import NEW_TUBE_KEYS, TubeModel
from .cells import Word, channels_value, inside, is_number, plain_value, unit_splitter
from .game_format import HEX, OWN_TUBE_ROLES, PLACE_ROLES, TUBE_ROLES, GameFormat
from .raw_level import MAX_AMOUNT, Document, RawLevel, chunks, set_aside, setting, transposed

UNIT_ROLES = ("hiddenFlags", "shownFlags", "keyNumbers", "bombMoves", "amounts")  # those with a value for each slot
_SETTINGS = {"capacity": "", "tubeCount": "", "empty": "", "maxExtraLocations": "", "mode": '"single" or "run"'}
_AS_WRITTEN = ("accepts", "curtain", "colour-tag", "target", *PLACE_ROLES)  # colours, and fractions
_TUBE_KEYS = frozenset(map(bare_key, fields_of(TubeModel)))


class Found(NamedTuple):
    value: Any
    route: tuple[Any, ...]  # the keys and indexes that lead to it
    around: tuple[Any, ...]  # the values on that way, the nearest first
    place: int = 0  # among all that stands in its list or object


class TreeFile(Document):
    def __init__(self, file: LevelFile, form: GameFormat, most: int | None = None) -> None:
        """With `most`, only so many levels are read."""
        super().__init__(file, form)
        self.paths = {role: steps_of(path) for role, path in form.fields.items()}
        units = self.paths["units"]
        each = [number for number, step in enumerate(units) if is_each(step)]
        self.tubes_path: Steps = units[: each[0] + 1] if each and not form.flat else ()
        self.keyed = False  # its levels stand under their names
        self.depth = len(each)  # the lists on the way to a unit
        self._used = self._keys_under(())
        self._used_of_tubes = self._keys_under(self.tubes_path) if self.tubes_path else set[str]()
        self._of_tubes = [role for role in self.paths if role in (*TUBE_ROLES, *OWN_TUBE_ROLES, "amounts")]
        self._nodes: dict[tuple[Any, ...], Node] = {}
        self._names: dict[tuple[Any, ...], dict[str, str]] = {}
        try:
            self.found = list(islice(self._find(Found(file.value, (), ()), steps_of(form.levels)), most))
        except BadValue as error:
            raise error.in_file(file.shown) from None
        self.is_whole = len(self.found) != most
        self.levels = [self._level(found) for found in cancellable(self.found)]
        self.size = sum(level.size or 1 for level in self.levels)

    def place(self, level: int, tube: int | None = None) -> str:
        places = (f"level {level + 1}" if len(self.levels) > 1 else "", "" if tube is None else f"tube {tube + 1}")
        return ", ".join(filter(None, places))

    def excerpt(self, level: int) -> Excerpt:
        node = self.node(self.found[level].route)
        return Excerpt(self.file.name, self.file.text, node.lead, node.end)

    def node(self, route: tuple[Any, ...]) -> Node:
        if route not in self._nodes:
            tree = self.file.tree
            assert tree is not None
            if not route:
                return tree.root
            parent = self.node(route[:-1])
            keys = parent.value if isinstance(parent.value, dict) else range(len(parent.value))
            self._nodes |= {(*route[:-1], key): child for key, child in zip(keys, tree.children(parent), strict=True)}
        return self._nodes[route]

    def unknown_unit_keys(self) -> set[str]:
        """Those that no role takes, and that are set somewhere."""
        path = self.paths["units"]
        if not path or is_each(path[-1]) or self.depth + self.form.flat < 2:
            return set()
        used = self._keys_under(path[:-1])
        lists: list[Any] = [get(found.value, path[:-1]) or () for found in self.found]
        units = chain(*lists) if self.form.flat else (unit for tube in chain(*lists) for unit in tube or ())
        keys = {key for unit in units if type(unit) is dict for key, value in unit.items() if value}
        return {key for key in keys if bare_key(key) not in used}

    def _keys_under(self, start: Steps) -> set[str]:
        steps = (path[len(start)] for path in self.paths.values() if path[: len(start)] == start and path != start)
        return {bare_key(key) + "*" * is_each(step) for step in steps for key in step.split("+")}

    def _find(self, found: Found, steps: Steps) -> Iterator[Found]:
        if not steps:
            yield found
            return
        value = found.value
        self.keyed |= len(steps) == 1 and is_each(steps[0]) and isinstance(value, dict)
        places = {key: place for place, key in enumerate(value)} if isinstance(value, dict) else {}
        for key in keys_at(value, steps[0]) if isinstance(value, list | dict) else ():
            inner = Found(value[key], (*found.route, key), (value, *found.around), places[key] if places else key)
            yield from self._find(inner, steps[1:])

    def field(self, found: Found, role: str) -> Any:
        """A level's own value, or else that of an object around it."""
        steps = self.paths[role]
        value = get(found.value, steps)
        if value is None and role != "units" and not any(map(is_each, steps)):
            outer = (get(each, steps) for each in found.around if isinstance(each, dict))
            return next((each for each in outer if each is not None), None)
        return value

    def _level(self, found: Found) -> RawLevel:
        level = RawLevel([])
        try:
            level.fields = fields = {role: got for role in self.paths if (got := self.field(found, role)) is not None}
            self._check_settings(fields)
            level.tubes = self._tubes(fields)
            level.size = (
                sum(map(len, level.tubes)) + len(level.tubes) * (not self.form.flat)
                if self.depth == 2 or self.form.flat
                else len(level.tubes)
            )
            level.size = level.size if self.depth else 1
            if self._of_tubes:
                self._spread_over_tubes(level)
        except BadValue as error:
            return RawLevel([], fault=error.cause)
        level.kept = self._kept(found.value, of_level=True)
        if self._used_of_tubes and len(tubes := get(found.value, self.tubes_path) or ()) == len(level.tubes):
            every_key = dict.fromkeys(chain.from_iterable([tube for tube in tubes if type(tube) is dict]))
            if self.kept_names(every_key, of_level=False):
                level.tubes_kept = [self._kept(tube, of_level=False) for tube in tubes]
        if self.keyed and isinstance(key := found.route[-1], str):
            fields.setdefault("name", f"Level {key}" if is_number(key) else key)
            fields |= {} if number_in(key) is None else {"number": key}
        return level

    def kept_names(self, value: Any, *, of_level: bool = True) -> dict[str, str]:
        """The keys of a level or a tube that no role takes, each with its name in a pack. Unity's own are left out."""
        if type(value) is not dict:
            return {}
        if (shape := (of_level, *value)) not in self._names:
            used = self._used if of_level else self._used_of_tubes
            series = ("m_", *(each[:-1] for each in used if is_each(each)))
            free = (key for key in value if bare_key(key) not in used and not key.lower().startswith(series))
            self._names[shape] = {
                key: set_aside(key) if of_level else set_aside(key, _TUBE_KEYS, NEW_TUBE_KEYS) for key in free
            }
        return self._names[shape]

    def _kept(self, value: Any, *, of_level: bool) -> dict[str, Any]:
        return {name: value[key] for key, name in self.kept_names(value, of_level=of_level).items()}

    def _check_settings(self, fields: dict[str, Any]) -> None:
        for role in _SETTINGS.keys() & fields.keys():
            if (value := setting(role, str(fields[role]))) is None:
                wanted = _SETTINGS[role] or "a whole number"
                raise BadValue(f"{show(self.paths[role][-1])} must be {wanted}, not {show(fields[role])}")
            fields[role] = value
        for role in ("goal", "stars"):
            if role in fields and self.is_hex_list(fields[role]):
                fields[role] = self.words(fields[role])
        if isinstance(order := fields.get("order"), bool):
            fields["order"] = "top" if order == bare_key(self.paths["order"][-1]).startswith("top") else "bottom"
        elif order is not None:
            fields["order"] = setting("order", str(order)) or self.form.order

    def is_hex_list(self, value: Any) -> bool:
        """One of eight decimal digits is parsed as a number."""
        return self.form.unit_separator == HEX and (isinstance(value, str) or (type(value) is int and value >= 10**7))

    def words(self, text: Any) -> list[Word]:
        if text == []:
            return []
        if isinstance(text, list | dict):
            raise BadValue(f"a tube must be one text, not {show(text)}")
        split = unit_splitter(self.form.unit_separator, self.form.hidden_marker)
        return list(split("" if text is None else str(text)))

    def _tubes(self, fields: dict[str, Any]) -> list[list[Word]]:
        form, board = self.form, fields.pop("units", None)
        if board is None or (type(board) in (dict, list) and not self.depth):
            raise BadValue(f"expected a list of tubes at {show(form.fields['units'])}")
        if form.flat:
            tubes = chunks(board if self.depth else self.words(board), form, fields)
        elif self.depth == 2:
            tubes = [tube or [] for tube in board] if None in board else board
        else:
            texts = (
                board if self.depth else splitter(form.tube_separator or ";")(str(board)[slice(*inside(str(board)))])
            )
            tubes = list(map(self.words, texts))
        if form.rgb:
            tubes = [[(type(word) is dict and channels_value(word)) or word for word in tube] for tube in tubes]
        if form.layout == "rows" or form.flat:
            return tubes
        if len(set(map(len, tubes))) > 1:
            raise BadValue("its rows differ in length, so the columns can't be told")
        return transposed(tubes)

    def _spread_over_tubes(self, level: RawLevel) -> None:
        """Each field of tubes gets one value for each tube, and runs are written out."""
        fields, form, tubes = level.fields, self.form, len(level.tubes)
        for role in (role for role in self._of_tubes if role in fields):
            values = fields[role]
            if form.flat and role in UNIT_ROLES and isinstance(values, list):
                values = chunks(values, form, fields)
            values = values if isinstance(values, list) else [values] * tubes
            if len(values) > tubes:
                raise BadValue(f"{show(form.fields[role])} has {len(values):,} items for {tubes:,} tubes")
            if role == "hiddenBytes":
                fields["hiddenFlags"] = [[digit == "1" for digit in str(each or "")[1::2]] for each in values]
                fields["hiddenFlags"] += [None] * (tubes - len(values))
            elif form.unit_separator == HEX and role in (*UNIT_ROLES, "hidden"):
                values = [self.words(each) if isinstance(each, str) or len(str(each)) == 8 else each for each in values]
            elif role not in OWN_TUBE_ROLES and role not in _AS_WRITTEN:
                values = list(map(plain_value, values))
            fields[role] = values + [None] * (tubes - len(values))
        if "amounts" in fields:
            amounts = fields.pop("amounts")
            level.tubes = list(map(_repeated, level.tubes, amounts))
            for role in fields.keys() & UNIT_ROLES:
                fields[role] = [
                    _repeated(v, n) if isinstance(v, list) else v for v, n in zip(fields[role], amounts, strict=True)
                ]


def _repeated(values: Sequence[Any], amounts: Any) -> list[Any]:
    amounts = [1 if amount is None else amount for amount in amounts] if isinstance(amounts, list) else []
    if len(amounts) != len(values) or not all(type(amount) is int and 0 <= amount <= MAX_AMOUNT for amount in amounts):
        raise BadValue(f"each run needs an amount from 0 to {MAX_AMOUNT}")
    return [value for value, amount in zip(values, amounts, strict=True) for _ in range(amount)]
