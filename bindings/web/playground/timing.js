// Times are in milliseconds, and include the JavaScript wrapper's share.

/** Browsers blur their clocks, less so for an isolated page. Quick work is repeated until this long has passed. */
const SPAN = globalThis.crossOriginIsolated ? 0.2 : 1;
/** Spans go on for about this long, which keeps dragging smooth. */
const BUDGET = 4;

/** @param {() => void} work */
export function timeOnce(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

/**
 * Does the same work at least twice, and gives its result and its mean time in the best span. The first span warms it
 * up, and any may be spoilt by a pause of the page.
 * @template T
 * @param {() => T} work
 */
export function timeRepeated(work) {
  for (let spans = 1, time = Infinity; ; spans++) {
    const began = performance.now();
    let [result, runs] = [work(), 1];
    for (; performance.now() - began < SPAN; runs++) result = work();
    time = Math.min(time, (performance.now() - began) / runs);
    if (spans > 1 && spans * Math.max(time, SPAN) >= BUDGET) return { result, time };
  }
}
