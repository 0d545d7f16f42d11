// Shows what is played on cells: a cell group, what is seen, and one turn's move.
import { Latest } from "./latest.js";
import { find, write } from "./page.js";
import { INK } from "./pen.js";
import { count, duration } from "./format.js";
import { MARKS, SIDE_COLOURS, THREAT_COLOUR, fogColours, markColours } from "./colours.js";
import { VISIBILITY } from "./vision.js";
/** @import { Cell, UnitState } from "../wayfield/types.js" */
/** @import { Settings } from "./controls.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Raster } from "./raster.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Move } from "./turn.js" */

/** @typedef {{ view?: Cell[], fog?: Uint8Array, move?: Move }} Shown */

/** @type {(scene: Scene, settings: Settings) => Shown} The results that the settings ask for. */
const shownOf = ({ vision, turn }, settings) => ({
  view: settings.view ? vision.view(settings.radius) : undefined,
  fog: settings.fog ? vision.fog(settings.radius) : undefined,
  move: settings.range ? turn.move(settings) : undefined,
});

export class TacticsView {
  #scene;
  #raster;
  /** @type {Record<"view" | "move" | "fog", Latest<OffscreenCanvas>>} */
  #pictures = { view: new Latest(), move: new Latest(), fog: new Latest() };

  /**
   * @param {Scene} scene
   * @param {Raster} raster
   */
  constructor(scene, raster) {
    this.#scene = scene;
    this.#raster = raster;
  }

  /** @param {Settings} settings The pictures that go over the rest of the backdrop. */
  layers(settings) {
    const [{ grid }, pictures, raster] = [this.#scene, this.#pictures, this.#raster];
    const { view, fog, move } = shownOf(this.#scene, settings);
    return [
      view && pictures.view.get([view], () => raster.picture(markColours(grid, { view }))),
      fog && pictures.fog.get([fog], () => raster.picture(fogColours(fog))),
      move &&
        pictures.move.get([move], () => {
          const [range, attacks] = [move.range, move.attacks].map((list) => list.map(({ cell }) => cell));
          return raster.picture(markColours(grid, { range, attacks }));
        }),
    ];
  }

  /** @type {(pen: Pen, settings: Settings) => void} */
  draw(pen, settings) {
    const { fog, move } = shownOf(this.#scene, settings);
    if (move) this.#drawMove(pen, move);
    this.#drawUnits(pen, fog);
  }

  /** @type {(pen: Pen, move: Move) => void} */
  #drawMove(pen, { enemies, zones, way }) {
    const [scene, { scale }] = [this.#scene, pen.camera];
    pen.lines(
      zones.map((cell) => [scene.grid.centre(cell)]),
      [THREAT_COLOUR, Math.max(2, 0.3 * scale)],
    );
    pen.lines([way.map((cell) => scene.bodyCentre(cell))], [INK, 6], ["#ffffff", 3]);
    for (const cell of enemies) pen.badge(scene.grid.centre(cell), Math.max(5, 0.38 * scale), THREAT_COLOUR, INK, "E");
  }

  /** @type {(pen: Pen, fog?: Uint8Array) => void} The fog hides the goal's side. */
  #drawUnits(pen, fog) {
    const { grid, units } = this.#scene;
    if (!units) return;
    const [positions, width] = [units.positions(), Math.max(3, 0.62 * pen.camera.scale)];
    const isSeen = (/** @type {number} */ at) => !fog || fog[grid.indexOf(units.cells[at])] === VISIBILITY.visible;
    SIDE_COLOURS.forEach((colour, team) => {
      const dots = positions.flatMap((position, at) => (units.teams[at] === team && isSeen(at) ? [[position]] : []));
      pen.lines(dots, [INK, 1.25 * width], [colour, width]);
    });
  }
}

/** @type {(scene: Scene, settings: Settings) => void} The key to the colours, with figures. */
export function showLegend(scene, settings) {
  const [{ view, fog, move }, { units }] = [shownOf(scene, settings), scene];
  const inState = (/** @type {UnitState[]} */ ...states) =>
    units?.states.filter((state) => states.includes(state)).length;
  /** @type {Record<string, string | undefined>} */
  const lines = {
    units:
      units &&
      `${inState("arrived")} of ${units.cells.length} arrived, ${inState("blocked", "unreachable")} stuck · step ${duration(units.time)}`,
    view: view && `${count(view.length)} in view`,
    fog: fog && `${count(fog.reduce((sum, value) => sum + Math.sign(value), 0))} explored`,
    range: move && `${count(move.range.length)} in range`,
    attacks: move && `${count(move.attacks.length)} to attack G from`,
  };
  for (const [name, line] of Object.entries(lines)) {
    const entry = find(`#${name}-key`, HTMLElement);
    entry.hidden = !line;
    write("span", line ?? "", entry);
  }
  for (const [name, colour] of Object.entries(MARKS))
    find(`#${name}-key i`, HTMLElement).style.background = `rgb(${colour.slice(0, 3)})`;
}
