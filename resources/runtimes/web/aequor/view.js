// An Aequor chamber in play.

/** @import {Host, View} from "#game.js" */
/** @import {Pen} from "#shell/canvas.js" */
/** @import {Shape} from "#aequor/chamber.js" */
/** @import {Chamber, Move} from "#aequor/flow.js" */
/** @import {State} from "#aequor/rules.js" */
import { Animation, USUAL } from "#aequor/animation.js";
import {
  ARCADE,
  BEDROCK,
  PIER,
  SHAFT,
  drawBeads,
  drawBuilding,
  drawCourses,
  drawForesight,
  drawMark,
  drawPools,
  drawStone,
  levelsOf,
} from "#aequor/chamber.js";
import { drawChisel, drawJar, drawSeed } from "#aequor/figures.js";
import { at, outcomeOf } from "#aequor/flow.js";
import { TOOLS, depthOver, refusalOf, rules } from "#aequor/rules.js";
import { clamp, fillTeardrop, penOf, placed, release, resize } from "#shell/canvas.js";
import { shade } from "#shell/colours.js";
import { Columns, Glide } from "#shell/columns.js";
import { Timeline, mix } from "#shell/motion.js";
import { Spray } from "#shell/spray.js";

/**
 * The keys of core/aequor/preview/settings.py that the page follows.
 * @typedef {Record<`${"stone" | "wall" | "lotus" | "mark" | "jar" | "water"}Color`, string>
 *   & Record<"tallestCell" | "waterShine" | "longestMove", number>
 *   & Record<`${"jar" | "chisel" | "toolGlide" | "invalid"}Duration`, number>
 *   & Record<"splashes" | "foresight", boolean>} Style
 */

const FULL_TOOL = 18; // columns or rows, past which the tools grow
const FEWEST_CELLS = 7; // across the room, so that a tiny chamber is not huge
const FLATTEST = 0.8; // a cell's height in a low room, where wider columns are easier to tap
const WIN_PAUSE = 0.5; // seconds in which to see the flowers
const SKY = 0.4; // rows over the highest stone or seed

/** @implements {View<State, Move>} */
export class AequorView {
  #timeline = new Timeline();
  #building = penOf();
  #courses = penOf();
  #origin = { x: 0, y: 0, size: 1 };
  /** @type {{animation: Animation, time: number} | null} */
  #playing = null;
  /** @type {Chamber} As it is drawn. */
  #chamber;
  /** @type {Shape} */
  #shape;
  #host;
  #style;
  #spray;
  #tool;
  #columns;

