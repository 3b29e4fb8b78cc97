// What a move sets off: units revealed, keys that fly to their locks, bombs defused, and gates that open.

import { set, svg } from "#shell/dom.js";
import { ease, mix } from "#shell/motion.js";
import { bomb, keyPlate } from "#sort/marks.js";
import { at, glyph, ink, rect } from "#sort/paint.js";
import { isComplete } from "#sort/rules.js";
import { around } from "#sort/symbols.js";
import { seenUnits } from "#sort/words.js";

/** @import {Tween} from "#shell/motion.js" */
/** @import {Glass} from "#sort/glass.js" */
/** @import {Stage} from "#sort/stage.js" */
/** @import {State, Tube} from "#sort/unpack.js" */

/** @typedef {{glass: Glass, old: Tube, tube: Tube}} Change */
/** @typedef {{node: SVGElement, frame: (share: number) => void}} Flight */

const SPARKLE = `M${around(8, (nth) => (nth % 2 ? 3.5 : 12)).join(" ")}z`;

/**
 * Whether more has changed than the units.
 * @param {Tube} old
 * @param {Tube} tube
 */
export function hasNews(old, tube) {
  return (
    old.gate !== tube.gate ||
    old.bombs.length > 0 ||
    old.hidden.length + old.keys.length > tube.hidden.length + tube.keys.length
  );
}

/**
 * Where the locks of these tubes hang. A crate's tubes share one.
 * @param {Change[]} locked
 */
function locksOf(locked) {
  const crated = locked.filter(({ old }) => old.gate?.kind === "crate");
  const xs = crated.map(({ glass }) => glass.home.x);
  const shared = crated
    .slice(0, 1)
    .map(({ glass }) => ({ x: (Math.min(...xs) + Math.max(...xs)) / 2, y: glass.home.y }));
  return [...shared, ...locked.filter((each) => !crated.includes(each)).map(({ glass }) => glass.home)];
}

/**
 * @param {Stage} stage
 * @param {Change} change
 * @param {Change[]} opened
 * @returns {Flight[]}
 */
function flights(stage, { glass, old, tube }, opened) {
  const { x, y } = glass.home;
  const covered = old.gate?.covers;
  const keys = old.keys
    .filter((key) => !tube.keys.includes(key))
    .flatMap(({ slot, key }) => {
      const from = covered ? { x: 0, y: 0 } : glass.keyAt(slot);
      const locks = opened.filter((each) => each.old.gate?.trigger === "key" && each.old.gate.number === key);
      const ends = locks.length ? locksOf(locks) : [{ x, y: y - 1 }];
      return ends.map((end) => {
        const node = svg("g", {}, keyPlate(key));
        const frame = (/** @type {number} */ share) => {
          const swell = Math.sin(Math.PI * share);
          const [across, down] = [mix(x + from.x, end.x, ease(share)), mix(y + from.y, end.y, ease(share)) - swell];
          set(node, { transform: `translate(${across} ${down}) scale(${1 + 0.7 * swell})` });
        };
        return { node, frame };
      });
    });
  const defused = old.bombs
    .filter(({ slot }) => !tube.bombs.some((live) => live.slot === slot))
    .map(({ slot }) => {
      const node = svg("g", {}, at(x - 0.42, y + (covered ? 0 : glass.middleOf(slot)), 0.56, bomb(stage.paints, null)));
      return {
        node,
        frame: (/** @type {number} */ share) =>
          set(node, { transform: `translate(0 ${-share})`, opacity: 2.5 * (1 - share) }),
      };
    });
  return [...keys, ...defused];
}

/**
 * A "?" that shrinks off the unit that it hid.
 * @param {Stage} stage
 * @param {Change} change
 * @returns {Flight[]}
 */
