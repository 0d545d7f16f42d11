// How JavaScript values lie in the library's memory. Nothing is converted silently: WebAssembly would turn a terrain
// of 256, a column of NaN or a misspelt option into a zero, so each of those throws here.
/** @import { Native } from "./native.js" */
/** @import { Owner } from "./owner.js" */
/** @import { Rect } from "./types.js" */

/**
 * @template T
 * @typedef {object} Codec
 * @property {number} size In bytes.
 * @property {(native: Native, address: number) => T} read
 * @property {(native: Native, address: number, value: T, name: string) => void} write Onto zeros.
 * @property {(native: Native, value: T, name: string) => number | bigint} [pass] As an argument.
 * @property {boolean} [sized] Whether it begins with `struct_size`.
 */

/** @type {(value: unknown) => string} */
const shown = (value) =>
  typeof value === "string" ? `"${value}"` : typeof value === "bigint" ? `${value}n` : String(value);

/** @type {(name: string, wanted: string, value: unknown, Kind?: ErrorConstructor) => never} */
export const refuse = (name, wanted, value, Kind = TypeError) => {
  throw new Kind(`${name} must be ${wanted}, not ${shown(value)}`);
};

/**
 * @template T
 * @template {number | bigint} Stored
 * @param {number} size
 * @param {(view: DataView, address: number) => T} get
 * @param {(view: DataView, address: number, stored: Stored) => void} set
 * @param {(native: Native, value: T, name: string) => Stored} pass
 * @returns {Codec<T>}
 */
const scalar = (size, get, set, pass) => ({
  size,
  pass,
  read: (native, address) => get(native.view, address),
  write: (native, address, value, name) => set(native.view, address, pass(native, value, name)),
});

/** @type {(native: Native, value: number, name: string) => number} */
const number = (_, value, name) => (typeof value === "number" ? value : refuse(name, "a number", value));

/** @type {(low: number, high: number) => typeof number} */
const whole = (low, high) => (native, value, name) =>
  Number.isInteger(number(native, value, name)) && value >= low && value <= high
    ? value
    : refuse(name, `a whole number from ${low} to ${high}`, value, RangeError);

/** @type {(view: DataView, address: number) => number} */
const getInt32 = (view, address) => view.getInt32(address, true);
/** @type {(view: DataView, address: number, stored: number) => void} */
const setInt32 = (view, address, stored) => view.setInt32(address, stored, true);
/** @type {(view: DataView, address: number) => bigint} */
const getUint64 = (view, address) => view.getBigUint64(address, true);
/** @type {(view: DataView, address: number, stored: bigint) => void} */
const setUint64 = (view, address, stored) => view.setBigUint64(address, stored, true);

export const uint8 = scalar(
  1,
  (view, at) => view.getUint8(at),
  (view, at, stored) => view.setUint8(at, stored),
  whole(0, 255),
);
export const int16 = scalar(
  2,
  (view, at) => view.getInt16(at, true),
  (view, at, stored) => view.setInt16(at, stored, true),
  whole(-(2 ** 15), 2 ** 15 - 1),
);
export const int32 = scalar(4, getInt32, setInt32, whole(-(2 ** 31), 2 ** 31 - 1));
export const uint32 = scalar(4, (view, at) => view.getUint32(at, true), setInt32, whole(0, 2 ** 32 - 1));
export const float32 = scalar(
  4,
  (view, at) => view.getFloat32(at, true),
  (view, at, stored) => view.setFloat32(at, stored, true),
  number,
);
export const float64 = scalar(
  8,
  (view, at) => view.getFloat64(at, true),
  (view, at, stored) => view.setFloat64(at, stored, true),
  number,
);

/** All 64 bits, as of an id or a hash. */
export const uint64 = scalar(8, getUint64, setUint64, (_, value, name) =>
  typeof value === "bigint" && value === BigInt.asUintN(64, value) ? value : refuse(name, "a BigInt of 64 bits", value),
);

const safeAmount = whole(0, Number.MAX_SAFE_INTEGER);
/** A 64-bit count, as of bytes or revisions, which never outgrows a number. */
export const amount = scalar(
  8,
  (view, at) => Number(getUint64(view, at)),
  setUint64,
  (native, value, name) => BigInt(safeAmount(native, value, name)),
);

/** @type {(native: Native, value: boolean, name: string) => number} */
const bit = (_, value, name) => (typeof value === "boolean" ? Number(value) : refuse(name, "true or false", value));
export const boolean = scalar(4, (view, at) => getInt32(view, at) !== 0, setInt32, bit);

/** @type {() => never} */
const writeOnly = () => {
  throw new TypeError("the library gives out no lists or objects inside a struct");
};

/** @type {Codec<Owner>} Each instance of the library numbers its handles alike, so they must not be mixed. */
export const owner = scalar(8, writeOnly, setUint64, (native, /** @type {Owner} */ value, name) =>
  value?._native === native ? value.handle : refuse(name, "an object of this Wayfield instance", value),
);

