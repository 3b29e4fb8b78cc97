// Draws a chamber. The pen's unit is a cell's width and its origin the bottom left of cell (0, 0), with y running down.

/** @import {Pen} from "#shell/canvas.js" */
/** @import {Chamber, Spot} from "#aequor/flow.js" */
/** @import {Style} from "#aequor/view.js" */
import { at, stretch, topsOf } from "#aequor/flow.js";
import { blend, clamp, fillBox, fillOval, gradient, noise, strokeLine } from "#shell/canvas.js";
import { shade } from "#shell/colours.js";

/**
 * @typedef {object} Shape
 * @property {number} columns
 * @property {number} rows The sky above them is left out.
 * @property {number} tall A cell's height.
 * @property {number} tool The size of the jar and the chisel.
 * @property {number} seed The size of a seed.
 */

export const SHAFT = 0.6;
export const PIER = 0.15;
export const BEDROCK = 0.9; // in sizes of the tool
export const ARCADE = 2.15; // in sizes of the tool, with a gap over it

/**
 * What never changes: the back wall, the shafts, the bedrock and the arcade.
 * @param {Pen} pen @param {Shape} shape @param {Style} style
 */
export function drawBuilding(pen, shape, { wallColor, stoneColor }) {
  const { columns, rows, tall, tool } = shape;
  const [top, bottom, side] = [-rows * tall, BEDROCK * tool, SHAFT + PIER];
  const masonry = blend(wallColor, stoneColor, 0.33);
  fillBox(pen, masonry, [-side, top, columns + 2 * side, bottom - top]);
  fillBox(pen, gradient(pen, [0, top, 0, 0], shade(wallColor, -0.6), "#05030a"), [
    -SHAFT,
    top,
    columns + 2 * SHAFT,
    bottom - top,
  ]);
  fillBox(pen, gradient(pen, [0, top, 0, 0], wallColor, shade(wallColor, -0.25)), [0, top, columns, -top]);
  pen.fillStyle = "#ffffff14";
  for (let column = 1; column < columns; column++) pen.fillRect(column - 0.02, top, 0.04, -top);
  for (let row = 1; row < rows; row++) pen.fillRect(0, -row * tall - 0.02, columns, 0.04);
  fillBox(pen, masonry, [0, 0, columns, bottom]);
  for (const depth of [0.05, 0.3, 0.55]) fillBox(pen, "#00000022", [0, depth * bottom, columns, 0.09 * bottom]);
  drawArcade(pen, shape, masonry);
  pen.globalCompositeOperation = "destination-out";
  fillBox(pen, gradient(pen, [0, 0.4 * bottom, 0, bottom], "#00000000", "#000000"), [-1, 0, columns + 2, bottom + 1]);
  pen.globalCompositeOperation = "source-over";
}

/** @param {Pen} pen @param {Shape} shape @param {string} masonry */
function drawArcade(pen, { columns, rows, tall, tool }, masonry) {
  const [left, width, foot] = [-SHAFT - PIER, columns + 2 * (SHAFT + PIER), -rows * tall];
  const arches = Math.max(2, Math.round(width / (1.7 * tool)));
  const [span, head, sill] = [width / arches, foot - 1.6 * tool, foot - 0.25 * tool];
  pen.beginPath();
  pen.rect(left, head, width, foot - head);
  for (let arch = 0; arch < arches; arch++) {
    const [x, half, spring] = [left + (arch + 0.5) * span, 0.35 * span, sill - 0.85 * tool];
    pen.moveTo(x - half, sill);
    pen.quadraticCurveTo(x - 1.1 * half, spring, x, sill - 1.1 * tool);
    pen.quadraticCurveTo(x + 1.1 * half, spring, x + half, sill);
    for (const merlon of [x - span / 3, x, x + span / 3]) {
      pen.moveTo(merlon - span / 8, head);
      pen.quadraticCurveTo(merlon - span / 8, head - 0.2 * tool, merlon, head - 0.3 * tool);
      pen.quadraticCurveTo(merlon + span / 8, head - 0.2 * tool, merlon + span / 8, head);
    }
  }
  pen.fillStyle = masonry;
  pen.fill("evenodd");
  for (const y of [head, sill]) fillBox(pen, shade(masonry, 0.15), [left, y, width, 0.09 * tool]);
}

