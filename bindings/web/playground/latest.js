/**
 * Keeps a computation's last result, and repeats the work only when an input has changed.
 * @template T
 */
export class Latest {
  /** @type {{ inputs: unknown[], value: T } | undefined} */
  #kept;

  /**
   * @param {unknown[]} inputs Compared by identity.
   * @param {() => T} compute
   */
  get(inputs, compute) {
    if (!this.#kept?.inputs.every((input, index) => input === inputs[index])) this.#kept = { inputs, value: compute() };
    return this.#kept.value;
  }
}
