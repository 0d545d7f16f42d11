/** @type {(value: number) => string} */
export const count = (value) => value.toLocaleString("en");

/** @type {(milliseconds: number | undefined) => string} */
export function duration(milliseconds) {
  if (milliseconds === undefined) return "–";
  if (milliseconds >= 999.5) return `${(milliseconds / 1000).toFixed(1)} s`;
  const [value, unit] = milliseconds < 0.9995 ? [milliseconds * 1000, "µs"] : [milliseconds, "ms"];
  return `${value.toFixed(value < 9.95 ? 1 : 0)} ${unit}`;
}