/**
 * Courses as high as the chamber, for `drawStone` to show each column's part of.
 * @param {Pen} pen @param {Shape} shape @param {Style} style
 */
export function drawCourses(pen, { columns, rows, tall }, { stoneColor }) {
  fillBox(pen, shade(stoneColor, -0.4), [0, -rows * tall, columns, rows * tall]);
  const tints = [0.06, 0, -0.04, -0.09].map((share) => shade(stoneColor, share));
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const tint = tints[Math.floor(noise(column, row) * tints.length)] ?? stoneColor;
      fillBox(pen, tint, [column + 0.02, -(row + 1) * tall + 0.02, 0.96, tall - 0.05], 0.06);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Shape} shape
 * @param {number[]} stone
 * @param {() => void} showCourses
 * @param {Style} style
 */
export function drawStone(pen, { tall }, stone, showCourses, { stoneColor }) {
  pen.save();
  pen.beginPath();
  stone.forEach((own, column) => pen.rect(column, -own * tall, 1, own * tall));
  pen.clip();
  showCourses();
  pen.fillStyle = shade(stoneColor, 0.45);
  stone.forEach((own, column) => pen.fillRect(column, -own * tall, 1, 0.15));
  pen.restore();
}

/**
 * How high each column's water is drawn. A partly filled course is spread over all the columns that bear it.
 * @param {Chamber} chamber
 */
export function levelsOf(chamber) {
  const [{ stone }, tops] = [chamber, topsOf(chamber)];
  const levels = [...stone];
  for (let row = 0; row < Math.max(...tops); row++) {
    const room = stone.map((own, column) => (at(tops, column) < row - 0.02 ? 0 : clamp(row + 1 - own)));
    for (let column = 0; column < stone.length; column++) {
      if (!at(room, column)) continue;
      const [first, stop] = stretch(room, column, (own) => own > 0);
      let [held, whole] = [0, 0];
      for (let x = first; x < stop; x++) {
        held += clamp(at(tops, x) - row) - clamp(at(stone, x) - row);
        whole += at(room, x);
      }
      for (let x = first; x < stop; x++) levels[x] = at(levels, x) + (at(room, x) * held) / whole;
      column = stop;
    }
  }
  return levels;
}

/**
 * On a partly filled course, a bead for each column that holds a measure, and a ring for each gap.
 * @param {Pen} pen @param {Shape} shape @param {Chamber} chamber @param {number[]} levels @param {Style} style
 */
export function drawBeads(pen, { tall }, chamber, levels, { waterColor }) {
  const tops = topsOf(chamber);
  levels.forEach((level, column) => {
    if (Math.abs(level - Math.round(level)) < 0.005 || level - at(chamber.stone, column) < 0.005) return;
    const held = at(tops, column) - Math.floor(level) > 0.5;
    const [pale, dark] = [shade(waterColor, 0.85), shade(waterColor, -0.6)];
    fillOval(pen, held ? pale : dark, column + 0.5, -level * tall, held ? 0.19 : 0.12);
    pen.strokeStyle = held ? dark : pale;
    pen.lineWidth = 0.04;
    pen.stroke();
  });
}

/**
 * Each stretch of wet columns, with a surface that curves from one level to the next.
 * @param {Pen} pen @param {Shape} shape @param {number[]} stone @param {number[]} tops @param {Style} style
 */
