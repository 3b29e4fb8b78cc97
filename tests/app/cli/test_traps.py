from boards import STUCK, level, write_levels

import pourwright

TRAP = level("123", "332", "121", "", capacity=3)


def test_analyze_counts_fatal_moves_along_the_solution(cli, file):
    solved, lost = cli("analyze", write_levels(file, TRAP, STUCK), "--json").records
    assert (len(solved["traps"]), solved["traps"][0]) == (6, {"moves": 3, "fatal": 1, "unknown": 0})
    assert "traps" not in lost | cli("analyze", file, "--traps", "none", "--json").records[0]
    assert "Cruellest at the start: 1 of 3 moves is fatal (exact)." in cli("analyze", file).out


def test_it_marks_every_move_as_the_api_does(cli, file):
    (record,) = cli("analyze", write_levels(file, TRAP), "--traps", "moves", "--json").records
    marks = record["traps"][0]["marks"]
    assert [{key: value for key, value in mark.items() if key != "move"} for mark in marks] == [
        {"mark": "slower", "slowerBy": 1},
        {"mark": "best"},
        {"mark": "fatal", "lasts": 2, "lastsExact": True, "rescued": True},
    ]
    assert pourwright.Session(pourwright.load(file).levels[0]).traps() == marks
    assert "1→4 is slower by 1" in cli("analyze", file, "--traps", "moves").out
