// Notes which methods of the binding have run, and which of the module's exports they called.
import { readFile } from "node:fs/promises";
import * as binding from "../../wayfield/index.js";
import { MODULE } from "../setup.js";

const module = await WebAssembly.compile(await readFile(MODULE));

/** @type {Set<string>} */
export const uncalledMethods = new Set();
/** A raw call by a test does not count. */
export const unwrappedExports = new Set(
  WebAssembly.Module.exports(module).flatMap(({ name, kind }) => (kind === "function" ? [name] : [])),
);
let runningMethods = 0;

/** @type {(name: string, method: Function) => (...values: unknown[]) => unknown} */
function watched(name, method) {
  uncalledMethods.add(name);
  return /** @this {unknown} */ function (...values) {
    uncalledMethods.delete(name);
    runningMethods++;
    try {
      return method.apply(this, values);
    } finally {
      runningMethods--;
    }
  };
}

const classes = new Set(Object.values(binding).filter((value) => typeof value === "function"));
for (const Class of classes) {
  const Base = Object.getPrototypeOf(Class);
  if (Base !== Function.prototype && Base !== Error) classes.add(Base);
  for (const [key, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(Class.prototype))) {
    const name = `${Class.name}.${key}`;
    if (key === "constructor") continue;
    Object.defineProperty(Class.prototype, key, get ? { get: watched(name, get) } : { value: watched(name, value) });
  }
}

/** An instance whose calls are noted. */
export function watchedInstance() {
  const exports = { ...new WebAssembly.Instance(module).exports };
  for (const [name, call] of Object.entries(exports)) {
    if (typeof call !== "function") continue;
    exports[name] = (/** @type {unknown[]} */ ...values) => {
      if (runningMethods > 0) unwrappedExports.delete(name);
      return call(...values);
    };
  }
  return new binding.Wayfield({ exports });
}
