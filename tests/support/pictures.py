"""Make the manual's pictures, from the real window and with `render`."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # for the oracles, which the test boards import

from designer import Designer
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shows import OPENER, SPECIAL
from virtual_screen import use_virtual_screen
from walls import RINSE, wall
from wells import AEQUOR, DROWNED, chisel

import pourwright
from pourwright.app.cli.main import run
from pourwright.core.colour.palette import DEFAULT_PALETTE
from pourwright.core.curve import curve_edits
from pourwright.core.formats.json.pack_reading import read_pack
from pourwright.core.game.editing import Spot
from pourwright.core.pack.model import Level, Pack
from pourwright.core.pack.themes import THEMES
from pourwright.core.runtime.rng import Rng
from pourwright.core.sort.blockers.gates import Blocks, Gate
from pourwright.core.sort.edits import deal
from pourwright.core.sort.game import SORT
from pourwright.core.sort.level import Place, Tube
from pourwright.resources import DEMO_PACK
from pourwright.widgets.board.skin import Scene
from pourwright.widgets.common.pictures import painted
from pourwright.widgets.common.theme import current
from pourwright.widgets.preview.renderer import offscreen_renderer
from pourwright.widgets.preview.screen import Screen
from pourwright.widgets.registry import SKINS

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def render_gallery():
    for key, look in SKINS["sort"].looks.items():
        moves = enumerate(read_pack(look.demo).pack.levels[13].solution, 1)
        move = next(number for number, move in moves if max(move[:2]) < 4)  # within the top row
        still = f"--look {key} --level 14 --move {move} --at 0.6 --size 432x768"
        assert run(["render", str(look.demo), "-o", str(PICTURES / f"{key}.png"), *still.split()]) == 0
    film = "--look particles-3d --level 1 --move 2 --size 640x400 --no-hud"
    assert run(["render", str(DEMO_PACK), "-o", str(PICTURES / "pour.webp"), *film.split()]) == 0


def picture_themes():
    pack, sheet = read_pack(DEMO_PACK).pack, Image.new("RGB", (270 * len(THEMES), 585))
    with offscreen_renderer() as renderer:
        for place, theme in enumerate(THEMES):
            screen = Screen(replace(pack, preview=dict(theme.values)), 21, SKINS["sort"].looks["liquid-3d"])
            screen.playback.follow(plan := pack.levels[21].solution)
            screen.resize((540, 1170))
            screen.playback.seek((1.6, 5.6, 12.6, len(plan) - 3.4, len(plan))[place])
            screen.advance(0)
            screen.hud.finish()
            sheet.paste(renderer.image(screen).reduce(2), (270 * place, 0))
    sheet.save(PICTURES / "themes.png")


def picture_special_looks():
    """Before a move, and as its key flies and its gates open."""
    gates = [Tube(gate=Gate(blocks)) for blocks in (Blocks.OUT, Blocks.BOTH)]
    puzzle = SPECIAL.with_tubes([*SPECIAL.tubes[:7], *gates, Tube(accepts=2)])
    pack, sheet = Pack("sort", (Level("a", puzzle),)), Image.new("RGB", (1200, 1000))
    with offscreen_renderer() as renderer:
        for place, look in enumerate(SKINS["sort"].looks.values()):
            screen = Screen(pack, 0, look)
            screen.tight, show = True, screen.playback.show
            screen.resize((400, 500))
            if look.solid:
                screen.playback.session.play(OPENER)
                while show.tubes[5].opening < 0.4:
                    screen.advance(1 / 60)
            sheet.paste(renderer.image(screen, hud=False), (place // 2 * 400, place % 2 * 500))
    sheet.save(PICTURES / "special-looks.png")


def every_kind():
    """Two rows of gates and groups, beside a target."""
    puzzle = deal(SORT.editing.blank(), 16, 4, Rng(3))
    puzzle = replace(puzzle, places=tuple(Place(index % 10, index // 10) for index in range(20)))
    kinds = {0: "curtain", 1: "cork", 2: "frozen", 3: "key-lock", 4: "plaster", 5: "colour-tag", 6: "bag", 7: "bomb"}
    kinds |= {8: "crate", 10: "carpet", 13: "mystery", 14: "counter-lock", 15: "take-only", 16: "ice-block"}
    commands = {command.key: command for section in SORT.editing.menu.sections.values() for command in section}
    for index, key in (kinds | {18: "clay", 19: "target"}).items():
        puzzle = commands[key].apply(puzzle, Spot(index, 0))[0]
    return puzzle


def picture_special_grid():
    def paint(painter):
        painter.fillRect(area, QColor(current().stage_top))
        SKINS["sort"].paint(painter, area, Scene(SORT.rules.as_painted(every_kind()), DEFAULT_PALETTE, editing=True))

    area = QRectF(0, 0, 1100, 720)
    painted((1100, 720), area, paint).save(PICTURES / "special.png")


def picture_gallery(home):
    designer = designer_at(home, DEMO_PACK, 12)
    designer.key("G")
    designer.wait(QApplication.activePopupWidget)
    QApplication.activePopupWidget().grab().save(str(PICTURES / "gallery.png"))
    QApplication.activePopupWidget().close()
    designer.leave()


def picture_preview(game, home, *shots):
    demo, strip = SKINS[game.key].usual_look(game.editing.blank()).demo, Image.new("RGB", (1080, 640))
    for place, shot in enumerate(shots):
        assert run(["render", str(demo), "-o", str(home / "still.png"), *f"--size 360x640 --level {shot}".split()]) == 0
        strip.paste(Image.open(home / "still.png"), (360 * place, 0))
    strip.save(PICTURES / f"{game.key}.png")
    return demo


def picture_boards(game, name, boards, width, height):
    def paint(painter):
        painter.fillRect(area, QColor(current().stage_top))
        for place, board in enumerate(boards):
            SKINS[game.key].paint(painter, QRectF(width * place, 0, width - 8, height), Scene(board, DEFAULT_PALETTE))

    area = QRectF(0, 0, width * len(boards), height)
    painted((width * len(boards), height), area, paint).save(PICTURES / f"{game.key}-{name}.png")


def designer_at(home, pack, row):
    designer = Designer(home, pack)
    designer.window.resize(1500, 900)
    designer.document.select([designer.document.pack.levels[row].id])
    designer.verdict()
    return designer


def picture_aequor(home):
    demo = picture_preview(AEQUOR, home, "8 --move 2 --at 0.5", "13 --move 3 --at 0.45", "23 --move 4 --at 0.3")
    designer = designer_at(home, demo, 24)
    designer.press("play")
    designer.key("C")
    QTest.mouseMove(designer.canvas, designer.point(3, 8))
    designer.pause(1000)
    designer.window.grab().save(str(PICTURES / "aequor-editor.png"))
    designer.leave()
    picture_boards(
        AEQUOR, "moves", [AEQUOR.rules.play(DROWNED, [chisel(4), chisel(1)][:made]) for made in range(3)], 360, 270
    )


def picture_table(home):
    tiers = [
        {"levels": 6, "colorsFrom": 4, "colorsTo": 6},
        {"levels": 54, "colorsFrom": 6, "colorsTo": 11, "curtains": 1, "minFairness": 1},
    ]
    pack = pourwright.generate({"tiers": tiers}).to_dict()
    for number, level in enumerate(pack["levels"]):
        level |= {"name": f"Garden {number + 1}", "labels": ["daily"] if number % 3 else []}
    pack["levels"][8]["locations"][0]["elements"].pop()
    pack["levels"][20] = pack["levels"][10] | {"id": "twin", "name": "Garden 21"}
    pourwright.save(pourwright.Pack(pack), home / "garden.json")
    designer = Designer(home, home / "garden.json")
    designer.window.resize(1500, 860)
    designer.press("table")
    designer.editor.table.panel.filters.label.setCurrentIndex(1)
    designer.press("validate-all")
    designer.wait(lambda: not designer.editor.findings.busy)
    designer.document.select([pack["levels"][10]["id"]])
    designer.pause(1500)
    designer.window.grab().save(str(PICTURES / "table.png"))
    designer.leave()


def picture_plan(home):
    designer = designer_at(home, DEMO_PACK, 0)
    designer.editor.act["preset-chapter"].trigger()
    designer.press("generate")
    designer.wait(lambda: len(designer.steps) == 2)
    designer.pause(3000)
    designer.window.grab().save(str(PICTURES / "plan.png"))
    designer.leave()


def picture_tools(home):
    designer = Designer(home, DEMO_PACK)
    designer.window.resize(1500, 860)
    designer.document.select([designer.document.pack.levels[24].id])
    designer.verdict()
    designer.press("traps")
    designer.wait(lambda: designer.editor.traps.risks)
    risks = designer.editor.traps.risks
    designer.editor.solution_mode.go_to(max(range(len(risks)), key=lambda step: risks[step].fatal))
    designer.wait(lambda: not designer.editor.traps.busy)
    designer.pause(1000)
    designer.window.grab().save(str(PICTURES / "traps.png"))
    designer.press("traps")
    designer.press("first-step")
    designer.press("easier")
    designer.wait(lambda: not designer.editor.tuning.busy)
    designer.pause(1000)
    designer.window.grab().save(str(PICTURES / "tuning.png"))
    designer.leave()


def picture_rinse(home):
    demo = picture_preview(RINSE, home, "12 --move 2 --at 0.45", "18 --move 2 --at 0.42", "25 --move 2 --at 0.5")
    designer = designer_at(home, demo, 23)
    for _ in range(7):
        designer.key("]")
    designer.pause(1000)
    designer.window.grab().save(str(PICTURES / "rinse-editor.png"))
    designer.leave()
    ticks = RINSE.ticks.of(RINSE.rules.start(wall("..... ...3. ...2. ##### .....")), 2)
    picture_boards(RINSE, "ticks", ticks[1:7], 198, 230)


if __name__ == "__main__":
    use_virtual_screen()
    application = QApplication([])
    for picture in (picture_rinse, picture_aequor, picture_table, picture_plan, picture_tools, picture_gallery):
        with tempfile.TemporaryDirectory() as home:
            picture(Path(home))
    with tempfile.TemporaryDirectory() as home:
        designer = Designer(Path(home))
        window, document = designer.window, designer.document
        designer.editor.act["theme-dark"].trigger()
        window.resize(1600, 900)
        values = {"levels": 60, "from": 16, "to": 72, "every": 6, "spike": 16}
        curve = curve_edits.with_preset(document.pack.curve, curve_edits.PRESETS["sawtooth"], values)
        document.change(
            "Shape", replace(document.pack, curve=curve_edits.with_settings(curve, document.game.scoring.any_size))
        )
        designer.editor.act["generate"].trigger()
        designer.wait(lambda: all(map(designer.editor.verdicts.of, document.pack.levels)) and len(designer.steps) == 2)
        document.select([next(level.id for level in document.pack.levels if len(level.puzzle.counts()) == 12)])
        designer.pause(1000)
        designer.editor.preview.panel.scrubbed.emit(2.6)
        designer.pause(500)
        window.grab().save(str(PICTURES / "editor.png"))
        designer.leave()
    render_gallery()
    picture_themes()
    picture_special_grid()
    picture_special_looks()
    application.shutdown()  # before its screen goes
