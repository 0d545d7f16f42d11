// One instance of the library: its calls with errors as exceptions, and scratch memory for their arguments.
// Scratch lies in pages that this side adds to the memory. An address is good until the outermost `scope` ends.
import { ErrorCode, WF_OK, parameters } from "./abi.js";
import { boolean, refuse, uint32, uint64 } from "./codecs.js";
import { WayfieldError } from "./error.js";
/** @import { Codec } from "./codecs.js" */
/** @import { Owner } from "./owner.js" */
/** @import { Calls, Exports } from "./types.js" */

/** @typedef {Uint8Array | Int16Array | Int32Array | Uint32Array | Float32Array} Numbers */
/**
 * @template {Numbers} T
 * @typedef {{ new (length: number): T, new (buffer: ArrayBuffer, offset: number, length: number): T, BYTES_PER_ELEMENT: number, name: string }} NumbersKind
 */
/** @typedef {(buffer: number, capacity: number, count: number) => void} Lister */

const PAGE_BYTES = 65536;
const TRAPPED = "the library stopped at a fault of its own; load a new instance";

export class Native {
  #start = 0;
  #next = 0;
  #end = 0;
  #depth = 0;
  #bytes = new Uint8Array();
  view = new DataView(new ArrayBuffer(0));
  /** A panic ends WebAssembly in mid-call, so nothing in the instance can be trusted afterwards. */
  trapped = false;
  /** Each shutdown has destroyed every object from before it. */
  shutdowns = 0;
  /** The null handle, for the calls that take an object or none. */
  none = /** @type {Owner} */ (/** @type {unknown} */ ({ _native: this, handle: 0n }));

