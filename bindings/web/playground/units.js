import { mix } from "./noise.js";
import { timeOnce } from "./timing.js";
/** @import { Wayfield } from "../wayfield/index.js" */
/** @import { Cell } from "../wayfield/types.js" */
/** @import { Scene } from "./scene.js" */

export const STEPS_PER_SECOND = 6;
/** Each start pays for a flow field, so they are spread over several steps. */
const STARTS_PER_STEP = 16;

/** A cell group of two sides, which change places one unit to a cell. */
export class Units {
  #scene;
  #group;
  /** Where each unit stood before the last step. */
  #before;
  /** How much of the last step has been played. */
  #fraction = 1;
  /** @type {number | undefined} How long the last step took. */
  time;

  /**
   * @param {Wayfield} wayfield
   * @param {Scene} scene
   * @param {Cell[][]} camps The cells of the two sides, as many of each. A unit goes to its opposite number's.
   * @param {number} profile
   */
  constructor(wayfield, scene, camps, profile) {
    const descs = camps.flatMap((camp, team) => camp.map((cell, at) => ({ cell, goal: camps[1 - team][at], profile })));
    this.#scene = scene;
    this.#group = wayfield.createCellGroup(scene.map, { startsPerStep: STARTS_PER_STEP });
    this.#group.addUnits(scene.map, descs);
    /** The side of each unit. Side 0 is the start's. */
    this.teams = camps.flatMap((camp, team) => camp.map(() => team));
    /** Each step replaces this list. */
    this.cells = this.#before = this.#group.getCells();
    this.states = this.#group.getStates();
  }

  destroy() {
    this.#group.destroy();
  }

  /** @param {number} seconds It takes a step when the last has been played out, and never more than one. */
  advance(seconds) {
    this.#fraction += seconds * STEPS_PER_SECOND;
    if (this.#fraction < 1) return;
    this.#fraction %= 1;
    this.time = timeOnce(() => this.#group.step(this.#scene.map));
    [this.#before, this.cells, this.states] = [this.cells, this.#group.getCells(), this.#group.getStates()];
  }

  /** Where each unit is in the picture. The group's own positions would not say which floor a unit on a link is on. */
  positions() {
    const { grid } = this.#scene;
    return this.cells.map((cell, at) => {
      const [from, to] = [grid.centre(this.#before[at]), grid.centre(cell)];
      return { x: mix(from.x, to.x, this.#fraction), y: mix(from.y, to.y, this.#fraction) };
    });
  }
}
