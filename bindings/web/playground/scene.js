// A map and all that the library works out on it. Nothing here touches the page. Results are computed when they are
// asked for, and are the same objects until something that they depend on changes.
import { Agents, scatter } from "./agents.js";
import { Grid } from "./grid.js";
import { Latest } from "./latest.js";
import { mix } from "./noise.js";
import { Router } from "./router.js";
import { timeOnce } from "./timing.js";
import { Turn } from "./turn.js";
import { Units } from "./units.js";
import { Vision } from "./vision.js";
/** @import { FlowField, Wayfield } from "../wayfield/index.js" */
/** @import { Cell, DiagonalCost, PathRequest, Point, Rect } from "../wayfield/types.js" */
/** @import { World } from "./worlds.js" */

/** @typedef {"start" | "goal"} End */
/** @typedef {Record<End, Cell> & { threats: Cell[], enemies: Cell[] }} Marks All that is put on a map, but for terrain. */
/** @typedef {{ rect: Rect, terrain: Uint8Array }} Patch */
/** @typedef {{ name: string, marks: Marks, patches: Patch[] }} Edit What some changes replaced, in order. */

/** @type {[keyof Marks, string][]} */
const EDIT_NAMES = [
  ["start", "the move of the start"],
  ["goal", "the move of the goal"],
  ["threats", "the change of threats"],
  ["enemies", "the change of enemies"],
];

/** Profile 0 is the mover. This one is its copy with a body of one cell, whose costs are drawn. */
const GROUND_PROFILE = 63;
/** What a cell at the heart of a threat adds to the cost of entering it. */
const DANGER_COST = 20;
/** An edit can make each unit find its flow field again, so a side's units times the map's cells are kept to this. */
const MOST_UNIT_CELLS = 2e6;

