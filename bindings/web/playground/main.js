// Starts the library, and joins the page's controls to the playground. index.html reports any failure of this module.
import { Wayfield } from "../wayfield/index.js";
import { form } from "./controls.js";
import { followKeyboard } from "./keyboard.js";
import { firstScene, followMapControls } from "./maps.js";
import { find, notify, showError } from "./page.js";
import { AGENT_COUNT, ARMY_SIZE, Playground, SIDE_SIZE } from "./playground.js";
import { followPointer } from "./pointer.js";
import { ZOOM_STEP } from "./view.js";
/** @import { Scene } from "./scene.js" */

const wayfield = await Wayfield.load();
export const playground = new Playground(firstScene(wayfield));

addEventListener("error", (event) => showError(event.message));
followMapControls(wayfield, playground);
followPointer(find("#overlay", HTMLCanvasElement), playground);
followKeyboard(find("#overlay", HTMLCanvasElement), playground);

form.addEventListener("input", ({ target }) => {
  const { scene } = playground;
  if (target instanceof Element && target.matches("[name=search], [name=heuristic], [name=workLimit], [name=searched]"))
    playground.replay();
  if (target instanceof Element && target.matches("[name=influence]:checked") && scene.threats.length === 0) {
    scene.threats = scene.sampleThreats;
    playground.commit();
    notify("Here is a sample of danger. The Threat tool adds and removes threats.");
  }
  playground.redraw();
});

/** @type {Record<string, (scene: Scene) => void>} */
const BUTTONS = {
  "#error button": () => showError(""),
  "#undo": () => playground.go("undo"),
  "#redo": () => playground.go("redo"),
  "#zoom-in": () => playground.view.zoom(ZOOM_STEP),
  "#zoom-out": () => playground.view.zoom(1 / ZOOM_STEP),
  "#zoom-fit": () => playground.view.zoom(0),
  "#agents": (scene) => (scene.agents?.areArmies === false ? scene.removeAgents() : scene.releaseAgents(AGENT_COUNT)),
  "#armies": (scene) => (scene.agents?.areArmies ? scene.removeAgents() : scene.releaseArmies(ARMY_SIZE)),
  "#units": (scene) => (scene.units ? scene.removeAgents() : scene.releaseUnits(SIDE_SIZE)),
};
for (const [selector, act] of Object.entries(BUTTONS)) {
  find(selector, HTMLButtonElement).addEventListener("click", () => {
    act(playground.scene);
    playground.redraw();
  });
}
