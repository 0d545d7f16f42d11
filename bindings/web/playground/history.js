/**
 * @typedef {object} Step One change that can be taken back.
 * @property {string} name As it reads after "Undid".
 * @property {number} bytes About how much memory it holds.
 * @property {() => Step | undefined} revert Takes it back, and gives the step that takes that back in turn.
 */

/** Past either limit the oldest steps are forgotten, but never the newest. */
export const MOST_STEPS = 200;
export const MOST_BYTES = 128e6;

/** Undo and redo. */
export class History {
  /** @type {Record<"undo" | "redo", Step[]>} */
  #steps = { undo: [], redo: [] };

  /** @param {Step} step One that has just been made. */
  add(step) {
    const { undo, redo } = this.#steps;
    undo.push(step);
    redo.length = 0;
    let bytes = undo.reduce((sum, each) => sum + each.bytes, 0);
    while (undo.length > MOST_STEPS || (bytes > MOST_BYTES && undo.length > 1)) bytes -= undo.shift()?.bytes ?? 0;
  }

  /** @param {"undo" | "redo"} way */
  can(way) {
    return this.#steps[way].length > 0;
  }

  /** @param {"undo" | "redo"} way It gives the name of the step, if there was one. */
  go(way) {
    const step = this.#steps[way].pop();
    const inverse = step?.revert();
    if (inverse) this.#steps[way === "undo" ? "redo" : "undo"].push(inverse);
    return step?.name;
  }
}
