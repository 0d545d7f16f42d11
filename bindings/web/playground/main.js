// Starts the library, and joins the page's controls to the playground.
import { Wayfield } from "../wayfield/index.js";
import { form } from "./controls.js";
import { openMap } from "./files.js";
import { find, showError } from "./page.js";
import { AGENT_COUNT, ARMY_SIZE, Playground, SIDE_SIZE } from "./playground.js";
import { followPointer } from "./pointer.js";
import { Scene } from "./scene.js";
import { WORLDS } from "./worlds.js";

addEventListener("error", (event) => showError(event.message));
find("#error button", HTMLElement).addEventListener("click", () => showError(""));

const wayfield = await Wayfield.load();
const worlds = find("[name=world]", HTMLSelectElement);
const fileInput = find("#file", HTMLInputElement);
const showsRange = find("[name=range]", HTMLInputElement);
let [kind, seed] = [worlds.value, 1];

/** A map that was made to show something opens with it. */
function generate() {
  const world = WORLDS[kind](wayfield, seed);
  const scene = new Scene(wayfield, world);
  if (world.shows === "units") scene.releaseUnits(SIDE_SIZE);
  if (world.shows === "range") showsRange.checked = true;
  return scene;
}

export const playground = new Playground(generate());
followPointer(find("#overlay", HTMLCanvasElement), playground);

/** @param {File | undefined} file If it cannot be opened, the scene stays as it is. */
async function open(file) {
  if (!file) return;
  try {
    const map = openMap(wayfield, new Uint8Array(await file.arrayBuffer()));
    playground.show(new Scene(wayfield, { map }));
    Object.assign(find("[value=file]", HTMLOptionElement), { text: file.name, selected: true });
  } catch (error) {
    showError(`Cannot open ${file.name}: ${error instanceof Error ? error.message : error}`);
  }
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.matches("[name=search], [name=heuristic], [name=workLimit], [name=searched]"))
    playground.replay();
  playground.redraw();
});
worlds.addEventListener("change", () => {
  kind = worlds.value;
  showsRange.checked = false;
  playground.show(generate());
});
find("#generate", HTMLElement).addEventListener("click", () => {
  [worlds.value, seed] = [kind, seed + 1];
  playground.show(generate());
});
find("#agents", HTMLElement).addEventListener("click", () => {
  const { scene } = playground;
  if (scene.agents && !scene.agents.areArmies) scene.removeAgents();
  else scene.releaseAgents(AGENT_COUNT);
  playground.redraw();
});
find("#armies", HTMLElement).addEventListener("click", () => {
  const { scene } = playground;
  if (scene.agents?.areArmies) scene.removeAgents();
  else scene.releaseArmies(ARMY_SIZE);
  playground.redraw();
});
find("#units", HTMLElement).addEventListener("click", () => {
  const { scene } = playground;
  if (scene.units) scene.removeAgents();
  else scene.releaseUnits(SIDE_SIZE);
  playground.redraw();
});
find("#open", HTMLElement).addEventListener("click", () => fileInput.click());
fileInput.addEventListener("change", () => {
  open(fileInput.files?.[0]);
  // Choosing the same file again, once it is mended, must count as a change.
  fileInput.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
