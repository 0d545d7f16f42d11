// The colour of each cell in each layer, as the bytes of an ImageData read four at a time.
import { hash, mix } from "./noise.js";
import { VISIBILITY } from "./vision.js";
/** @import { Cell } from "../wayfield/types.js" */
/** @import { Grid } from "./grid.js" */

export const THREAT_COLOUR = "#ff4655";
/** Each is that of the marker that the side sets out from. */
export const SIDE_COLOURS = ["#4be3b0", "#ff7a8a"];
/** For lists of cells. */
export const MARKS = { view: [255, 248, 205, 120], range: [140, 95, 255, 140], attacks: [255, 150, 30, 215] };

/** @typedef {[at: number, red: number, green: number, blue: number, alpha?: number][]} Ramp */

/** @type {Ramp} By cost. */
const GROUND = [
  [1, 178, 162, 126],
  [2, 88, 132, 88],
  [5, 40, 92, 70],
  [9, 52, 116, 164],
  [40, 60, 54, 124],
];
const ROCK = [66, 72, 92, 255];
/** @type {Ramp} From the first cell searched to the last. */
const SEARCH = [
  [0, 60, 235, 240, 170],
  [0.5, 110, 120, 255, 170],
  [0.92, 225, 90, 240, 175],
  [1, 255, 225, 250, 215],
];
/** @type {Ramp} From the goal to the furthest cell. */
const FLOW = [
  [0, 255, 206, 110, 215],
  [0.25, 238, 104, 96, 215],
  [0.6, 130, 52, 150, 215],
  [1, 28, 30, 92, 215],
];
/** @type {Ramp} */
const DANGER = [
  [0, 235, 30, 70, 0],
  [0.25, 240, 40, 70, 125],
  [0.7, 255, 70, 60, 190],
  [1, 255, 170, 90, 220],
];

/** @type {(ramp: Ramp, value: number) => number[]} */
function colourAt(ramp, value) {
  const upper = ramp.findIndex(([at], index) => index > 0 && (at >= value || index === ramp.length - 1));
  const [from, to] = [ramp[upper - 1], ramp[upper]];
  const share = Math.max(0, Math.min(1, (value - from[0]) / (to[0] - from[0])));
  return [1, 2, 3, 4].map((channel) => mix(from[channel] ?? 255, to[channel] ?? 255, share));
}

/** @type {(colour: number[], light: number) => number} */
function pack(colour, light) {
  const [red, green, blue] = [
    Math.min(255, colour[0] * light),
    Math.min(255, colour[1] * light),
    Math.min(255, colour[2] * light),
  ];
  return red | (green << 8) | (blue << 16) | (colour[3] << 24);
}

/** @type {(ramp: Ramp, lightAt?: (step: number) => number) => (share: number) => number} */
function palette(ramp, lightAt = () => 1) {
  const steps = Array.from({ length: 256 }, (_, step) => pack(colourAt(ramp, step / 255), lightAt(step)));
  return (share) => steps[Math.min(255, Math.floor(share * 256))];
}

export const searchColour = palette(SEARCH);
/** Alternate bands are darker, as contours. */
const flowColour = palette(FLOW, (step) => (step & 8 ? 0.9 : 1));
const dangerColour = palette(DANGER);

/** @type {(cost: number) => number[]} */
export const groundColour = (cost) => (cost === Infinity ? ROCK : colourAt(GROUND, cost));

/** @type {(costs: Float32Array, width: number) => Uint8Array} How many steps each cell is from another kind of ground, up to 9. */
function depths(costs, width) {
  const depth = new Uint8Array(costs.length).fill(9);
  /** @type {(at: number, other: number) => void} */
  const relax = (at, other) => {
    depth[at] = Math.min(depth[at], costs[other] === costs[at] ? depth[other] + 1 : 1);
  };
  for (let at = 0; at < costs.length; at++) {
    if (at % width > 0) relax(at, at - 1);
    if (at >= width) relax(at, at - width);
  }
  for (let at = costs.length - 1; at >= 0; at--) {
    if ((at + 1) % width > 0) relax(at, at + 1);
    if (at + width < costs.length) relax(at, at + width);
  }
  return depth;
}

/** @type {(costs: Float32Array, width: number) => Uint32Array} Ground by its cost, with walls in relief. */
export function groundColours(costs, width) {
  const [depth, colours] = [depths(costs, width), new Uint32Array(costs.length)];
  /** @type {(at: number, beyond: number) => number} */
  const heightAt = (at, beyond) => (at < 0 || at >= costs.length ? beyond : costs[at] === Infinity ? depth[at] : 0);
  let [cost, colour] = [NaN, ROCK];
  for (let at = 0; at < costs.length; at++) {
    if (costs[at] !== cost) [cost, colour] = [costs[at], groundColour(costs[at])];
    const [x, height, grain] = [at % width, heightAt(at, 0), hash(at, 0, 0) - 0.5];
    const lit = heightAt(at - width, height) + heightAt(x > 0 ? at - 1 : -1, height);
    const unlit = heightAt(at + width, height) + heightAt(x + 1 < width ? at + 1 : -1, height);
    const light =
      height > 0
        ? 0.9 + 0.045 * height + 0.06 * (unlit - lit) + 0.06 * grain
        : cost > 7
          ? 1.2 - 0.06 * depth[at] + 0.03 * grain
          : (lit > 0 ? 0.88 : 1.02) - (0.006 * cost * depth[at]) / 2 + 0.012 * cost * cost * grain;
    colours[at] = pack(colour, light);
  }
  return colours;
}

/** @type {(costs: Float32Array) => Uint32Array} */
export function flowColours(costs) {
  const most = costs.reduce((high, cost) => (cost < Infinity && cost > high ? cost : high), 1);
  return new Uint32Array(costs.length).map((_, at) => (costs[at] < Infinity ? flowColour(costs[at] / most) : 0));
}

/** @type {(danger: Float32Array) => Uint32Array} */
export const dangerColours = (danger) => new Uint32Array(danger.length).map((_, at) => dangerColour(danger[at]));

/** @type {(grid: Grid, lists: Partial<Record<keyof typeof MARKS, Cell[]>>) => Uint32Array} A later mark covers an earlier. */
export function markColours(grid, lists) {
  const colours = new Uint32Array(grid.bounds.width * grid.bounds.height);
  for (const [name, mark] of Object.entries(MARKS)) {
    // Neighbours differ a little, so that cells can be counted.
    for (const cell of lists[/** @type {keyof typeof MARKS} */ (name)] ?? [])
      colours[grid.indexOf(cell)] = pack(
        mark,
        1 - 0.06 * (grid.isHex ? hash(cell.x, cell.y, 0) : (cell.x + cell.y) & 1),
      );
  }
  return colours;
}

/** @type {(fog: Uint8Array) => Uint32Array} */
export function fogColours(fog) {
  const [unexplored, explored] = [240, 140].map((alpha) => pack([16, 21, 32, alpha], 1));
  return Uint32Array.from(fog, (value) =>
    value === VISIBILITY.visible ? 0 : value === VISIBILITY.explored ? explored : unexplored,
  );
}
