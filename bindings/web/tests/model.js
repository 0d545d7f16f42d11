// The rules of square maps, written from the manual and sharing nothing with the library or the page.
/** @import { Cell, Point } from "../wayfield/types.js" */

const DIAGONAL = 577 / 408;
const STEPS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy])).filter(([dx, dy]) => dx || dy);

/** @type {(seed: number) => (below: number) => number} Park and Miller's generator. */
export const seeded = (seed) => (below) => (seed = (seed * 48271) % 2147483647) % below;

export class Model {
  bodySize = 1;
  diagonal = DIAGONAL;
  /** @type {number[]} Cells that no step leaves. */
  zones = [];
  /** @type {ArrayLike<number>} Added to the cost of each cell. */
  extra = [];

  /**
   * @param {number} width
   * @param {ArrayLike<number>} terrain Row by row. 0 is a wall, and any other is its own cost.
   */
  constructor(width, terrain) {
    this.width = width;
    this.height = terrain.length / width;
    this.terrain = Uint8Array.from(terrain);
  }

  /** @type {(width: number, height: number, seed: number) => Model} Blocks of wall and costly ground, clear of its edges. */
  static random(width, height, seed) {
    const [model, below] = [new Model(width, new Uint8Array(width * height).fill(1)), seeded(seed)];
    for (let block = 0; block < (width * height) / 50; block++) {
      model.fill(4 + below(width - 12), 4 + below(height - 12), 1 + below(5), 1 + below(5), [0, 0, 2, 5, 9][below(5)]);
    }
    return model;
  }

  /** @type {(x: number, y: number, width: number, height: number, terrain: number) => void} */
  fill(x, y, width, height, terrain) {
    for (let row = y; row < y + height; row++)
      this.terrain.fill(terrain, row * this.width + x, row * this.width + x + width);
  }

  /** @param {string} letters For each terrain. */
  rows(letters = "#.23456789") {
    const text = Array.from(this.terrain, (terrain, at) => letters[terrain] + ((at + 1) % this.width ? "" : "\n"));
    return text.join("");
  }

  /** @type {(x: number, y: number) => number} What the body pays to stand there. */
  costAt(x, y) {
    if (x < 0 || y < 0 || x + this.bodySize > this.width || y + this.bodySize > this.height) return Infinity;
    let costliest = 0;
    for (let under = 0; under < this.bodySize ** 2; under++) {
      const at = (y + Math.floor(under / this.bodySize)) * this.width + x + (under % this.bodySize);
      costliest = Math.max(costliest, (this.terrain[at] || Infinity) + (this.extra[at] ?? 0));
    }
    return costliest;
  }

  /** @type {(from: Cell, to: Cell) => number} Infinity for what is not a step, or cuts a corner. */
  stepCost(from, to) {
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    if (Math.max(dx, dy) !== 1 || this.costAt(from.x, to.y) + this.costAt(to.x, from.y) === Infinity) return Infinity;
    return this.costAt(to.x, to.y) * (dx && dy ? this.diagonal : 1);
  }

  /** @param {Cell[]} cells */
  pathCost(cells) {
    return cells.slice(1).reduce((sum, cell, at) => sum + this.stepCost(cells[at], cell), 0);
  }

  /** Dijkstra's search, which gives the least cost to each cell, or with `countsMoves` the fewest moves. */
  from(/** @type {Cell} */ start, countsMoves = false) {
    const costs = new Float64Array(this.terrain.length).fill(Infinity);
    const open = new Set([start.y * this.width + start.x]);
    costs[start.y * this.width + start.x] = 0;
    while (open.size > 0) {
      const at = [...open].reduce((best, other) => (costs[other] < costs[best] ? other : best));
      open.delete(at);
      if (this.zones.includes(at)) continue;
      const cell = { x: at % this.width, y: Math.floor(at / this.width) };
      for (const [dx, dy] of STEPS) {
        const [step, next] = [this.stepCost(cell, { x: cell.x + dx, y: cell.y + dy }), at + dy * this.width + dx];
        const cost = costs[at] + (countsMoves ? 1 : step);
        if (step < Infinity && cost < costs[next]) {
          costs[next] = cost;
          open.add(next);
        }
      }
    }
    return costs;
  }

  least(/** @type {Cell} */ start, /** @type {Cell} */ goal, countsMoves = false) {
    return this.from(start, countsMoves)[goal.y * this.width + goal.x];
  }

  /** @param {Point} point */
  isOpen({ x, y }) {
    return this.costAt(Math.floor(x), Math.floor(y)) < Infinity;
  }

  /** @param {Point[]} points Whether the line through them stays out of walls. */
  isClear(points) {
    return points.slice(1).every((to, at) => {
      const from = points[at];
      const samples = Math.ceil(20 * Math.hypot(to.x - from.x, to.y - from.y)) + 1;
      const along = Array.from({ length: samples }, (_, sample) => sample / samples);
      return along.every((share) =>
        this.isOpen({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share }),
      );
    });
  }
}

/** @type {(points: Point[]) => number} */
export const lengthOf = (points) =>
  points.slice(1).reduce((sum, { x, y }, at) => sum + Math.hypot(x - points[at].x, y - points[at].y), 0);
