// What the chosen tool does to the map, whether a pointer or the keyboard wields it.
import { readSettings } from "./controls.js";
import { find } from "./page.js";
import { MARKER_RADIUS } from "./view.js";
import { TERRAIN } from "./worlds.js";
/** @import { Point } from "../wayfield/types.js" */
/** @import { Playground } from "./playground.js" */

/**
 * @typedef {object} Stroke From a press to its release. Points are in the picture's units.
 * @property {(point: Point) => void} [move]
 * @property {() => void} [release] Not called for a press that turns out to be the start of a pinch.
 */

/** @type {(playground: Playground, point: Point) => Stroke} */
export function beginStroke({ scene, view }, point) {
  const { tool, brush, influence, range } = readSettings();
  if (tool === "pan") return {};
  // A threat or an enemy that is not shown cannot be meant for removal.
  if (tool === "threat") {
    return {
      release() {
        scene.toggleThreat(point, influence ? MARKER_RADIUS / view.camera.scale : -1);
        find("[name=influence]", HTMLInputElement).checked = true;
      },
    };
  }
  if (tool === "enemy") {
    return {
      release() {
        scene.turn.toggleEnemy(point, range);
        find("[name=range]", HTMLInputElement).checked = true;
      },
    };
  }
  let last = point;
  scene.paint(point, point, brush, TERRAIN[tool]);
  return {
    move(next) {
      scene.paint(last, next, brush, TERRAIN[tool]);
      last = next;
    },
  };
}
