// One tube on the board: its glass, what it holds, its gate and its marks. It may lag behind the rules.

import { shade } from "#shell/colours.js";
import { set, svg } from "#shell/dom.js";
import { drawGate, unusualWay } from "#sort/gates.js";
import * as marks from "#sort/marks.js";
import { at, circle, ink, moving, path, rect, UNKNOWN } from "#sort/paint.js";
import { FLOOR, INSIDE, Vessel } from "#sort/vessel.js";
import { runsOf, seenUnits } from "#sort/words.js";

/** @import {Paints} from "#sort/paint.js" */
/** @import {Tube} from "#sort/unpack.js" */

/** @typedef {{x: number, y: number, angle: number}} Pose of the middle of the mouth */

/**
 * @typedef {object} Setting
 * @property {number} slot the height of a unit
 * @property {boolean} balls
 * @property {boolean} goal
 * @property {(tubes: number[]) => number[]} sides those of its own on which these tubes stand
 */

export const ENDS = 0.45; // glass above and below the slots
const LEGIBLE = 0.2; // the lowest slot with room for a symbol
const MOST_MARKS = 64;
const ON_COVER = 0.68; // how far down a cover its bomb sits
const SYMBOLS_GONE = 0.5; // the tilt at which symbols have faded, since their units no longer lie in their slots

export class Glass {
  body = svg("g");
  /** Lies over the groups' pictures. */
  over = svg("g");
  /** @type {Pose} */
  home = { x: 0, y: 0, angle: 0 };
  /** @type {Pose} */
  pose = this.home;
  /** How far it, or its top ball, is lifted: from 0 to 1. */
  lift = 0;
  #paints;
  #setting;
  #liquid = svg("g");
  #symbols = svg("g");
  #balls = svg("g");
  #cap = svg("g");
  #gate = svg("g");
  /** @type {{to: number, band: SVGRectElement}[]} */
  #bands = [];
  #sheen = svg("rect", { fill: "#ffffff59", height: 0.08 });

