// The form at the side is the only store of the settings.
import { groundColour } from "./colours.js";
import { find, write } from "./page.js";
import { searchOptions } from "./searches.js";
import { THREAT_COLOUR } from "./view.js";
import { TERRAIN } from "./worlds.js";
/** @import { Scene, Smoothing } from "./scene.js" */
/** @import { SearchChoice } from "./searches.js" */

/**
 * @typedef {SearchChoice & Record<"sectors" | "portals" | "searched" | "field" | "influence", boolean> & {
 *   tool: keyof typeof TERRAIN | "threat", brush: number, bodySize: number, smoothing: Smoothing }} Settings
 */

export const form = find("#controls", HTMLFormElement);

/** @returns {Settings} */
export function readSettings() {
  const data = new FormData(form);
  const entries = [
    ...["tool", "search", "heuristic", "smoothing"].map((name) => [name, data.get(name)]),
    ...["brush", "bodySize", "weight", "workLimit"].map((name) => [name, Number(data.get(name))]),
    ...["sectors", "portals", "searched", "field", "influence"].map((name) => [name, data.has(name)]),
  ];
  return Object.fromEntries(entries);
}

/** @type {(selector: string) => HTMLLabelElement} */
const labelOf = (selector) => find(`label:has(${selector})`, HTMLLabelElement, form);

/** @param {Settings} settings Shows each slider's value, and only the options that the search takes. */
export function showSettings(settings) {
  const options = searchOptions(settings);
  for (const name of ["heuristic", "weight", "workLimit"]) labelOf(`[name=${name}]`).hidden = !(name in options);
  for (const name of /** @type {const} */ (["brush", "weight", "bodySize"]))
    write(`[name=${name}] + output`, String(settings[name]));
}

/** @param {Scene} scene A saved map brings its own costs and body size. */
export function showProfile({ profile, bodySize }) {
  for (const [tool, terrain] of Object.entries(TERRAIN)) {
    const [label, cost] = [labelOf(`[value=${tool}]`), profile.costs?.[terrain] ?? Infinity];
    find("i", HTMLElement, label).style.background = `rgb(${groundColour(cost).slice(0, 3)})`;
    write("small", cost < Infinity ? `×${cost}` : "", label);
  }
  find("i", HTMLElement, labelOf("[value=threat]")).style.background = THREAT_COLOUR;
  Object.assign(find("[name=bodySize]", HTMLInputElement), { max: Math.max(6, bodySize), value: bodySize });
}
