// The scene on show, its history, and the frames that keep the page in step with it.
import { readSettings, showProfile, showSettings } from "./controls.js";
import { count } from "./format.js";
import { History } from "./history.js";
import { Latest } from "./latest.js";
import { find, notify, showError, write } from "./page.js";
import { announce, showRace, showRoute, showTimes } from "./readouts.js";
import { searchOptions } from "./searches.js";
import { showLegend } from "./tactics.js";
import { View } from "./view.js";
/** @import { Settings } from "./controls.js" */
/** @import { Step } from "./history.js" */
/** @import { Route } from "./router.js" */
/** @import { Scene } from "./scene.js" */

export const AGENT_COUNT = 5000;
export const ARMY_SIZE = 500;
export const SIDE_SIZE = 40;
/** In milliseconds. A slower frame slows the agents, so that it does not make the next one costlier. */
const LONGEST_STEP = 1000 / 30;
const REPLAY_TIME = 1200;
/** How much of each frame a slow search may take. */
const SEARCH_TIME = 10;
/** The race and the spoken result wait until the scene has been still for this long, so as not to follow a drag. */
const STILL_TIME = 200;

export class Playground {
  #canvases = { backdrop: find("#backdrop", HTMLCanvasElement), overlay: find("#overlay", HTMLCanvasElement) };
  #isFrameDue = false;
  #lastFrame = 0;
  #isReplayDue = false;
  #replayBegan = -Infinity;
  /** @type {Latest<number>} */
  #stillSince = new Latest();
  history = new History();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.view = new View(scene, this.#canvases);
    showProfile(scene);
    new ResizeObserver(() => this.redraw()).observe(this.#canvases.overlay);
  }

  /** @param {Scene} scene It takes the place of the last. */
  show(scene) {
    this.scene.destroy();
    this.scene = scene;
    this.view = new View(scene, this.#canvases);
    showProfile(scene);
    showError("");
    notify("");
    this.redraw();
  }

  /** Makes the scene's changes since the last commit one step of the history. */
  commit() {
    const step = this.#takeStep();
    if (step) {
      this.history.add(step);
      notify("");
    }
    this.redraw();
  }

  /** Takes those changes back instead. */
  rollBack() {
    this.#takeStep()?.revert();
  }

  /** @returns {Step | undefined} */
  #takeStep() {
    const edit = this.scene.takeEdit();
    if (!edit) return undefined;
    // The scene may by then be another object, restored from the same map.
    const revert = () => {
      this.scene.revert(edit);
      return this.#takeStep();
    };
    return { name: edit.name, bytes: edit.patches.reduce((sum, { terrain }) => sum + terrain.length, 0), revert };
  }

  /** @param {"undo" | "redo"} way */
  go(way) {
    this.commit();
    const name = this.history.go(way);
    notify(name ? `${way === "undo" ? "Undid" : "Redid"} ${name}.` : `There is nothing to ${way}.`);
  }

  /** Shows the searched cells one after another, once the search has ended. */
  replay() {
    this.#isReplayDue = !matchMedia("(prefers-reduced-motion: reduce)").matches;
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

    const deadline = performance.now() + SEARCH_TIME;
    const route = scene.router.route(searchOptions(settings), settings.smoothing, settings.searched, deadline);
    const isStill = now - this.#stillSince.get([scene.request()], () => now) >= STILL_TIME;
    const race = route && isStill ? scene.router.race(deadline) : undefined;
    const progress = this.#replayProgress(route);

    this.#showControls(settings);
    showRoute(scene, settings, route, race);
    showRace(race);
    showTimes(scene);
    showLegend(scene, settings);
    if (isStill) announce(scene, settings, route);
    this.view.draw(settings, route, progress);
    if (scene.agents || scene.units || progress < 1 || !race) this.redraw();
  }

  /** @param {Route | undefined} route */
  #replayProgress(route) {
    if (route && this.#isReplayDue) [this.#isReplayDue, this.#replayBegan] = [false, performance.now()];
    return route?.visits?.cells.length ? Math.min(1, (performance.now() - this.#replayBegan) / REPLAY_TIME) : 1;
  }

  /** @param {Settings} settings */
  #showControls(settings) {
    const { agents, units } = this.scene;
    showSettings(settings);
    write(
      "#agents",
      agents && !agents.areArmies ? `Remove ${count(agents.count)} agents` : `Release ${count(AGENT_COUNT)} agents`,
    );
    write("#armies", agents?.areArmies ? "Remove the armies" : "Send two armies");
    write("#units", units ? "Remove the units" : "Send units, one to a cell");
    // A button that was really disabled would lose the keyboard's focus at the last undo.
    for (const way of /** @type {const} */ (["undo", "redo"]))
      find(`#${way}`, HTMLElement).ariaDisabled = String(!this.history.can(way));
  }
}