function reveals(stage, { glass, old, tube }) {
  const top = tube.units.length - 1;
  if (!old.hidden.includes(top) || old.gate?.covers) return [];
  const { slot } = glass.vessel;
  const patch = [
    rect([-0.43, -slot / 2, 0.86, slot, top ? 0.04 : 0.3], ink(stage.paints.hidden())),
    stage.paints.symbol(0, 0, 0, 0.44 * slot),
  ];
  const node = svg("g", {}, ...(stage.balls ? [glass.ball(0)] : patch));
  const place = `translate(${glass.home.x} ${glass.home.y + glass.middleOf(top)})`;
  return [
    { node, frame: (share) => set(node, { transform: `${place} scale(${1 + 0.5 * share})`, opacity: 1 - share }) },
  ];
}

/**
 * @param {Stage} stage
 * @param {Flight[]} all
 * @param {number} seconds
 * @param {Tween} tween
 */
async function fly(stage, all, seconds, tween) {
  if (all.length === 0) return;
  stage.front.append(...all.map(({ node }) => node));
  await tween(seconds, (share) => all.forEach(({ frame }) => frame(share)));
  for (const { node } of all) node.remove();
}

/**
 * @param {Stage} stage
 * @param {State} after
 * @param {Change[]} changes
 * @param {(key: string) => number} setting of the pack's style
 * @param {Tween} tween
 */
export async function showNews(stage, after, changes, setting, tween) {
  const opened = changes.filter(({ old, tube }) => old.gate && !tube.gate);
  for (const { glass, old, tube } of changes)
    glass.show({ ...tube, gate: tube.gate ?? old.gate }, isComplete(after, tube));
  await Promise.all([
    fly(
      stage,
      changes.flatMap((change) => reveals(stage, change)),
      setting("revealDuration"),
      tween,
    ),
    fly(
      stage,
      changes.flatMap((change) => flights(stage, change, opened)),
      setting("keyDuration"),
      tween,
    ),
  ]);
  if (opened.length === 0) return;
  const glasses = opened.map(({ glass }) => glass);
  for (const { glass, tube } of opened) glass.hold(seenUnits(tube));
  await swing(stage, glasses, setting("gateDuration"), (share) => share, tween);
  for (const { glass, tube } of opened) glass.show(tube, isComplete(after, tube));
  stage.drawGroups();
}

/**
 * After an undo: each tube is as it was, and the gates that the move opened shut again.
 * @param {Stage} stage
 * @param {State} before
 * @param {Change[]} changes those of the move
 * @param {(key: string) => number} setting of the pack's style
 * @param {Tween} tween
 */
export async function takeNewsBack(stage, before, changes, setting, tween) {
  const shutting = changes.filter(({ old, tube }) => old.gate && !tube.gate).map(({ glass }) => glass);
  for (const { glass, old } of changes) glass.show(old, isComplete(before, old));
  if (shutting.length) await swing(stage, shutting, setting("undoPourDuration"), (share) => 1 - share, tween);
  stage.drawGroups();
}

/**
 * @param {Stage} stage
 * @param {Glass[]} glasses whose gates move
 * @param {number} seconds
 * @param {(share: number) => number} openness
 * @param {Tween} tween
 */
function swing(stage, glasses, seconds, openness, tween) {
  return tween(seconds, (share) => {
    for (const glass of glasses) glass.body.style.setProperty("--open", String(openness(share)));
    stage.drawGroups(glasses, openness(share));
  });
}

/**
 * Sparkles round a tube that is complete. They need no turn in the queue, so CSS moves them.
 * @param {Stage} stage
 * @param {Glass} glass
 */
export function sparkle(stage, { home, vessel }) {
  const sparks = Array.from({ length: 9 }, (_, nth) => {
    const spark = svg("g", { class: "sparkle" }, glyph(SPARKLE, 0, 0, 0.3 + 0.1 * (nth % 3), "#fff3b0"));
    spark.style.animationDelay = `${nth * 45}ms`;
    return at(home.x + 0.62 * Math.sin(2.4 * nth), home.y + vessel.height * (1 - nth / 8), 1, spark);
  });
  const all = svg("g", {}, ...sparks);
  stage.front.append(all);
  setTimeout(() => all.remove(), 1200);
}
