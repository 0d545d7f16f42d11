import assert from "node:assert/strict";

/** @param {string} name One of the variables that `cargo xtask test web` sets. */
export const variable = (name) => process.env[name] ?? assert.fail(`${name} is not set; run \`cargo xtask test web\``);

export const MODULE = `${variable("WAYFIELD_OUTPUT")}/site/wayfield/wayfield.wasm`;

/** @type {(actual: number, expected: number, tolerance?: number) => void} */
export function near(actual, expected, tolerance = 1e-6) {
  assert.ok(
    actual === expected || Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}