/**
 * One of a family of constants, as a string.
 * @template {string} Name
 * @param {Record<Name, number>} values
 * @returns {Codec<Name>}
 */
export function choice(values) {
  const names = /** @type {Name[]} */ (Object.keys(values));
  const byValue = new Map(names.map((name) => [values[name], name]));
  return scalar(
    4,
    (view, at) => /** @type {Name} */ (byValue.get(getInt32(view, at))),
    setInt32,
    (_, value, name) =>
      Object.hasOwn(values, value) ? values[value] : refuse(name, `one of ${names.map(shown).join(", ")}`, value),
  );
}

/** @type {(mask: number) => Codec<boolean>} One bit of a `flags` field. */
export const flag = (mask) => ({
  size: 4,
  read: (native, address) => (getInt32(native.view, address) & mask) !== 0,
  write: (native, address, value, name) =>
    setInt32(native.view, address, getInt32(native.view, address) | (mask * bit(native, value, name))),
});

/** @type {<T>(codec: Codec<T>, distance: number, mask: number) => Codec<T | undefined>} A field with a flag, `distance` bytes away, that says it is set. */
export const flagged = (codec, distance, mask) => {
  const isSet = flag(mask);
  return {
    size: codec.size,
    read: (native, address) => (isSet.read(native, address + distance) ? codec.read(native, address) : undefined),
    write(native, address, value, name) {
      if (value === undefined) return;
      codec.write(native, address, value, name);
      isSet.write(native, address + distance, true, name);
    },
  };
};

/** @type {<T>(item: Codec<T>) => Codec<readonly T[]>} A pointer, and the count after it. */
export const list = (item) => ({
  size: 8,
  read: (native, address) => (getInt32(native.view, address) === 0 ? [] : writeOnly()),
  write(native, address, items, name) {
    const first = native.putAll(item, items, name);
    setInt32(native.view, address, first);
    setInt32(native.view, address + 4, items.length);
  },
});

/** @type {<T>(item: Codec<T>, distance: number) => Codec<readonly T[]>} A pointer to as many items as an earlier count, `distance` bytes away. */
export const parallel = (item, distance) => ({
  size: 4,
  read: writeOnly,
  write(native, address, items, name) {
    const first = native.putAll(item, items, name);
    const count = getInt32(native.view, address + distance);
    if (items.length !== count) refuse(`the length of ${name}`, String(count), items.length, RangeError);
    setInt32(native.view, address, first);
  },
});

/** @type {<T>(item: Codec<T>, length: number) => Codec<Record<number, T>>} An array in place, of which any items may be given. */
export const table = (item, length) => {
  const index = whole(0, length - 1);
  return {
    size: item.size * length,
    read: (native, address) => Array.from({ length }, (_, at) => item.read(native, address + at * item.size)),
    write(native, address, items, name) {
      if (typeof items !== "object" || items instanceof Map) refuse(name, "an array or a plain object", items);
      for (const [key, value] of Object.entries(items)) {
        const at = index(native, Number(key), `each key of ${name}`);
        item.write(native, address + at * item.size, value, `${name}[${key}]`);
      }
    },
  };
};

/**
 * A `whole` struct needs every field, and may have more, as an engine's vector does. The others have defaults, so
 * a field that they do not know is taken for a slip. A `sized` one begins with its size.
 * @template T
 * @param {string} cName
 * @param {number} size
 * @param {"whole" | "optional" | "sized"} kind
 * @param {[key: keyof T & string, offset: number, codec: Codec<any>][]} fields
 * @returns {Codec<T>}
 */
export function struct(cName, size, kind, fields) {
  const known = new Set(fields.map(([key]) => key));
  return {
    size,
    sized: kind === "sized",
    read(native, address) {
      const value = /** @type {T} */ ({});
      for (const [key, offset, codec] of fields) value[key] = codec.read(native, address + offset);
      return value;
    },
    write(native, address, value, name) {
      if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, "an object", value);
      if (kind === "sized") setInt32(native.view, address, size);
      if (kind !== "whole") {
        for (const key in value) if (!known.has(key)) throw new TypeError(`${name} (${cName}) has no option "${key}"`);
      }
      for (const [key, offset, codec] of fields) {
        const field = value[key];
        if (kind === "whole" || (field !== undefined && field !== null))
          codec.write(native, address + offset, field, `${name}.${key}`);
      }
    },
  };
}

/** @type {(name: string, items: ArrayLike<unknown>, others: ArrayLike<unknown>) => void} For lists that share a count. */
export function requireOneEach(name, items, others) {
  if (items.length !== others.length) refuse(`the length of ${name}`, String(others.length), items.length, RangeError);
}

/**
 * The cells of a rectangle. One that no map could hold counts as none, and is left for the call to refuse.
 * @param {Rect} rect
 */
export function areaOf(rect) {
  const area = rect?.width * rect?.height;
  return Number.isInteger(area) && area > 0 && area <= 2 ** 28 ? area : 0;
}
