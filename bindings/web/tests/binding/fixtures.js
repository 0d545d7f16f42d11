import { Model } from "../model.js";
import { watchedInstance } from "./coverage.js";
/** @import { Cell, Point, Rect } from "../../wayfield/types.js" */

export const wayfield = watchedInstance();
export const query = wayfield.createQuery();

/** @type {(x: number, y: number) => Cell & Point} */
export const at = (x, y) => ({ x, y });
/** @type {(x: number, y: number, width?: number, height?: number) => Rect} */
export const box = (x, y, width = 1, height = 1) => ({ x, y, width, height });

export const [start, goal, bounds] = [at(1, 2), at(56, 36), box(0, 0, 60, 40)];

/** @param {number} seed */
export function scenery(seed) {
  const model = Model.random(bounds.width, bounds.height, seed);
  return { model, map: wayfield.createMapFromRows(model.rows()) };
}

/** @param {string} rows Profile 0 can go nowhere on it, so a call that drops profile 3 gives a wrong answer. */
export function forProfileThree(rows) {
  const map = wayfield.createMapFromRows(rows);
  map.setProfile(3, {});
  map.setProfile(0, { blockUnlisted: true, costs: { 200: 1 } });
  return map;
}
