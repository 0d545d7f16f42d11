// Times are in milliseconds, and include the JavaScript wrapper's share.

/** Browsers blur their clocks by up to this much, so quick work is repeated until it has passed. */
const SPAN = 1;
const MOST_SPANS = 4;
/** Slow work is not repeated, so that dragging stays smooth. */
const BUDGET = 12;

/** @param {() => void} work */
export function timeOnce(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/** @param {() => void} work Its mean time in the best of a few spans, as a pause of the page spoils a whole one. */
export function timeRepeated(work) {
  let [best, spent] = [Infinity, 0];
  for (let spans = 0; spans < MOST_SPANS && spent < BUDGET; spans++) {
    const began = performance.now();
    let [runs, span] = [0, 0];
    for (; span < SPAN; span = performance.now() - began, runs++) work();
    [best, spent] = [Math.min(best, span / runs), spent + span];
  }
  return best;
}
