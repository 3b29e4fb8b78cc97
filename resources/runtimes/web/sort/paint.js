// Shapes that the pictures share. Lengths are tube widths.

import { isBright, shade } from "#shell/colours.js";
import { svg } from "#shell/dom.js";
import { SYMBOLS } from "#sort/symbols.js";

/** @import {Pack, Swatch} from "#game.js" */
/** @import {Attributes} from "#shell/dom.js" */

export const [UNKNOWN, DARK, STEEL, BRASS] = ["#59627a", "#1d2333", "#b9c2d3", "#f2b632"];
const [SMOKE, SMOKE_BAND] = ["#181622", "#36304a"];
const KEY_COLOURS = ["#ffcf3f", "#5fe0e8", "#ff8fb8", "#a5ee6a", "#c3a2ff", "#ffa45c"];

/** @param {number} key */
export function keyColour(key) {
  return KEY_COLOURS.at((key - 1) % KEY_COLOURS.length) ?? BRASS;
}

/** @param {number} number */
export function short(number) {
  return Math.abs(number) < 1000 ? String(number) : "999+";
}

/**
 * @param {string} fill
 * @returns {Attributes}
 */
export function ink(fill, stroke = "none", thickness = 0.03) {
  return { fill, stroke, "stroke-width": thickness };
}

/**
 * @param {string} d
 * @param {Attributes} look
 */
export function path(d, look) {
  return svg("path", { d, ...look });
}

/**
 * @param {[number, number, number, number, number?]} box left, top, width, height and the corners' radius
 * @param {Attributes} look
 */
export function rect([x, y, width, height, rx = 0], look) {
  return svg("rect", { x, y, width: Math.max(width, 0), height: Math.max(height, 0), rx, ...look });
}

/**
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 * @param {Attributes} look
 */
export function circle(cx, cy, r, look) {
  return svg("circle", { cx, cy, r, ...look });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {Node[]} children
 */
export function at(x, y, scale, ...children) {
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, ...children);
}

/**
 * A group that sort.css moves.
 * @param {string} how its class
 * @param {Node[]} children
 */
export function moving(how, ...children) {
  return svg("g", { class: how }, ...children);
}

/**
 * @param {string | undefined} outline from symbols.js
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function glyph(outline, x, y, size, fill) {
  return at(x - size / 2, y - size / 2, size / 24, path(outline ?? "", { fill }));
}

/**
 * Scaled down from a size that no browser's smallest font affects.
 * @param {string} words
 * @param {number} x
 * @param {number} y
 * @param {number} size the height of a digit
 * @param {string} fill
 */
export function text(words, x, y, size, fill) {
  return at(x, y, size / 72, svg("text", { y: 36, fill }, words));
}

/**
 * A number that shrinks to fit a square.
 * @param {number} number
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function figure(number, x, y, size, fill) {
  return text(short(number), x, y, size / (0.6 + 0.4 * short(number).length), fill);
}

/**
 * A sign with an outline and any words.
 * @param {number} x
 * @param {number} y
 * @param {string | undefined} outline
 * @param {string} words
 * @param {[string, string]} colours its ground and its ink
 */
export function plate(x, y, outline, words, [ground, colour], widest = 1.2) {
  const width = 0.46 + (words ? 0.2 * words.length + 0.16 : 0);
  const parts = [glyph(outline, 0.24 - width / 2, 0, 0.26, colour), text(words, 0.17, 0, 0.25, colour)];
  return at(
    x,
    y,
    Math.min(1, widest / width),
    rect([-width / 2, -0.23, width, 0.46, 0.23], ink(ground, colour, 0.04)),
    ...parts,
  );
}

/** The pack's colours, and the gradients and clips that a board has asked for. */
export class Paints {
  defs = svg("defs");
  /** @type {Map<string, string>} */
  #made = new Map();

  /** @param {Pack<unknown>} pack */
  constructor({ palette, style }) {
    const light = isBright(String(style.backdropTop), String(style.backdropBottom));
    this.palette = palette;
    this.glass = shade(String(style.glassColor), light ? -0.6 : 0);
  }

  /**
   * @param {number} colour 0 for one that is hidden
   * @returns {Swatch}
   */
  swatch(colour) {
    return this.palette[colour] ?? { name: "", color: UNKNOWN, symbol: "" };
  }

  /**
   * @param {number} colour
   * @param {number} x
   * @param {number} y
   * @param {number} size
   */
  symbol(colour, x, y, size) {
    const { color, symbol } = this.swatch(colour);
    const fill = isBright(color) ? "#141822af" : "#ffffffe1";
    if (Object.hasOwn(SYMBOLS, symbol)) return glyph(SYMBOLS[symbol], x, y, size, fill);
    const words = colour ? String(colour) : "?";
    return text(words, x, y, size * Math.min(1, 2 / words.length), fill);
  }

  /**
   * Shading for something upright and round.
   * @param {string} colour
   */
  across(colour) {
    return this.gradient(
      "linearGradient",
      {},
      [0, shade(colour, -0.12)],
      [0.3, shade(colour, 0.18)],
      [1, shade(colour, -0.26)],
    );
  }

  /** A hidden unit's dark, slanting bands. No colour of a palette has a pattern. */
  hidden() {
    const bands = { gradientUnits: "userSpaceOnUse", spreadMethod: "reflect", x2: 0.07, y2: 0.1 };
    return this.gradient("linearGradient", bands, [0.42, SMOKE], [0.58, SMOKE_BAND]);
  }

  /** @param {string} colour */
  ball(colour) {
    const light = { cx: 0.36, cy: 0.3, r: 0.78 };
    return this.gradient("radialGradient", light, [0, shade(colour, 0.5)], [0.4, colour], [1, shade(colour, -0.4)]);
  }

  /**
   * @param {"linearGradient" | "radialGradient"} kind
   * @param {Attributes} shape
   * @param {[number, string][]} stops
   */
  gradient(kind, shape, ...stops) {
    const make = () =>
      svg(kind, shape, ...stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })));
    return this.#define(JSON.stringify([kind, shape, stops]), make);
  }

  /** @param {string} outline */
  clip(outline) {
    return this.#define(outline, () => svg("clipPath", {}, path(outline, {})));
  }

  /**
   * @param {string} key
   * @param {() => SVGElement} make
   */
  #define(key, make) {
    if (!this.#made.has(key)) {
      const element = make();
      element.id = `paint${this.#made.size}`;
      this.defs.append(element);
      this.#made.set(key, element.id);
    }
    return `url(#${this.#made.get(key)})`;
  }
}
