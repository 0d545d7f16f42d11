// What the keyboard does: a cursor on the map while that has the focus, and undo anywhere.
import { find, write } from "./page.js";
import { beginStroke } from "./tools.js";
import { ZOOM_STEP } from "./view.js";
/** @import { Playground } from "./playground.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Stroke } from "./tools.js" */

/** @type {Record<string, [columns: number, rows: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In cells, with Shift. */
const LONG_STEP = 10;
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };
/** @type {Record<string, "start" | "goal">} */
const ENDS = { s: "start", g: "goal" };
const PRESSES = new Set([" ", "Enter"]);

/** @type {(event: KeyboardEvent) => string} In lower case. A layout with no Latin letters goes by the key's place. */
const letterOf = ({ key, code }) => (/^[ -~]$/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();

/** @type {(canvas: HTMLCanvasElement, playground: Playground) => void} */
export function followKeyboard(canvas, playground) {
  /** @type {(Stroke & { scene: Scene }) | undefined} While Space or Enter is down. */
  let stroke;
  /** A stroke ends with its scene. */
  const current = () => (stroke?.scene === playground.scene ? stroke : undefined);

  /** @param {boolean} isShown */
  function showCursor(isShown) {
    const { scene, view } = playground;
    view.showsCursor = isShown;
    find("#keys", HTMLElement).hidden = !isShown;
    playground.redraw();
    if (!isShown) return;
    view.revealCursor();
    const [{ x, y }, cost] = [view.cursor, scene.costs()[scene.grid.indexOf(view.cursor)]];
    const ends = Object.entries(scene.ends()).flatMap(([end, cell]) => (cell.x === x && cell.y === y ? [end] : []));
    const ground = cost < Infinity ? `cost ${Number(cost.toFixed(2))}` : "wall";
    write("#cursor", `Column ${x}, row ${y}: ${[ground, ...ends].join(", ")}`);
  }

  function release() {
    current()?.release?.();
    stroke = undefined;
    playground.commit();
  }

  /** @param {KeyboardEvent} event It gives whether the key is one of the map's. */
  function press(event) {
    const [{ scene, view }, { key }, end] = [playground, event, ENDS[letterOf(event)]];
    if (key in ARROWS) {
      const [columns, rows] = ARROWS[key].map((step) => (event.shiftKey ? LONG_STEP * step : step));
      view.cursor = scene.grid.clamp({ x: view.cursor.x + columns, y: view.cursor.y + rows });
      current()?.move?.(scene.grid.centre(view.cursor));
    } else if (PRESSES.has(key)) {
      stroke ??= { ...beginStroke(playground, scene.grid.centre(view.cursor)), scene };
    } else if (key in ZOOMS) {
      view.zoom(ZOOMS[key], view.camera.toStage(scene.grid.centre(view.cursor)));
    } else if (end) {
      scene.moveEnd(end, scene.bodyCentre(view.cursor));
      playground.commit();
    } else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    // Those are the browser's, such as Ctrl and + for larger text.
    if (event.ctrlKey || event.metaKey || event.altKey || !press(event)) return;
    event.preventDefault();
    showCursor(true);
  });
  canvas.addEventListener("keyup", (event) => stroke && PRESSES.has(event.key) && release());
  canvas.addEventListener("focus", () => showCursor(canvas.matches(":focus-visible")));
  canvas.addEventListener("pointerdown", () => showCursor(false));
  canvas.addEventListener("blur", () => {
    if (stroke) release();
    showCursor(false);
  });
  addEventListener("keydown", (event) => {
    const letter = letterOf(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (letter !== "z" && letter !== "y")) return;
    event.preventDefault();
    playground.go(letter === "y" || event.shiftKey ? "redo" : "undo");
    if (canvas.matches(":focus") && !find("#keys", HTMLElement).hidden) showCursor(true);
  });
}
