/** @type {(x: number, y: number, seed: number) => number} From 0 up to 1, and always the same for the same integers. */
export function hash(x, y, seed) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @type {(share: number) => number} */
const ease = (share) => share * share * (3 - 2 * share);

/** @type {typeof hash} Value noise, with features one unit across. */
function noise(x, y, seed) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const across = ease(x - left);
  const upper = mix(hash(left, top, seed), hash(left + 1, top, seed), across);
  const lower = mix(hash(left, top + 1, seed), hash(left + 1, top + 1, seed), across);
  return mix(upper, lower, ease(y - top));
}

/** @type {typeof hash} Four octaves of it. */
export function clouds(x, y, seed) {
  let sum = 0;
  for (const scale of [1, 2, 4, 8])
    sum += noise(x * scale + scale / 3, y * scale + scale / 3, seed * 16 + scale) / scale;
  return sum / 1.875;
}