  /** @param {Exports} exports */
  constructor(exports) {
    this.exports = exports;
    const calls = Object.entries(parameters).map(([name, codecs]) => [name, this.#checked(name, codecs)]);
    /** @type {Calls} */
    this.calls = Object.fromEntries(calls);
  }

  /**
   * @param {string} name
   * @param {Record<string, Codec<any>>} codecs
   */
  #checked(name, codecs) {
    const call = Reflect.get(this.exports, name);
    if (typeof call !== "function")
      throw new TypeError(`the module lacks ${name}; use the wayfield.wasm that came with these scripts`);
    const passes = Object.entries(codecs);
    return (/** @type {unknown[]} */ ...values) => {
      if (this.trapped) throw new WayfieldError("internal", TRAPPED);
      const passed = passes.map(([parameter, codec], index) => codec.pass?.(this, values[index], parameter));
      let status;
      try {
        status = call(...passed);
      } catch (cause) {
        this.trapped = true;
        throw Object.assign(new WayfieldError("internal", TRAPPED), { cause });
      }
      this.check(status);
    };
  }

  /** Growing the memory detaches every view of it. */
  #renewViews() {
    if (this.#bytes.length > 0) return;
    this.#bytes = new Uint8Array(this.exports.memory.buffer);
    this.view = new DataView(this.exports.memory.buffer);
  }

  /** @param {number} status */
  check(status) {
    this.#renewViews();
    if (status === WF_OK) return;
    const text = this.exports.wf_last_error() >>> 0;
    const code = this.result(ErrorCode, (address) => this.view.setInt32(address, status, true));
    throw new WayfieldError(code, new TextDecoder().decode(this.#bytes.subarray(text, this.#bytes.indexOf(0, text))));
  }

  /**
   * @template T
   * @param {() => T} work
   */
  scope(work) {
    this.#renewViews();
    this.#depth++;
    try {
      return work();
    } finally {
      if (--this.#depth === 0) this.#next = this.#start;
    }
  }

  /** @param {number} size */
  #reserve(size) {
    const padded = Math.ceil(size / 8) * 8;
    if (this.#end === 0 || padded > this.#end - this.#next) {
      // Pages cannot be given back. Doubling keeps those left behind fewer than those in use.
      const pages = Math.max(1, Math.ceil(Math.max(padded, 2 * (this.#end - this.#start)) / PAGE_BYTES));
      try {
        this.#start = this.#next = this.exports.memory.grow(pages) * PAGE_BYTES;
      } catch {
        throw new WayfieldError("outOfMemory", `there is no room for ${size} bytes of arguments`);
      }
      this.#end = this.#start + pages * PAGE_BYTES;
      this.#renewViews();
    }
    this.#next += padded;
    return this.#next - padded;
  }

  /** @param {number} size */
  #zeros(size) {
    const address = this.#reserve(size);
    this.#bytes.fill(0, address, address + size);
    return address;
  }

  /** @type {<T>(codec: Codec<T>, value: T, name: string) => number} The address of a copy. */
  put(codec, value, name) {
    const address = this.#zeros(codec.size);
    codec.write(this, address, value, name);
    return address;
  }

  /** @type {<T>(codec: Codec<T>, value: T | undefined | null, name: string) => number} The same, or null for none. */
  putIfGiven(codec, value, name) {
    return value === undefined || value === null ? 0 : this.put(codec, value, name);
  }

  /** @type {<T>(codec: Codec<T>, values: ArrayLike<T>, name: string) => number} */
  putAll(codec, values, name) {
    if (!Array.isArray(values) && !ArrayBuffer.isView(values)) refuse(name, "an array", values);
    const address = this.#zeros(codec.size * values.length);
    for (let index = 0; index < values.length; index++) {
      codec.write(this, address + index * codec.size, values[index], `${name}[${index}]`);
    }
    return address;
  }

  /** @type {(Kind: NumbersKind<Numbers>, codec: Codec<number>, values: ArrayLike<number>, name: string) => number} A typed array of the right kind is copied whole. */
  putNumbers(Kind, codec, values, name) {
    if (!(values instanceof Kind)) return this.putAll(codec, values, name);
    const address = this.#reserve(values.byteLength);
    new Kind(this.#bytes.buffer, address, values.length).set(values);
    return address;
  }

  /** @type {<T>(codec: Codec<T>, call: (address: number) => void) => T} What a call writes at an address. */
  result(codec, call) {
    return this.scope(() => {
      const address = this.#zeros(codec.size);
      if (codec.sized) this.view.setUint32(address, codec.size, true);
      call(address);
      return codec.read(this, address);
    });
  }

  /** @type {<A, B>(first: Codec<A>, second: Codec<B>, call: (first: number, second: number) => void) => [A, B]} */
  pair(first, second, call) {
    return this.scope(() => {
      let address = 0;
      const last = this.result(second, (out) => this.result(first, (at) => call((address = at), out)));
      return [first.read(this, address), last];
    });
  }

  /** @type {<T>(codec: Codec<T>, call: (address: number, found: number) => void) => T | null} */
  resultIfFound(codec, call) {
    const [value, found] = this.pair(codec, boolean, call);
    return found ? value : null;
  }

  /** @param {(address: number) => void} create */
  handle(create) {
    return this.result(uint64, create);
  }

  /** @type {<T>(codec: Codec<T>, address: number, count: number) => T[]} */
  readAll(codec, address, count) {
    const items = [];
    for (let index = 0; index < count; index++) items.push(codec.read(this, address + index * codec.size));
    return items;
  }

  /** @type {<T>(codec: Codec<T>, count: number, call: (address: number) => void) => T[]} */
  results(codec, count, call) {
    return this.scope(() => {
      uint32.pass?.(this, count, "count");
      const address = this.#reserve(codec.size * count);
      call(address);
      return this.readAll(codec, address, count);
    });
  }

  /**
   * Makes a `buffer, capacity, count` call with half of the scratch that is free, and again if that was too little.
   * @param {number} itemSize
   * @param {Lister} call
   */
  #fill(itemSize, call) {
    const countAt = this.#zeros(uint32.size);
    for (
      let capacity = Math.floor((this.#end - this.#next) / 2 / itemSize) + 1;
      ;
      capacity = uint32.read(this, countAt)
    ) {
      const address = this.#reserve(capacity * itemSize);
      try {
        call(address, capacity, countAt);
        return { address, count: uint32.read(this, countAt) };
      } catch (error) {
        if (uint32.read(this, countAt) <= capacity) throw error;
      }
    }
  }

  /** @type {<T>(codec: Codec<T>, call: Lister) => T[]} */
  list(codec, call) {
    return this.scope(() => {
      const { address, count } = this.#fill(codec.size, call);
      return this.readAll(codec, address, count);
    });
  }

  /** @type {<T extends Numbers>(Kind: NumbersKind<T>, address: number, length: number, into: T | undefined) => T} */
  #copyOut(Kind, address, length, into) {
    if (into !== undefined && !(into instanceof Kind)) refuse("into", `a ${Kind.name}`, typeof into);
    const target = into !== undefined && into.length >= length ? into : new Kind(length);
    target.set(new Kind(this.#bytes.buffer, address, length));
    return target.length === length ? target : /** @type {typeof target} */ (target.subarray(0, length));
  }

  /** @type {<T extends Numbers>(Kind: NumbersKind<T>, length: number, into: T | undefined, call: (address: number) => void) => T} */
  numbers(Kind, length, into, call) {
    return this.scope(() => {
      const address = this.#reserve(length * Kind.BYTES_PER_ELEMENT);
      call(address);
      return this.#copyOut(Kind, address, length, into);
    });
  }

  /** @type {<T extends Numbers>(Kind: NumbersKind<T>, perItem: number, into: T | undefined, call: Lister) => T} */
  listNumbers(Kind, perItem, into, call) {
    return this.scope(() => {
      const { address, count } = this.#fill(perItem * Kind.BYTES_PER_ELEMENT, call);
      return this.#copyOut(Kind, address, count * perItem, into);
    });
  }
}
