/** @import { Native } from "./native.js" */

/** An object in the library. The garbage collector cannot free it: call `destroy`, or declare it with `using`. */
export class Owner {
  #handle;
  #destroy;
  #shutdowns;

  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create Writes a new handle at the address.
   * @param {(owner: Owner) => void} destroy
   */
  constructor(native, create, destroy) {
    /** @internal @readonly */
    this._native = native;
    this.#handle = native.handle(create);
    this.#destroy = destroy;
    this.#shutdowns = native.shutdowns;
  }

  /** The `id` of its C handle, for raw calls; zero once it is destroyed. */
  get handle() {
    return this.#handle;
  }

  /** Frees it. A second call does nothing, and any other use throws. */
  destroy() {
    if (!this._native.trapped && this.#shutdowns === this._native.shutdowns) this.#destroy(this);
    this.#handle = 0n;
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}