export function drawPools(pen, { tall }, stone, tops, { waterColor, waterShine }) {
  const water = tops.map((top, column) => top - at(stone, column));
  const wet = (/** @type {number} */ measures) => measures > 0.005;
  for (let column = 0; column < stone.length; column++) {
    if (!wet(at(water, column))) continue;
    const [first, stop] = stretch(water, column, wet);
    const surface = new Path2D();
    for (let edge = first; edge <= stop; edge++) {
      // Against a wall the surface stays level.
      const before = edge === first ? Math.min(at(tops, edge - 1), at(tops, edge)) : at(tops, edge - 1);
      const after = edge === stop ? Math.min(at(tops, edge - 1), at(tops, edge)) : at(tops, edge);
      surface.lineTo(edge - 0.28, -before * tall);
      surface.bezierCurveTo(edge + 0.1, -before * tall, edge - 0.1, -after * tall, edge + 0.28, -after * tall);
    }
    const body = new Path2D(surface);
    body.lineTo(stop + 0.28, 0);
    body.lineTo(first - 0.28, 0);
    const [high, low] = [Math.max(...tops.slice(first, stop)), Math.min(...stone.slice(first, stop))];
    pen.fillStyle = gradient(
      pen,
      [0, -high * tall, 0, -low * tall + 1],
      shade(waterColor, 0.1),
      blend(waterColor, "#0a3c96", 0.6),
    );
    pen.fill(body);
    pen.save();
    pen.clip(body);
    pen.strokeStyle = `rgb(255 255 255 / ${clamp(0.7 * waterShine)})`;
    pen.lineWidth = 0.12;
    pen.stroke(surface);
    pen.fillStyle = "#ffffff1f";
    for (let x = first + 1; x < stop; x++) pen.fillRect(x - 0.02, -high * tall, 0.04, high * tall);
    for (let row = 1; row < high; row++) pen.fillRect(first, -row * tall - 0.02, stop - first, 0.04);
    pen.restore();
    column = stop;
  }
}

/**
 * The level that opens a seed, from wall to wall.
 * @param {Pen} pen @param {Shape} shape @param {number[]} stone @param {Spot} seed @param {Style} style
 */
export function drawMark(pen, { tall, seed }, stone, [column, row], { markColor }) {
  const [first, stop] = stretch(stone, column, (own) => own < row + 0.5);
  const ends = [first + 0.13, stop - 0.1].map((x) => [x, -(row + 1) * tall]);
  pen.setLineDash([0.24 * seed, 0.26 * seed]);
  strokeLine(pen, "#00000066", 0.15 * seed, ...ends);
  strokeLine(pen, markColor, 0.08 * seed, ...ends);
  pen.setLineDash([]);
}

/**
 * What a move would do: pale water would come, dark water would go, and so would cracked stone.
 * @param {Pen} pen @param {Shape} shape @param {Chamber} now @param {Chamber} after @param {Style} style
 */
export function drawForesight(pen, { tall }, now, after, { waterColor }) {
  const [tops, coming] = [levelsOf(now), levelsOf(after)];
  now.stone.forEach((stone, column) => {
    const [top, next] = [at(tops, column), at(coming, column)];
    if (next > top) {
      fillBox(pen, `${waterColor}77`, [column, -next * tall, 1, (next - top) * tall]);
      strokeLine(pen, "#ffffffdd", 0.06, [column, -next * tall], [column + 1, -next * tall]);
    } else if (next < top && top > stone) {
      fillBox(pen, "#0a103066", [column, -top * tall, 1, (top - next) * tall]);
      strokeLine(pen, "#ffffff", 0.06, [column, -next * tall], [column + 1, -next * tall]);
    }
    if (at(after.stone, column) < stone) {
      const y = (0.5 - stone) * tall;
      fillBox(pen, "#ffffff66", [column, -stone * tall, 1, tall]);
      strokeLine(
        pen,
        "#4a2410",
        0.06,
        ...[0.55, 0.35, 0.65, 0.45].map((x, bend) => [column + x, y + (bend - 1.5) * 0.27 * tall]),
      );
    }
  });
}
