import { hash, mix } from "./noise.js";
import { timeOnce } from "./timing.js";
/** @import { FlowField, Wayfield } from "../wayfield/index.js" */
/** @import { Scene } from "./scene.js" */

/** In cells, and cells a second. */
export const AGENT_RADIUS = 0.3;
const AGENT_SPEED = 9;

/** A crowd that follows a field. */
export class Agents {
  #scene;
  #crowd;
  #ids;
  /** @type {FlowField | undefined} */
  #field;

  /**
   * @param {Wayfield} wayfield
   * @param {Scene} scene
   * @param {Int32Array} places The cells to draw their starts from, by index. It is overwritten.
   * @param {number} most
   */
  constructor(wayfield, scene, places, most) {
    const { grid, map } = scene;
    this.count = Math.min(most, places.length);
    const descs = Array.from({ length: this.count }, (_, agent) => {
      const drawn = agent + Math.floor(hash(agent, 0, 0) * (places.length - agent));
      const cell = grid.cellOf(places[drawn]);
      places[drawn] = places[agent];
      const [floor, maxSpeed] = [grid.floorOf(cell), AGENT_SPEED * mix(0.75, 1, hash(agent, 1, 0)) * grid.worldUnit];
      const position = grid.toWorld(scene.bodyCentre(cell), floor);
      return { position, floor, radius: AGENT_RADIUS * grid.worldUnit, maxSpeed, acceleration: 6 * maxSpeed };
    });
    this.#scene = scene;
    this.#crowd = wayfield.createCrowd();
    this.#ids = this.#crowd.addAgents(map, descs);
  }

  destroy() {
    this.#crowd.destroy();
  }

  /** @type {(field: FlowField, seconds: number) => number} Gives the time that the step took. */
  step(field, seconds) {
    const { map } = this.#scene;
    if (field !== this.#field) this.#crowd.order(map, this.#ids, { kind: "followField", field });
    this.#field = field;
    return timeOnce(() => this.#crowd.step(map, seconds));
  }

  /** Where each agent is in the picture, and its velocity there. */
  motions() {
    const [{ grid }, crowd] = [this.#scene, this.#crowd];
    const [positions, velocities] = [crowd.getPositions(), crowd.getVelocities()];
    return Array.from(crowd.getFloors(), (floor, at) => ({
      position: grid.fromWorld(positions[2 * at], positions[2 * at + 1], floor),
      velocity: grid.directionFromWorld(velocities[2 * at], velocities[2 * at + 1], floor),
    }));
  }
}
