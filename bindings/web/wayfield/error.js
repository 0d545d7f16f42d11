/** @import { ErrorCode } from "./types.js" */

/** The library refused a call, and nothing has changed. The message names the cause. */
export class WayfieldError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "WayfieldError";
    /** @readonly */
    this.code = code;
  }
}