export class Scene {
  #wayfield;
  #danger;
  /** @type {Partial<Record<End, FlowField>>} */
  #fields = {};
  /** Where each end was put. It stands on the nearest cell where the body fits. */
  #wanted;
  #revision = 0;
  /** @type {Omit<Edit, "name">} Since the last `takeEdit`. */
  #replaced;
  #latest = {
    /** @type {Latest<Float32Array>} */ costs: new Latest(),
    /** @type {Latest<Cell[]>} */ portals: new Latest(),
    /** @type {Latest<Record<End, Cell>>} */ ends: new Latest(),
    /** @type {Latest<Float32Array>} */ danger: new Latest(),
    /** @type {Latest<PathRequest>} */ request: new Latest(),
    /** @type {Record<End, Latest<FlowField>>} */ fields: { start: new Latest(), goal: new Latest() },
    /** @type {Latest<{ costs: Float32Array, directions: Float32Array }>} */ flow: new Latest(),
  };

  /** @type {Agents | undefined} */
  agents;
  /** @type {Units | undefined} A scene has these or agents, as neither sees the other. */
  units;
  /** Whether paths and agents pay for danger. */
  avoidsDanger = false;
  /** Whether the visitor has changed it. */
  isEdited = false;
  /** @type {{ build?: number, edit?: number, field?: number, step?: number }} */
  times = {};

  /**
   * Takes over a world's map, and destroys it if it cannot be used.
   * @param {Wayfield} wayfield
   * @param {World} world
   * @param {boolean} [hasSampleThreats] Whether it opens with them, if the world has no threats of its own.
   */
  constructor(wayfield, { map, start, goal, threats, sampleThreats, enemies = [] }, hasSampleThreats = false) {
    this.#wayfield = wayfield;
    this.map = map;
    try {
      this.grid = new Grid(map);
      this.profile = map.getProfile();
      this.bodySize = this.profile.bodySize || 1;
      this.diagonalCost = this.profile.diagonalCost ?? "rootTwo";
      map.setProfile(GROUND_PROFILE, { ...this.profile, bodySize: 1 });
      this.#prepare();
      this.sectors = map.sectors(this.grid.bounds);
      this.#wanted = start && goal ? { start, goal } : this.#farCorners();
      this.sampleThreats = sampleThreats ?? [this.#openCellNear(0.5, 0.5, this.#wanted.start)];
      this.threats = threats ?? (hasSampleThreats ? this.sampleThreats : []);
      this.#danger = wayfield.createInfluence(map);
    } catch (error) {
      map.destroy();
      throw error;
    }
    this.router = new Router(wayfield, this);
    this.vision = new Vision(wayfield, this);
    this.turn = new Turn(wayfield, this, enemies);
    this.#replaced = { marks: this.marks, patches: [] };
  }

  destroy() {
    this.removeAgents();
    for (const owner of [...Object.values(this.#fields), this.#danger, this.router, this.vision, this.turn, this.map])
      owner?.destroy();
  }

  #prepare() {
    this.times.build = timeOnce(() => {
      this.map.prepare(0, "fast");
      this.map.prepare(0, "optimal");
    });
  }

  /** @type {(across: number, down: number, reachableFrom?: Cell) => Cell} By shares of the map's width and height. */
  #openCellNear(across, down, reachableFrom) {
    const { x, y, width, height } = this.grid.bounds;
    const target = { x: x + Math.floor(width * across), y: y + Math.floor(height * down) };
    return this.map.nearestOpenCell(target, reachableFrom, 0, this.grid.floorOf(target)) ?? target;
  }

  /** Two ends in what a sample takes for the largest region. */
  #farCorners() {
    const sample = Array.from({ length: 16 }, (_, at) =>
      this.#openCellNear(((at % 4) + 0.5) / 4, ((at >> 2) + 0.5) / 4),
    );
    const company = sample.map((from) => sample.filter((to) => this.map.isReachable(from, to)).length);
    const inside = sample[company.indexOf(Math.max(...company))];
    return { start: this.#openCellNear(0.04, 0.94, inside), goal: this.#openCellNear(0.96, 0.06, inside) };
  }

  /** @param {number} bodySize */
  setBodySize(bodySize) {
    if (bodySize === this.bodySize) return;
    this.bodySize = bodySize;
    this.#setMover();
  }

  /** @param {DiagonalCost} diagonalCost */
  setDiagonalCost(diagonalCost) {
    if (diagonalCost === this.diagonalCost) return;
    this.diagonalCost = diagonalCost;
    this.map.setProfile(GROUND_PROFILE, { ...this.profile, bodySize: 1, diagonalCost });
    this.#setMover();
  }

  #setMover() {
    this.map.setProfile(0, { ...this.profile, bodySize: this.bodySize, diagonalCost: this.diagonalCost });
    this.#revision++;
    this.#prepare();
  }

  /** How far the body's centre is from its cell's, along each axis. */
  get #bodyOffset() {
    return this.grid.isHex ? 0 : (this.bodySize - 1) / 2;
  }

  /** @type {(cell: Cell) => Point} */
  bodyCentre(cell) {
    const { x, y } = this.grid.centre(cell);
    return { x: x + this.#bodyOffset, y: y + this.#bodyOffset };
  }

  /** @type {(end: End, point: Point) => void} */
  moveEnd(end, { x, y }) {
    const cell = this.grid.clamp(this.grid.cellAt({ x: x - this.#bodyOffset, y: y - this.#bodyOffset }));
    if (cell.x !== this.#wanted[end].x || cell.y !== this.#wanted[end].y)
      this.#wanted = { ...this.#wanted, [end]: cell };
  }

  ends() {
    /** @type {(cell: Cell) => Cell} */
    const stand = (cell) => this.map.nearestOpenCell(cell, null, 0, this.grid.floorOf(cell)) ?? cell;
    const { start, goal } = this.#wanted;
    return this.#latest.ends.get([start, goal, this.#revision], () => ({ start: stand(start), goal: stand(goal) }));
  }

  /** The ends that stand elsewhere than they were put, as the body does not fit there. */
  displacedEnds() {
    const [ends, wanted] = [this.ends(), this.#wanted];
    return /** @type {End[]} */ (["start", "goal"]).filter(
      (end) => ends[end].x !== wanted[end].x || ends[end].y !== wanted[end].y,
    );
  }

  /** @returns {Marks} */
  get marks() {
    return { ...this.#wanted, threats: this.threats, enemies: this.turn.enemies };
  }

  /** @returns {Edit | undefined} What has been changed since the last call, if anything has. */
  takeEdit() {
    const [{ marks, patches }, now] = [this.#replaced, this.marks];
    const name = patches.length > 0 ? "the painting" : EDIT_NAMES.find(([key]) => marks[key] !== now[key])?.[1];
    this.#replaced = { marks: now, patches: [] };
    if (!name) return undefined;
    this.isEdited = true;
    return { name, marks, patches };
  }

  /** @param {Edit} edit Puts back what it replaced. That is a change too, so `takeEdit` then gives the way to redo it. */
  revert({ marks: { start, goal, threats, enemies }, patches }) {
    [this.#wanted, this.threats, this.turn.enemies] = [{ start, goal }, threats, enemies];
    if (patches.length > 0) this.#patch(patches.toReversed());
  }

  /** @param {Patch[]} patches */
  #patch(patches) {
    const { map } = this;
    this.#revision++;
    this.times.edit = timeOnce(() => {
      for (const { rect, terrain } of patches) {
        this.#replaced.patches.push({ rect, terrain: map.getTerrain(rect) });
        map.setTerrain(rect, terrain);
      }
      map.refresh();
    });
  }

  /** @type {(from: Point, to: Point, breadth: number, terrain: number) => void} One stroke of a round brush. */
  paint(from, to, breadth, terrain) {
    const { grid, map } = this;
    const [a, b] = [from, to].map((point) => grid.centre(grid.cellAt(point)));
    const low = grid.clamp(grid.cellAt({ x: Math.min(a.x, b.x) - breadth, y: Math.min(a.y, b.y) - breadth }));
    const high = grid.clamp(grid.cellAt({ x: Math.max(a.x, b.x) + breadth, y: Math.max(a.y, b.y) + breadth }));
    const rect = { ...low, width: high.x - low.x + 1, height: high.y - low.y + 1 };
    const before = map.getTerrain(rect);
    const after = before.map((old, at) => {
      const centre = grid.centre({ x: low.x + (at % rect.width), y: low.y + Math.floor(at / rect.width) });
      // A little more than the radius, so that a thin wall on hexes has no gaps.
      return distanceToLine(centre, a, b) <= breadth / 2 + 0.08 ? terrain : old;
    });
    if (after.some((now, at) => now !== before[at])) this.#patch([{ rect, terrain: after }]);
  }

  /** @type {(point: Point, reach: number) => void} Removes the threats within reach, or else adds one. */
  toggleThreat(point, reach) {
    const cell = this.grid.cellAt(point);
    if (this.grid.indexOf(cell) < 0) return;
    const others = this.threats.filter((threat) => distanceToLine(this.grid.centre(threat), point, point) > reach);
    this.threats = others.length < this.threats.length ? others : [...others, cell];
  }

  /** The cost of each cell, for a body of one. */
  costs() {
    return this.#latest.costs.get([this.#revision], () => this.map.cellCosts(this.grid.bounds, GROUND_PROFILE));
  }

  portals() {
    return this.#latest.portals.get([this.#revision], () => this.map.portals(this.grid.bounds));
  }

  /** The danger in each cell, from 0 to 1. It spreads as a unit would walk, so walls give cover. */
  danger() {
    return this.#latest.danger.get([this.#revision, this.threats], () => {
      const radius = Math.max(this.grid.bounds.width, this.grid.bounds.height) / 4;
      const sources = this.threats.map((cell) => ({ cell, strength: 1, radius }));
      this.#danger.fill(0);
      this.#danger.stamp(this.map, sources, "smooth", "max", GROUND_PROFILE);
      return this.#danger.getValues();
    });
  }

  /** All that a path or field depends on, but for its ends and its options. */
  #conditions() {
    const danger = this.avoidsDanger && this.danger();
    return { danger, options: danger ? { influence: this.#danger, influenceScale: DANGER_COST } : {} };
  }

  /** A request from start to goal, less the choice of search. It is the same object for as long as its answer holds. */
  request() {
    const [ends, { danger, options }] = [this.ends(), this.#conditions()];
    return this.#latest.request.get([ends, danger], () => ({ ...ends, ...options }));
  }

  /** @param {End} end Moving it, or new danger, makes a new field, and an edit repairs it. */
  #fieldToward(end) {
    const [goal, { danger, options }] = [this.ends()[end], this.#conditions()];
    const field = this.#latest.fields[end].get([goal.x, goal.y, danger, this.bodySize, this.diagonalCost], () => {
      const began = performance.now();
      const made = this.#wayfield.createField(this.map, { goals: [goal], ...options });
      this.times.field = performance.now() - began;
      this.#fields[end]?.destroy();
      return (this.#fields[end] = made);
    });
    field.update(this.map);
    return field;
  }

  flow() {
    const field = this.#fieldToward("goal");
    return this.#latest.flow.get([field, this.#revision], () => ({
      costs: field.costs(),
      directions: field.directions(),
    }));
  }

  /** @param {number} most They start on cells from which the goal can be reached, one to a cell. */
  releaseAgents(most) {
    const { costs } = this.flow();
    const places = Int32Array.from(costs.keys()).filter((at) => costs[at] < Infinity);
    this.removeAgents();
    if (places.length > 0)
      this.agents = new Agents(this.#wayfield, this, [{ toward: "goal", places: scatter(places, most) }]);
  }

  /** @param {number} most In each camp. One lies round each end, on its own side of the map. */
  #camps(most) {
    const [toStart, toGoal] = [this.#fieldToward("start").costs(), this.flow().costs];
    /** @type {(home: Float32Array, away: Float32Array) => number[]} */
    const camp = (home, away) => {
      const side = Int32Array.from(home.keys()).filter((at) => home[at] < away[at] && away[at] < Infinity);
      side.sort((a, b) => home[a] - home[b]);
      const ground = side.subarray(0, Math.min(2 * most, Math.ceil(side.length / 2)));
      return scatter(ground, Math.ceil(ground.length / 2));
    };
    return [camp(toStart, toGoal), camp(toGoal, toStart)];
  }

  /** @param {number} most In each army. Each goes from its camp to the other end. */
  releaseArmies(most) {
    const [first, second] = this.#camps(most);
    this.removeAgents();
    if (first.length === 0 || second.length === 0) return;
    this.agents = new Agents(this.#wayfield, this, [
      { toward: "goal", places: first },
      { toward: "start", places: second },
    ]);
  }

  /** @param {number} most On each side. The sides change camps. */
  releaseUnits(most) {
    const camps = this.#camps(Math.min(most, Math.ceil(MOST_UNIT_CELLS / this.costs().length)));
    const size = Math.min(...camps.map((camp) => camp.length));
    const cells = camps.map((camp) =>
      camp
        .slice(0, size)
        .toSorted((a, b) => a - b)
        .map((at) => this.grid.cellOf(at)),
    );
    this.removeAgents();
    if (size > 0) this.units = new Units(this.#wayfield, this, cells, GROUND_PROFILE);
  }

  /** Removes a crowd or a cell group. */
  removeAgents() {
    this.agents?.destroy();
    this.units?.destroy();
    this.agents = this.units = this.times.step = undefined;
  }

  /** @param {number} seconds */
  step(seconds) {
    this.units?.advance(seconds);
    if (!this.agents) return;
    const time = this.agents.step((end) => this.#fieldToward(end), seconds);
    this.times.step = mix(this.times.step ?? time, time, 0.05);
  }
}

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToLine(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(point.x - from.x - share * dx, point.y - from.y - share * dy);
}
