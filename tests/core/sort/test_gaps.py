import random
from dataclasses import replace
from itertools import pairwise

import pytest
from boards import SORT, board, digits, level, ragged

from pourwright.core.colour.palette import DEFAULT_PALETTE, Palette
from pourwright.core.formats.exporters.registry import EXPORTS, export_request
from pourwright.core.formats.exporters.write_back import WriteBack
from pourwright.core.formats.importers.importing import import_path, import_text
from pourwright.core.formats.json.pack_writing import encode_pack
from pourwright.core.game.editing import Spot
from pourwright.core.merge.packs import merge
from pourwright.core.pack.merging import merged
from pourwright.core.pack.model import Level, Pack, Spare, SpareKind
from pourwright.core.runtime.errors import Refusal
from pourwright.core.sort import edits
from pourwright.core.sort.gaps import closed
from pourwright.core.sort.level import Bomb, Key, Tube

DRAFT = level("0102", "003", "")


def painted_in_any_order(rng):
    """The board, and each draft on the way to it."""
    wanted = ragged(rng)
    slots = [Spot(i, slot) for i, tube in enumerate(wanted.tubes) for slot in range(len(tube.units))]
    drafts = [SORT.editing.blank(wanted)]
    for spot in rng.sample(slots, len(slots)):
        drafts.append(edits.paint(drafts[-1], [spot], wanted.tubes[spot.column].units[spot.row]))
    return wanted, drafts


def cells(puzzle):
    return {(i, slot): unit for i, units in enumerate(board(puzzle)) for slot, unit in enumerate(units) if unit}


def test_any_order_of_painting_gives_the_board_and_erasing_gives_each_draft_back():
    for seed in range(100):
        wanted, drafts = painted_in_any_order(random.Random(seed))
        assert drafts[-1] == wanted
        for before, after in pairwise(drafts):
            ((spot, _),) = cells(after).items() ^ cells(before).items()
            assert edits.erase(after, [Spot(*spot)], 1) == before


def test_any_draft_comes_back_from_a_pack_a_binary_pack_and_the_clipboard(tmp_path):
    drafts = [draft for seed in range(8) for draft in painted_in_any_order(random.Random(seed))[1]]
    spare = Spare(SpareKind.RETRY, Level("", DRAFT))
    pack = Pack("sort", tuple(Level(f"l{n}", draft, spares=(spare,)) for n, draft in enumerate(drafts)))
    for key in ("pack", "binary"):
        (tmp_path / key).write_bytes(EXPORTS[key].encode(export_request(pack, None), lambda _: None))
        assert import_path(tmp_path / key).pack.levels == pack.levels
    assert import_text(encode_pack(pack).decode(), "").pack.levels == pack.levels
    for each in pack.levels[2:8]:  # where there is no text, Copy as text gives the JSON
        text = SORT.foreign_formats.to_text([each])
        assert text is None or import_text(text, "").pack.levels[0].puzzle == each.puzzle


def test_a_gap_is_no_colour_and_survives_other_colours_and_a_merge():
    assert (SORT.colours.used(DRAFT), list(SORT.colours.tallies(DRAFT))) == ({1, 2, 3}, [1, 2, 3])
    assert not SORT.rules.same_puzzle(DRAFT, level("4142", "443", ""))
    base, ours = Pack("sort", (Level("a", level("", "", "")),)), Pack("sort", (Level("a", DRAFT),))
    assert merge(base, ours, replace(base, name="Theirs")).levels == ours.levels
    palette = Palette(tuple(replace(DEFAULT_PALETTE[4 - colour], id=colour) for colour in (1, 2, 3)))
    assert digits(merged(base, 0, [replace(ours, palette=palette)]).pack.levels[0].puzzle) == ["0302", "001", ""]


@pytest.mark.parametrize("text", ["[[1,2,1,2],[2,1,2,1],[0,0,0,0]]", "[[0,1,0,1],[1,0,1,0],[]]", "ABAB;BABA;;"])
def test_a_game_s_files_refuse_a_gap(tmp_path, text):
    (tmp_path / "game.txt").write_text(text)
    pack = import_path(tmp_path / "game.txt").pack
    pack = pack.with_level(pack.levels[0].with_puzzle(edits.erase(pack.levels[0].puzzle, [Spot(0, 0)], 1)))
    with pytest.raises(Refusal, match=r"can't hold a tube with a gap \(level 1\)"):
        WriteBack(pack).files()
    with pytest.raises(Refusal, match="can't hold tubes with gaps"):
        EXPORTS["unity"].check(export_request(pack, None))


def test_erasing_takes_a_unit_s_marks_and_closing_takes_the_others_down():
    whole = level("").with_tube(0, Tube((1, 2, 3, 4), hidden=(0, 1), keys=(Key(2, 7),), bombs=(Bomb(0, 3), Bomb(1, 5))))
    draft = edits.erase(whole, [Spot(0, 0)], 1)
    assert draft.tubes == (Tube((0, 2, 3, 4), hidden=(1,), keys=(Key(2, 7),), bombs=(Bomb(1, 5),)),)
    assert SORT.rules.problems(draft, DEFAULT_PALETTE)[0].spots == (Spot(0, 0),)
    assert closed(draft).tubes == (Tube((2, 3, 4), hidden=(0,), keys=(Key(1, 7),), bombs=(Bomb(0, 5),)),)


def test_a_draft_s_units_swap_and_go_without_dropping():
    assert digits(edits.swap(DRAFT, [Spot(0, 3), Spot(1, 0)], 1)) == ["01", "203", ""]
    assert digits(edits.swap(DRAFT, [Spot(2, 2), Spot(0, 1)], 1)) == ["0002", "003", "001"]
    assert digits(edits.remove_top(DRAFT, [Spot(0, 1), Spot(1, 0)], 1)) == ["0002", "003", ""]


def test_no_tool_or_command_marks_a_gap_names_it_as_a_colour_or_leaves_one_on_top():
    editing, spots = SORT.editing, [Spot(column, slot) for column in range(3) for slot in range(4)]
    commands = [*editing.commands, *(entry for section in editing.menu.sections.values() for entry in section)]
    results = [command.apply(DRAFT, spot)[0] for command in commands for spot in spots[::4]]
    results += [tool.apply(DRAFT, [one, other], 1) for tool in editing.tools for one in spots for other in spots]
    for result in set(results):
        for tube in result.tubes:
            marked = [*tube.hidden, *(mark.slot for mark in (*tube.keys, *tube.bombs))]
            assert all(tube.units[slot] for slot in marked) and tube.units[-1:] != (0,)
        assert not [problem for problem in SORT.rules.problems(result, DEFAULT_PALETTE) if "id 0" in problem.text]