  /** @param {HTMLElement} element @param {Host<State, Move>} host */
  constructor(element, host) {
    const state = host.state();
    this.#host = host;
    this.#chamber = state;
    this.#shape = shapeOf(state);
    this.#style = /** @type {Style} */ (host.pack.style);
    this.#spray = new Spray(this.#style.splashes);
    this.#tool = new Glide(Math.floor(state.stone.length / 2), this.#style.toolGlideDuration);
    this.#columns = new Columns(element, state.stone.length, {
      fit: (width, height) => this.#fit(width, height),
      draw: (pen) => this.#draw(pen),
      tap: (column, secondary) => this.#tap(column, secondary),
    });
    this.show(state);
    if (state.chisels) host.explain("chisel", "A chisel lowers a whole flat stretch of stone, and the water on it.");
    if (this.#style.foresight)
      host.explain("foresight", "Hold a column to see what a move would do. Slide away to cancel.");
  }

  /** @param {State} state */
  show(state) {
    this.#timeline.clear();
    this.#spray.clear();
    this.#describe(state);
    this.#rest(state);
  }

  /** @param {State} before @param {Move} move @param {State} after */
  move(before, move, after) {
    this.#describe(after);
    return this.#timeline.add(async (tween) => {
      const animation = new Animation(before, move, this.#shape);
      const seconds = (animation.seconds * this.#style[`${move.tool}Duration`]) / USUAL[move.tool];
      await tween(Math.min(seconds, this.#style.longestMove), (share) => {
        this.#advance(animation, share * animation.seconds);
        this.#columns.draw();
      });
      this.#rest(after);
      const opened = after.seeds.filter((seed) => !depthOver(after, seed) && depthOver(before, seed));
      for (const [column, row] of opened)
        this.#spray.add("sparkle", "#fff3b0", ...this.#point(column + 0.5, row + 1.2), 7);
      if (rules.status(after) === "won") await tween(WIN_PAUSE, () => this.#columns.redraw());
    });
  }

  /** @param {Move} move */
  hint({ column }) {
    this.#columns.hint(column);
    this.#tool.to(column);
    this.#columns.redraw();
  }

  handChanged() {
    this.#columns.redraw();
  }

  destroy() {
    this.#timeline.clear();
    this.#columns.destroy();
    release(this.#building);
    release(this.#courses);
  }

  #inHand(other = false) {
    return (TOOLS[this.#host.hand()] === "jar") !== other ? "jar" : "chisel";
  }

  /** @param {number} column @param {boolean} other Whether to use the tool that is not in hand. */
  #tap(column, other) {
    if (rules.status(this.#host.state()) === "won") return;
    if (!this.#host.play({ tool: this.#inHand(other), column })) this.#columns.shake(this.#style.invalidDuration);
  }

  /** @param {State} state */
  #describe(state) {
    this.#columns.hint(null);
    this.#columns.describe((column) => contentsOf(state, column));
  }

  /** @param {State} state */
  #rest(state) {
    this.#chamber = state;
    this.#playing = null;
    this.#columns.redraw();
  }

  /** @param {Animation} animation @param {number} time */
  #advance(animation, time) {
    const { waterColor, stoneColor } = this.#style;
    const passed = (/** @type {number} */ moment) => (this.#playing?.time ?? 0) < moment && moment <= time;
    if (animation.slab && passed(animation.strike)) {
      for (let column = animation.slab[0]; column < animation.slab[1]; column++) {
        this.#spray.add(
          "crumb",
          shade(stoneColor, 0.3),
          ...this.#point(column + 0.5, at(animation.before.stone, column) - 0.2),
          7,
        );
      }
    }
    for (const { lands, path, to } of animation.flights) {
      const end = path.at(-1);
      if (end && to in this.#chamber.water && passed(lands))
        this.#spray.add("droplet", shade(waterColor, 0.5), ...this.#point(...end), 5);
    }
    this.#playing = { animation, time };
    this.#chamber = animation.chamberAt(time);
  }

  /**
   * From cells to the pen's units.
   * @param {number} x @param {number} y @returns {[number, number]}
   */
  #point(x, y) {
    return [x, -y * this.#shape.tall];
  }

  /** @param {number} width @param {number} height @returns {[number, number, number, number]} */
  #fit(width, height) {
    const { columns, rows, tool } = this.#shape;
    const [across, around] = [Math.max(columns + 2 * (SHAFT + PIER), FEWEST_CELLS), (ARCADE + BEDROCK) * tool];
    const size = Math.max(1, Math.floor(Math.min(width / across, height / (rows * FLATTEST + around))));
    const tall = clamp((height / size - around) / rows, FLATTEST, this.#style.tallestCell);
    const down = (rows * tall + around) * size;
    const [x, top] = [Math.round((width - columns * size) / 2), (height - down) / 2];
    const y = Math.round(top + down - BEDROCK * tool * size);
    this.#origin = { x, y, size };
    this.#shape.tall = tall;
    for (const [pen, draw] of /** @type {const} */ ([
      [this.#building, drawBuilding],
      [this.#courses, drawCourses],
    ])) {
      resize(pen, width, height);
      placed(pen, x, y, size, () => draw(pen, this.#shape, this.#style));
    }
    return [x, top, columns * size, down];
  }

  /** @param {Pen} pen */
  #draw(pen) {
    const [chamber, shape, style, { x, y, size }] = [this.#chamber, this.#shape, this.#style, this.#origin];
    const state = this.#host.state();
    const going = rules.status(state) === "playing";
    const aim = going ? this.#columns.aim : null;
    const target = this.#playing?.animation.move.column ?? aim;
    if (target !== null) this.#tool.to(target);
    const gliding = this.#tool.moving;
    let spraying = false;
    pen.drawImage(this.#building.canvas, 0, 0);
    placed(pen, x, y, size, () => {
      const levels = levelsOf(chamber);
      drawPools(pen, shape, chamber.stone, levels, style);
      const showCourses = () => {
        placed(pen, -x / size, -y / size, 1 / size, () => pen.drawImage(this.#courses.canvas, 0, 0));
      };
      drawStone(pen, shape, chamber.stone, showCourses, style);
      if (aim !== null && !this.#playing && style.foresight) {
        const move = /** @type {const} */ ({ tool: this.#inHand(), column: aim });
        if (!refusalOf(state, move)) drawForesight(pen, shape, state, outcomeOf(state, move).after, style);
      }
      for (const seed of state.seeds) drawMark(pen, shape, chamber.stone, seed, style);
      drawBeads(pen, shape, chamber, levels, style);
      for (const seed of state.seeds) {
        const [depth, surface] = [depthOver(chamber, seed), at(levels, seed[0]) - seed[1] - 1];
        const draw = () => drawSeed(pen, style.lotusColor, depth, shape.tall / shape.seed, surface);
        placed(pen, ...this.#point(seed[0] + 0.5, seed[1] + 1), shape.seed, draw);
      }
      this.#drawMeasures(pen);
      spraying = this.#spray.draw(pen);
      if (going || this.#playing) this.#drawTool(pen);
    });
    return gliding || spraying;
  }

  /** @param {Pen} pen */
  #drawMeasures(pen) {
    for (const { head, tail } of this.#playing?.animation.measuresAt(this.#playing.time) ?? []) {
      const [[x, y], [tailX, tailY]] = [this.#point(...head), this.#point(...tail)];
      pen.globalAlpha = clamp(1 + head[1]); // it fades down a shaft
      fillTeardrop(
        pen,
        shade(this.#style.waterColor, 0.15),
        [x, y],
        [tailX - x, tailY - y],
        0.27 * Math.sqrt(this.#shape.tool),
      );
      pen.strokeStyle = "#ffffffaa";
      pen.lineWidth = 0.04;
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  /** @param {Pen} pen */
  #drawTool(pen) {
    const { animation, time = 0 } = this.#playing ?? {};
    const { rows, tool } = this.#shape;
    const effort = animation?.effortAt(time) ?? 0;
    const place = this.#tool.place + 0.5;
    if ((animation?.move.tool ?? this.#inHand()) === "jar") {
      placed(pen, ...this.#point(place, rows + 0.15), tool, () => {
        if (place > this.#shape.columns / 2) pen.scale(-1, 1); // so that it tips within the picture
        drawJar(pen, this.#style.jarColor, effort);
      });
      return;
    }
    const stone = at(this.#chamber.stone, animation?.move.column ?? 0);
    const raised = animation && effort > 0.5 ? clamp((animation.strike - time) * 9) : null;
    placed(pen, ...this.#point(place, mix(rows + 0.15, stone - 0.1, effort)), tool, () => {
      if (place > this.#shape.columns / 2) pen.scale(-1, 1);
      drawChisel(pen, raised);
    });
  }
}

/**
 * In a large chamber the seeds grow too, until they would cover each other.
 * @param {State} state @returns {Shape}
 */
function shapeOf({ stone, seeds }) {
  const rows = Math.max(...stone, ...seeds.map(([, row]) => row + 1)) + SKY;
  const tool = Math.max(stone.length, rows, FULL_TOOL) / FULL_TOOL;
  const planted = seeds.map(([column]) => column).sort((one, other) => one - other);
  const gaps = planted.slice(1).map((column, index) => column - at(planted, index));
  return { columns: stone.length, rows, tall: 1, tool, seed: Math.min(tool, ...gaps) };
}

/**
 * For a screen reader.
 * @param {State} state @param {number} column
 */
function contentsOf(state, column) {
  const seed = state.seeds.find(([own]) => own === column);
  const holds = `${at(state.stone, column)} stone, ${at(state.water, column)} water`;
  if (!seed) return holds;
  const depth = depthOver(state, seed);
  if (!depth) return `${holds}, an open seed`;
  return `${holds}, ${depth < 0 ? `a dry seed, ${-depth} short` : `a drowned seed, ${depth} too deep`}`;
}
