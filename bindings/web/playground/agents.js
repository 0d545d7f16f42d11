import { hash, mix } from "./noise.js";
import { timeOnce } from "./timing.js";
/** @import { FlowField, Wayfield } from "../wayfield/index.js" */
/** @import { End, Scene } from "./scene.js" */

/** In cells, and cells a second. */
export const AGENT_RADIUS = 0.3;
const AGENT_SPEED = 9;

/** @typedef {{ toward: End, places: number[] }} Party The end that some agents go to, and their starts by index. */

/** @type {(places: Int32Array, most: number) => number[]} Draws some of the places, which it overwrites. */
export function scatter(places, most) {
  return Array.from({ length: Math.min(most, places.length) }, (_, agent) => {
    const drawn = agent + Math.floor(hash(agent, 0, 0) * (places.length - agent));
    const place = places[drawn];
    places[drawn] = places[agent];
    return place;
  });
}

/** A crowd of one party or of two armies. Each follows the field toward its end. */
export class Agents {
  #scene;
  #crowd;
  /** @type {{ toward: End, ids: bigint[], field?: FlowField }[]} */
  #parties;

  /**
   * @param {Wayfield} wayfield
   * @param {Scene} scene
   * @param {Party[]} parties
   */
  constructor(wayfield, scene, parties) {
    const { grid, map } = scene;
    this.#scene = scene;
    this.#crowd = wayfield.createCrowd();
    this.#parties = parties.map(({ toward, places }, team) => {
      const descs = places.map((place, agent) => {
        const cell = grid.cellOf(place);
        const [floor, maxSpeed] = [grid.floorOf(cell), AGENT_SPEED * mix(0.75, 1, hash(agent, 1, 0)) * grid.worldUnit];
        const position = grid.toWorld(scene.bodyCentre(cell), floor);
        return { position, floor, team, radius: AGENT_RADIUS * grid.worldUnit, maxSpeed, acceleration: 6 * maxSpeed };
      });
      return { toward, ids: this.#crowd.addAgents(map, descs) };
    });
    /** The party of each agent. */
    this.teams = parties.flatMap(({ places }, team) => places.map(() => team));
    this.count = this.teams.length;
    this.areArmies = parties.length > 1;
  }

  destroy() {
    this.#crowd.destroy();
  }

  /** @type {(fieldToward: (end: End) => FlowField, seconds: number) => number} Gives the time that the step took. */
  step(fieldToward, seconds) {
    const { map } = this.#scene;
    for (const party of this.#parties) {
      const field = fieldToward(party.toward);
      if (field !== party.field) this.#crowd.order(map, party.ids, { kind: "followField", field });
      party.field = field;
    }
    return timeOnce(() => this.#crowd.step(map, seconds));
  }

  /** Where each agent is in the picture, its velocity there, and its party. */
  motions() {
    const [{ grid }, crowd] = [this.#scene, this.#crowd];
    const [positions, velocities] = [crowd.getPositions(), crowd.getVelocities()];
    return Array.from(crowd.getFloors(), (floor, at) => ({
      team: this.teams[at],
      position: grid.fromWorld(positions[2 * at], positions[2 * at + 1], floor),
      velocity: grid.directionFromWorld(velocities[2 * at], velocities[2 * at + 1], floor),
    }));
  }
}
