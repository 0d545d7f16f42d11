// Choosing, generating and opening maps. One that leaves the stage is kept as a saved file, with all its painting.
import { openMap } from "./files.js";
import { find, notify, showError } from "./page.js";
import { SIDE_SIZE } from "./playground.js";
import { Scene } from "./scene.js";
import { WORLDS } from "./worlds.js";
/** @import { Wayfield } from "../wayfield/index.js" */
/** @import { Step } from "./history.js" */
/** @import { Playground } from "./playground.js" */
/** @import { World } from "./worlds.js" */

/** @typedef {{ kind: string, name: string, file: Uint8Array, world: Omit<World, "map"> }} Kept */

const kinds = find("[name=world]", HTMLSelectElement);
const showsRange = find("[name=range]", HTMLInputElement);
/** @type {(kind: string) => HTMLOptionElement} */
const optionOf = (kind) => find(`[value=${kind}]`, HTMLOptionElement, kinds);

/** @type {(wayfield: Wayfield, world: World) => Scene} A map that was made to show something opens with it. */
function sceneOf(wayfield, world) {
  const isSampled = !world.threats && find("[name=influence]", HTMLInputElement).checked;
  const scene = new Scene(wayfield, world, isSampled);
  if (world.shows === "units") scene.releaseUnits(SIDE_SIZE);
  return scene;
}

/** @param {Wayfield} wayfield */
export const firstScene = (wayfield) => sceneOf(wayfield, WORLDS[kinds.value](wayfield, 1));

/** @type {(wayfield: Wayfield, playground: Playground) => void} */
export function followMapControls(wayfield, playground) {
  /** @type {Map<string, Kept>} The last map of each kind. */
  const kept = new Map();
  let [shownKind, generatedKind, seed] = [kinds.value, kinds.value, 1];

  /** @returns {Kept} */
  function keep() {
    const { map, marks, sampleThreats, units } = playground.scene;
    const shows = units ? "units" : showsRange.checked ? "range" : undefined;
    const world = { ...marks, sampleThreats, shows: /** @type {World["shows"]} */ (shows) };
    return { kind: shownKind, name: optionOf(shownKind).text, file: map.save(), world };
  }

  /** @type {(kind: string, name: string, world: World) => Step} If the map cannot be used, nothing changes. */
  function show(kind, name, world) {
    playground.commit();
    const [scene, last] = [sceneOf(wayfield, world), keep()];
    kept.set(last.kind, last);
    if (kind !== shownKind || world.shows === "range") showsRange.checked = world.shows === "range";
    Object.assign(optionOf(kind), { text: name, hidden: false, disabled: false, selected: true });
    shownKind = kind;
    if (kind in WORLDS) generatedKind = kind;
    playground.show(scene);
    return { name: "the change of map", bytes: last.file.length, revert: () => restore(last) };
  }

  /** @type {(map: Kept) => Step} */
  const restore = ({ kind, name, file, world }) => show(kind, name, { ...world, map: wayfield.loadMap(file) });
  /** @type {(kind: string) => Step} */
  const generate = (kind) => show(kind, optionOf(kind).text, WORLDS[kind](wayfield, seed));

  /** @param {() => Step} change */
  function changeMap(change) {
    const { isEdited } = playground.scene;
    playground.history.add(change());
    if (isEdited) notify("Your last map is kept: Undo brings it back.");
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    try {
      const map = openMap(wayfield, new Uint8Array(await file.arrayBuffer()));
      changeMap(() => show("file", file.name, { map }));
    } catch (error) {
      showError(`Cannot open ${file.name}: ${error instanceof Error ? error.message : error}`);
    }
  }

  kinds.addEventListener("change", () => {
    const last = kept.get(kinds.value);
    if (kinds.value !== shownKind) changeMap(() => (last ? restore(last) : generate(kinds.value)));
  });
  find("#generate", HTMLElement).addEventListener("click", () => {
    seed++;
    changeMap(() => generate(generatedKind));
  });
  const fileInput = find("#file", HTMLInputElement);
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
}
