// What the mouse, a finger or a pen does on the map.
import { readSettings } from "./controls.js";
import { find } from "./page.js";
import { MARKER_RADIUS } from "./view.js";
import { TERRAIN } from "./worlds.js";
/** @import { Point } from "../wayfield/types.js" */
/** @import { Playground } from "./playground.js" */

/** @type {(event: MouseEvent) => Point} */
const onStage = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @type {(playground: Playground, point: Point) => "start" | "goal" | undefined} */
function endAt({ scene, view }, point) {
  return /** @type {const} */ (["goal", "start"]).find((end) => {
    const { x, y } = scene.bodyCentre(scene.ends()[end]);
    return Math.hypot(x - point.x, y - point.y) * view.camera.scale <= MARKER_RADIUS + 3;
  });
}

/** @type {(playground: Playground, press: PointerEvent) => (event: PointerEvent) => void} Gives what each move will do. */
function beginDrag(playground, press) {
  const { scene, view } = playground;
  let last = view.camera.fromStage(onStage(press));
  if (press.button !== 0 || press.shiftKey)
    return (event) => (view.camera = view.camera.holding(last, onStage(event), view.camera.zoom));
  const end = endAt(playground, last);
  if (end) return (event) => scene.moveEnd(end, view.camera.fromStage(onStage(event)));
  const { tool, brush, influence, range } = readSettings();
  if (tool === "threat") {
    // A threat that is not shown cannot be meant for removal.
    scene.toggleThreat(last, influence ? MARKER_RADIUS / view.camera.scale : -1);
    find("[name=influence]", HTMLInputElement).checked = true;
    return () => {};
  }
  if (tool === "enemy") {
    scene.turn.toggleEnemy(last, range);
    find("[name=range]", HTMLInputElement).checked = true;
    return () => {};
  }
  scene.paint(last, last, brush, TERRAIN[tool]);
  return (event) => {
    const next = view.camera.fromStage(onStage(event));
    scene.paint(last, next, brush, TERRAIN[tool]);
    last = next;
  };
}

/** @type {(canvas: HTMLCanvasElement, playground: Playground) => void} */
export function followPointer(canvas, playground) {
  /** @type {{ pointerId: number, scene: unknown, move: (event: PointerEvent) => void } | undefined} */
  let drag;
  canvas.addEventListener("pointerdown", (event) => {
    if (drag) return;
    canvas.setPointerCapture(event.pointerId);
    drag = { pointerId: event.pointerId, scene: playground.scene, move: beginDrag(playground, event) };
    playground.redraw();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (drag?.pointerId === event.pointerId && drag.scene === playground.scene) drag.move(event);
    const { view } = playground;
    const point = view.camera.fromStage(onStage(event));
    const isOnEnd = endAt(playground, point) !== undefined;
    canvas.style.cursor = isOnEnd ? "grab" : "crosshair";
    view.brush = isOnEnd ? undefined : point;
    playground.redraw();
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (drag?.pointerId === event.pointerId) drag = undefined;
  });
  canvas.addEventListener("pointerleave", () => {
    playground.view.brush = undefined;
    playground.redraw();
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { camera } = playground.view;
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      playground.view.camera = camera.holding(
        camera.fromStage(onStage(event)),
        onStage(event),
        camera.zoom * 2 ** (-pixels / 400),
      );
      playground.redraw();
    },
    { passive: false },
  );
}
