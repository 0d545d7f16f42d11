import { Latest } from "./latest.js";
/** @import { Wayfield } from "../wayfield/index.js" */
/** @import { Cell } from "../wayfield/types.js" */
/** @import { Scene } from "./scene.js" */

/** A fog's values. */
export const VISIBILITY = { unexplored: 0, explored: 128, visible: 255 };

/** @type {(cells: number) => number} Half a cell more makes a rounder circle, and changes nothing on hexes. */
export const rounded = (cells) => cells + 0.5;

/** What the start's side sees, and has seen. */
export class Vision {
  #wayfield;
  #scene;
  #query;
  /** @type {ReturnType<Wayfield["createFog"]> | undefined} */
  #fog;
  #latest = {
    /** @type {Latest<Cell[]>} */ view: new Latest(),
    /** @type {Latest<Uint8Array>} */ fog: new Latest(),
  };

  /**
   * @param {Wayfield} wayfield
   * @param {Scene} scene
   */
  constructor(wayfield, scene) {
    this.#wayfield = wayfield;
    this.#scene = scene;
    this.#query = wayfield.createQuery();
  }

  destroy() {
    this.forget();
    this.#query.destroy();
  }

  /** @param {number} radius The field of view from the start. */
  view(radius) {
    const ends = this.#scene.ends();
    return this.#latest.view.get([ends, radius], () => {
      this.#query.findView(this.#scene.map, { cell: ends.start, radius: rounded(radius) });
      return this.#query.view();
    });
  }

  /** @param {number} radius The visibility of each cell, once the start and the units of its side have looked round. */
  fog(radius) {
    const [{ map, units }, ends] = [this.#scene, this.#scene.ends()];
    const fog = (this.#fog ??= this.#wayfield.createFog(map));
    return this.#latest.fog.get([fog, ends, radius, units?.cells], () => {
      const scouts = units?.cells.filter((_, at) => units.teams[at] === 0) ?? [];
      fog.update(
        map,
        [ends.start, ...scouts].map((cell) => ({ cell, radius: rounded(radius) })),
      );
      return fog.getValues();
    });
  }

  /** Makes every cell unexplored again. */
  forget() {
    this.#fog?.destroy();
    this.#fog = undefined;
  }
}
