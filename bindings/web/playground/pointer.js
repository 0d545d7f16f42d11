// What the mouse, fingers or a pen do on the map. One pointer edits it; two fingers only move the camera.
import { readSettings } from "./controls.js";
import { beginStroke } from "./tools.js";
import { MARKER_RADIUS } from "./view.js";
/** @import { Point } from "../wayfield/types.js" */
/** @import { Playground } from "./playground.js" */
/** @import { Stroke } from "./tools.js" */

/**
 * @typedef {object} Gesture Points are on the stage, one for each pointer that is down.
 * @property {(points: Point[]) => void} move
 * @property {(isInterrupted: boolean) => void} [end] Another finger, or the browser, may interrupt it.
 */

/** In CSS pixels: how near to an end a press takes hold of it. */
const REACH = { mouse: MARKER_RADIUS + 3, finger: 22 };
/** A finger does nothing until it has moved this far or lifts, as a second may be on its way. */
const TAP_TRAVEL = 8;
/** An edit that is interrupted before it has gone this far was the start of a pinch, and is taken back. */
const PINCH_TRAVEL = 48;

/** @type {(event: MouseEvent) => Point} */
const onStage = (event) => ({ x: event.offsetX, y: event.offsetY });
/** @type {(from: Point, to: Point) => number} */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(playground: Playground, point: Point, reach: number) => "start" | "goal" | undefined} The nearer. */
function endAt({ scene, view }, point, reach) {
  const { start, goal } = scene.ends();
  const [toStart, toGoal] = [start, goal].map((cell) => distance(view.camera.toStage(scene.bodyCentre(cell)), point));
  return Math.min(toStart, toGoal) > reach ? undefined : toStart < toGoal ? "start" : "goal";
}

/** @type {(playground: Playground, pressed: Point[]) => Gesture} One pointer pans, and two also zoom. */
function moveCamera({ view }, pressed) {
  /** @type {(points: Point[]) => { middle: Point, spread: number }} */
  const measure = ([first, second = first]) => ({
    middle: { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 },
    spread: Math.max(1, distance(first, second)),
  });
  const [before, { zoom }] = [measure(pressed), view.camera];
  const held = view.camera.fromStage(before.middle);
  return {
    move(points) {
      const { middle, spread } = measure(points);
      view.camera = view.camera.holding(held, middle, (zoom * spread) / before.spread);
    },
  };
}

/** @type {(playground: Playground, press: PointerEvent) => Gesture} */
function beginGesture(playground, press) {
  const [{ scene, view }, pressed, isFinger] = [playground, onStage(press), press.pointerType === "touch"];
  if (press.button !== 0 || press.shiftKey) return moveCamera(playground, [pressed]);
  const end = endAt(playground, pressed, isFinger ? REACH.finger : REACH.mouse);
  if (!end && readSettings().tool === "pan") return moveCamera(playground, [pressed]);

  const origin = view.camera.fromStage(pressed);
  /** @type {() => Stroke} */
  const begin = () => (end ? { move: (point) => scene.moveEnd(end, point) } : beginStroke(playground, origin));
  let [stroke, travel] = [isFinger ? undefined : begin(), 0];
  return {
    move([point]) {
      travel = Math.max(travel, distance(pressed, point));
      if (travel > TAP_TRAVEL) stroke ??= begin();
      stroke?.move?.(view.camera.fromStage(point));
    },
    end(isInterrupted) {
      if (!isInterrupted) (stroke ?? begin()).release?.();
      else if (travel < PINCH_TRAVEL) playground.rollBack();
      playground.commit();
    },
  };
}

/** @type {(canvas: HTMLCanvasElement, playground: Playground) => void} */
export function followPointer(canvas, playground) {
  /** @type {Map<number, Point>} Those that are down. */
  const pointers = new Map();
  /** @type {Gesture | undefined} */
  let gesture;
  let { scene } = playground;
  /** A gesture ends with its scene. */
  const current = () => (scene === playground.scene ? gesture : undefined);

  /** @type {(isInterrupted: boolean, press?: PointerEvent) => void} For a pointer more or fewer. */
  function changeGesture(isInterrupted, press) {
    current()?.end?.(isInterrupted);
    ({ scene } = playground);
    // The finger that a pinch leaves behind goes on panning, and never paints.
    if (press && pointers.size === 1) gesture = beginGesture(playground, press);
    else gesture = pointers.size > 0 ? moveCamera(playground, [...pointers.values()]) : undefined;
    playground.redraw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, onStage(event));
    changeGesture(true, event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"]))
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId) && changeGesture(type !== "pointerup"));
  canvas.addEventListener("pointermove", (event) => {
    const [{ view }, point] = [playground, onStage(event)];
    if (pointers.has(event.pointerId)) current()?.move([...pointers.set(event.pointerId, point).values()]);
    const isOnEnd = endAt(playground, point, REACH.mouse) !== undefined;
    canvas.style.cursor = isOnEnd || readSettings().tool === "pan" ? "grab" : "crosshair";
    view.brush = isOnEnd || event.pointerType === "touch" ? undefined : view.camera.fromStage(point);
    playground.redraw();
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
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      playground.view.zoom(2 ** (-pixels / 400), onStage(event));
      playground.redraw();
    },
    { passive: false },
  );
}
