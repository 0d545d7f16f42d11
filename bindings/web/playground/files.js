/** @import { Wayfield } from "../wayfield/index.js" */

const MOST_SIDE = 4096;
const MOST_CELLS = 2048 ** 2;
const MEMORY_BUDGET = 2 ** 30;

/**
 * The map in a file, whose format is told by its content. It throws the library's error for a bad one.
 * @param {Wayfield} wayfield
 * @param {Uint8Array} bytes
 */
export function openMap(wayfield, bytes) {
  const opening = new TextDecoder().decode(bytes.subarray(0, 1024));
  const isSaved = bytes[0] === 0x89 && opening.startsWith("WFMAP", 1);
  const map = isSaved
    ? wayfield.loadMap(bytes, MEMORY_BUDGET)
    : /^\s*(type|height|width)\s/i.test(opening)
      ? wayfield.createMapFromMovingAI(bytes)
      : wayfield.createMapFromRows(bytes);
  const { width, height } = map.getInfo().bounds;
  if (Math.max(width, height) > MOST_SIDE || width * height > MOST_CELLS) {
    map.destroy();
    throw new RangeError(
      `the map is ${width}x${height}, but this page draws at most ${MOST_SIDE} cells a side and ${MOST_CELLS} in all`,
    );
  }
  return map;
}