  /**
   * @param {Paints} paints
   * @param {Tube} tube
   * @param {Setting} setting
   */
  constructor(paints, tube, setting) {
    const height = tube.capacity * setting.slot + ENDS;
    const { glass } = paints;
    this.#paints = paints;
    this.#setting = setting;
    this.tube = tube;
    this.vessel = new Vessel(height, setting.slot);
    const wall = `M-.5 0V${height - 0.5}a.5.5 0 0 0 1 0V0`;
    const inside = `M${-INSIDE}-.05V${height - FLOOR - INSIDE}a${INSIDE} ${INSIDE} 0 0 0 ${2 * INSIDE} 0V-.05z`;
    const round = paints.gradient(
      "linearGradient",
      {},
      [0, "#00000038"],
      [0.25, "#00000000"],
      [0.6, "#00000000"],
      [1, "#00000047"],
    );
    this.body.style.setProperty("--foot", `${height + 0.1}px`);
    this.body.append(
      path(wall, ink(`${glass}1f`)),
      svg("g", { "clip-path": paints.clip(inside) }, this.#liquid),
      path(inside, ink(setting.balls ? "none" : round)),
      this.#balls,
      this.#symbols,
      path(`M-.32.3V${Math.max(0.3, height - 0.6)}`, ink("none", setting.balls ? "#ffffff24" : "#ffffff4d", 0.08)),
      path(wall, ink("none", `${glass}c0`, 0.055)),
      this.#cap,
      rect([-0.58, -0.07, 1.16, 0.14, 0.07], ink(paints.across(glass))),
      this.#gate,
    );
  }

  /** Whether it is a ball that rises when the tube is picked, and not the tube. */
  get liftsBall() {
    return this.#setting.balls && this.#balls.childElementCount > 0;
  }

  /** @param {Pose} pose */
  stand(pose) {
    const transform = `translate(${pose.x} ${pose.y}) rotate(${(pose.angle * 180) / Math.PI})`;
    this.pose = pose;
    for (const layer of [this.body, this.over]) set(layer, { transform });
  }

  /**
   * @param {Tube} tube
   * @param {boolean} complete
   */
  show(tube, complete) {
    const units = seenUnits(tube);
    const sealed = complete && units.length > 0 && !units.includes(0) && !tube.gate;
    this.tube = tube;
    this.hold(units);
    this.body.style.removeProperty("--open");
    this.#gate.replaceChildren();
    if (tube.gate && !this.#isTarget) {
      const sides = this.#setting.sides(tube.gate.watched);
      this.#gate.append(drawGate({ paints: this.#paints, gate: tube.gate, height: this.vessel.height, sides }));
    }
    if (!sealed) this.#cap.replaceChildren();
    else if (!this.#cap.firstChild) this.#cap.append(this.#stopper(units[0] ?? 0));
    this.over.replaceChildren(...this.#marks());
  }

  /** @param {number[]} units as the player sees them */
  hold(units) {
    const { slot, balls } = this.#setting;
    if (balls) {
      this.#balls.replaceChildren(...units.map((colour, nth) => at(0, this.middleOf(nth), 1, this.ball(colour))));
      return;
    }
    this.#bands = runsOf(units).map(({ colour, to }) => ({
      to,
      band: svg("rect", { fill: colour ? this.#paints.swatch(colour).color : this.#paints.hidden() }),
    }));
    this.#liquid.replaceChildren(...this.#bands.map(({ band }) => band).reverse(), this.#sheen);
    const size = Math.min(0.38, 0.7 * slot);
    const symbols =
      slot < LEGIBLE ? [] : units.map((colour, nth) => this.#paints.symbol(colour, 0, this.middleOf(nth), size));
    this.#symbols.replaceChildren(...symbols);
    this.fill(units.length);
  }

  /**
   * Draws the liquid level, at the tube's tilt.
   * @param {number} amount how many of its units are there
   */
  fill(amount) {
    const { angle } = this.pose;
    const reach = this.vessel.height + 1;
    const across = { x: -reach, width: 2 * reach };
    set(this.#liquid, { transform: `rotate(${(-angle * 180) / Math.PI})`, opacity: amount > 0 ? 1 : 0 });
    for (const { to, band } of this.#bands) {
      set(band, { ...across, y: this.vessel.surface(Math.min(to, amount), angle), height: 2 * reach });
    }
    set(this.#sheen, { ...across, y: this.vessel.surface(amount, angle) });
    set(this.#symbols, { opacity: Math.max(0, 1 - Math.abs(angle) / SYMBOLS_GONE) });
    for (const [nth, symbol] of [...this.#symbols.children].entries()) {
      set(symbol, { opacity: Math.min(1, Math.max(0, 4 * (amount - nth) - 3)) });
    }
  }

  /** @param {number} share */
  raise(share) {
    const ball = this.#balls.lastElementChild;
    this.lift = share;
    if (ball) set(ball, { transform: `translate(0 ${this.ballAt()})` });
    this.stand({ ...this.home, y: this.home.y - (ball ? 0 : 0.55 * share) });
  }

  /** The y of the top ball. */
  ballAt() {
    const rest = this.middleOf(this.#balls.childElementCount - 1);
    return rest + (-0.62 - rest) * this.lift;
  }

  /** @param {number} slot */
  middleOf(slot) {
    return this.vessel.mark(slot + 0.5);
  }

  /** @param {number} colour */
  ball(colour) {
    const radius = Math.min(0.42, this.#setting.slot / 2);
    const paints = this.#paints;
    return svg(
      "g",
      {},
      circle(0, 0, radius, colour ? ink(paints.ball(paints.swatch(colour).color)) : ink(paints.hidden(), UNKNOWN)),
      paints.symbol(colour, 0, 0, 0.9 * radius),
    );
  }

  /**
   * Where a key sits.
   * @param {number} slot
   */
  keyAt(slot) {
    return { x: 0.36, y: this.middleOf(slot) + 0.24 * this.#setting.slot };
  }

  get #isTarget() {
    return this.#setting.goal && this.tube.accepts > 0 && this.tube.gate?.kind === "pour-in-only";
  }

  /** @param {number} colour */
  #stopper(colour) {
    const look = ink(this.#paints.across(shade(this.#paints.swatch(colour).color, 0.15)), "#ffffffb0", 0.035);
    return moving(
      this.body.isConnected ? "seals" : "",
      rect([-0.36, -0.1, 0.72, 0.3, 0.08], look),
      rect([-0.44, -0.3, 0.88, 0.27, 0.12], look),
    );
  }

  #marks() {
    const { gate, accepts, keys, bombs } = this.tube;
    const { height } = this.vessel;
    const paints = this.#paints;
    const found = gate ? unusualWay(gate, height).map((part) => moving("", part)) : [];
    if (this.#isTarget) found.push(marks.target(paints, accepts, height));
    else if (accepts) found.push(marks.collar(paints, accepts, gate ? 0.42 : 0));
    if (gate?.passes && gate.kind !== "colour-tag") found.push(marks.exception(paints, gate.passes));
    if (this.#setting.goal) found.push(marks.flag());
    if (gate?.covers) {
      const soonest = Math.min(...bombs.map(({ moves }) => moves));
      return bombs.length ? [...found, at(0, ON_COVER * height, 0.66, marks.bomb(paints, soonest))] : found;
    }
    for (const { slot, key } of keys.slice(0, MOST_MARKS)) {
      found.push(at(this.keyAt(slot).x, this.keyAt(slot).y, 1, marks.keyPlate(key)));
    }
    for (const { slot, moves } of bombs.slice(0, MOST_MARKS)) {
      found.push(at(-0.42, this.middleOf(slot), 0.56, marks.bomb(paints, moves)));
    }
    return found;
  }
}
