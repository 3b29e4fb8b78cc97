// Aequor's seeds and tools. Each is about 1 across, and y runs down.

/** @import {Pen} from "#shell/canvas.js" */
import { clamp, fillBox, fillOval, gradient, placed, strokeLine } from "#shell/canvas.js";
import { shade } from "#shell/colours.js";
import { mix } from "#shell/motion.js";

const PETAL = new Path2D("M0 0C-.42-.25-.3-.7 0-1C.3-.7.42-.25 0 0");
const JAR = new Path2D("M-.3 0H.3V.1L.2.16V.26C.7.45.66 1 .26 1.26V1.34H-.26V1.26C-.66 1-.7.45-.2.26V.16L-.3.1Z");
const BLADE = new Path2D("M0 0L-.14-.22L-.08-.7H.08L.14-.22Z");
const CROOK = new Path2D("M-.14 0C-.5-1.2 .2-1.25 .22-.8");
const OUTLINE = "#2a160e";
const [PALE, LIMP] = ["#f0f0e4", "#b0b87c"];

/**
 * A bud while dry, a flower when open, and wilted when drowned. The origin is on the seed's mark.
 * @param {Pen} pen @param {string} colour
 * @param {number} depth The water over the mark, in cells. @param {number} tall A cell's height.
 * @param {number} surface How far the water is drawn over the mark, in cells.
 */
export function drawSeed(pen, colour, depth, tall, surface) {
  const [bloom, drowned] = [clamp(1 - Math.abs(depth)), clamp(depth)];
  placed(pen, 0, mix(tall / 2 + 0.42, 0.14 - Math.min(surface, 0) * tall, bloom), 1.15, () => {
    pen.globalAlpha = 1 - drowned;
    if (bloom) {
      strokeLine(pen, "#2f9e4f", 0.07, [0, 0], [0.03, 0.55 * bloom]);
      fillOval(pen, "#2f9e4f", 0, 0.02, 0.58 * bloom, 0.13 * bloom);
    }
    for (const turn of [-3, 3, -2, 2, -1, 1, 0]) {
      drawPetal(pen, turn * 0.42 * bloom, mix(0.74, 0.85 - 0.05 * Math.abs(turn), bloom), shade(colour, 0.75), colour);
    }
    fillOval(pen, "#ffe066", 0, -0.1, 0.14 * bloom, 0.1 * bloom);
    for (const side of [-1, 1]) drawPetal(pen, side * mix(0.24, 1.6, bloom), 0.55, "#2a8a42", "#62d26f");
  });
  if (!drowned) return;
  placed(pen, 0, tall, 1, () => {
    pen.globalAlpha = drowned;
    drawWilted(pen, (1 + surface) * tall);
  });
}

/**
 * Pale and bent over, with bubbles rising from it. The origin is at its root.
 * @param {Pen} pen @param {number} under How far that is below the surface.
 */
function drawWilted(pen, under) {
  pen.strokeStyle = LIMP;
  pen.lineWidth = 0.09;
  pen.stroke(CROOK);
  placed(pen, -0.24, -0.48, 1, () => drawPetal(pen, -2.7, 0.45, LIMP, LIMP));
  placed(pen, 0.22, -0.85, 1, () => {
    for (const turn of [2.65, 3.35, 3]) drawPetal(pen, turn, 0.66, LIMP, PALE);
  });
  pen.strokeStyle = "#ffffffdd";
  pen.lineWidth = 0.035;
  for (let bubble = 0; bubble < 5 && 1.45 + 0.4 * bubble < under; bubble++) {
    fillOval(pen, "#ffffff44", 0.14 + 0.17 * Math.sin(2.3 * bubble + 1), -1.3 - 0.4 * bubble, 0.07 + 0.02 * bubble);
    pen.stroke();
  }
}

/** @param {Pen} pen @param {number} angle @param {number} length @param {string} base @param {string} tip */
function drawPetal(pen, angle, length, base, tip) {
  placed(pen, 0, 0, length, () => {
    pen.rotate(angle);
    pen.fillStyle = gradient(pen, [0, 0, 0, -1], base, tip);
    pen.fill(PETAL);
    pen.strokeStyle = shade(tip, -0.35);
    pen.lineWidth = 0.03;
    pen.stroke(PETAL);
  });
}

/**
 * It stands over the origin, and tips until its mouth is there.
 * @param {Pen} pen @param {string} colour @param {number} tipped
 */
export function drawJar(pen, colour, tipped) {
  pen.translate(0, mix(-1.45, -0.25, tipped));
  pen.rotate(-1.95 * tipped);
  pen.fillStyle = gradient(
    pen,
    [-0.55, 0, 0.55, 0],
    shade(colour, -0.1),
    shade(colour, 0.25),
    colour,
    shade(colour, -0.35),
  );
  pen.fill(JAR);
  pen.save();
  pen.clip(JAR);
  fillBox(pen, "#17708c", [-0.7, 0.56, 1.4, 0.28]);
  strokeLine(
    pen,
    "#ffe9a8",
    0.05,
    ...Array.from({ length: 9 }, (_, point) => [0.16 * point - 0.64, point % 2 ? 0.63 : 0.77]),
  );
  pen.restore();
  pen.strokeStyle = OUTLINE;
  pen.lineWidth = 0.05;
  pen.stroke(JAR);
}

/**
 * Its edge is at the origin.
 * @param {Pen} pen @param {number | null} raised How far its mallet is, if it is at work.
 */
export function drawChisel(pen, raised) {
  pen.strokeStyle = OUTLINE;
  pen.lineWidth = 0.05;
  pen.fillStyle = gradient(pen, [-0.14, 0, 0.14, 0], "#ffffff", "#8d99b0");
  pen.fill(BLADE);
  pen.stroke(BLADE);
  fillBox(pen, "#2a93b5", [-0.17, -1.3, 0.34, 0.66], 0.1);
  pen.stroke();
  fillBox(pen, "#ffe9a8", [-0.15, -0.82, 0.3, 0.08]);
  if (raised === null) return;
  pen.translate(1.1, -1.62);
  pen.rotate(0.9 * raised);
  fillBox(pen, "#b97a48", [-1, -0.07, 1.1, 0.14], 0.06);
  pen.stroke();
  fillBox(pen, "#d29560", [-1.32, -0.3, 0.44, 0.62], 0.1);
  pen.stroke();
}
