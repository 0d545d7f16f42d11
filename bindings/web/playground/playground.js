// The scene on show, and the frames that keep the page in step with it.
import { readSettings, showProfile, showSettings } from "./controls.js";
import { Latest } from "./latest.js";
import { find, showError, write } from "./page.js";
import { count, race, showReadouts } from "./readouts.js";
import { searchOptions } from "./searches.js";
import { showLegend } from "./tactics.js";
import { View } from "./view.js";
/** @import { Scene } from "./scene.js" */

export const AGENT_COUNT = 5000;
export const ARMY_SIZE = 500;
export const SIDE_SIZE = 40;
/** In milliseconds. A slower frame slows the agents, so that it does not make the next one costlier. */
const LONGEST_STEP = 1000 / 30;
const REPLAY_TIME = 1200;
/** The race waits until the scene has been still for this long, as A* would make dragging slow. */
const RACE_DELAY = 200;

export class Playground {
  #canvases = { backdrop: find("#backdrop", HTMLCanvasElement), overlay: find("#overlay", HTMLCanvasElement) };
  #isFrameDue = false;
  #lastFrame = 0;
  #replayBegan = -Infinity;
  #raceTimer = 0;
  /** @type {Latest<void>} */
  #race = new Latest();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.view = new View(scene, this.#canvases);
    showProfile(scene);
    new ResizeObserver(() => this.redraw()).observe(this.#canvases.overlay);
  }

  /** @param {Scene} scene It takes the place of the last. */
  show(scene) {
    clearTimeout(this.#raceTimer);
    this.scene.destroy();
    this.scene = scene;
    this.view = new View(scene, this.#canvases);
    showProfile(scene);
    showError("");
    this.redraw();
  }

  /** Shows the searched cells one after another. */
  replay() {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#replayBegan = performance.now();
  }

  redraw() {
    if (!this.#isFrameDue) requestAnimationFrame(() => this.#frame(performance.now()));
    this.#isFrameDue = true;
  }

  /** @param {number} now */
  #frame(now) {
    this.#isFrameDue = false;
    const [{ scene }, settings] = [this, readSettings()];
    scene.setBodySize(settings.bodySize);
    scene.setDiagonalCost(settings.diagonalCost);
    if (!settings.fog) scene.vision.forget();
    scene.avoidsDanger = settings.influence;
    scene.step(Math.min(now - this.#lastFrame, LONGEST_STEP) / 1000);
    this.#lastFrame = now;

    const route = scene.route(searchOptions(settings), settings.smoothing, settings.searched);
    const progress = route.visited.length > 0 ? Math.min(1, (now - this.#replayBegan) / REPLAY_TIME) : 1;
    this.view.draw(settings, route, progress);
    showSettings(settings);
    showReadouts(scene, settings, route);
    showLegend(scene, settings);
    const { agents } = scene;
    write(
      "#agents",
      agents && !agents.areArmies ? `Remove ${count(agents.count)} agents` : `Release ${count(AGENT_COUNT)} agents`,
    );
    write("#armies", agents?.areArmies ? "Remove the armies" : "Send two armies");
    write("#units", scene.units ? "Remove the units" : "Send units, one to a cell");
    this.#race.get([scene.ends(), settings.influence && scene.danger()], () => this.#raceSoon());
    if (scene.agents || scene.units || progress < 1) this.redraw();
  }

  #raceSoon() {
    const { classList } = find("#race", HTMLElement);
    classList.add("stale");
    clearTimeout(this.#raceTimer);
    this.#raceTimer = window.setTimeout(() => {
      race(this.scene);
      classList.remove("stale");
    }, RACE_DELAY);
  }
}
