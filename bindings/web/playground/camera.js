/** @import { Point, Rect } from "../wayfield/types.js" */

const MARGIN = 14;
const MOST_SCALE = 64;

/** Which part of the picture is on the stage. It never changes: a move gives another camera. */
export class Camera {
  /**
   * It shows the whole extent at zoom 1, and keeps as much of it in view as it can at any other.
   * @param {Rect} extent
   * @param {number} width Of the stage, in CSS pixels.
   * @param {number} height
   * @param {number} zoom
   * @param {Point} focus The point of the picture in the middle of the stage.
   */
  constructor(extent, width, height, zoom = 1, focus = extent) {
    const fit = Math.max(1e-3, Math.min((width - 2 * MARGIN) / extent.width, (height - 2 * MARGIN) / extent.height));
    this.extent = extent;
    this.width = width;
    this.height = height;
    this.zoom = Math.max(1, Math.min(zoom, MOST_SCALE / fit));
    /** CSS pixels to a unit of the picture. */
    this.scale = fit * this.zoom;
    /** @type {(wanted: number, low: number, length: number, stage: number) => number} */
    const within = (wanted, low, length, stage) => {
      const half = Math.min(length, (stage - 2 * MARGIN) / this.scale) / 2;
      return Math.max(low + half, Math.min(wanted, low + length - half));
    };
    this.focus = {
      x: within(focus.x, extent.x, extent.width, width),
      y: within(focus.y, extent.y, extent.height, height),
    };
  }

  /** @type {(point: Point) => Point} */
  toStage({ x, y }) {
    return {
      x: (x - this.focus.x) * this.scale + this.width / 2,
      y: (y - this.focus.y) * this.scale + this.height / 2,
    };
  }

  /** @type {(point: Point) => Point} */
  fromStage({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.focus.x,
      y: (y - this.height / 2) / this.scale + this.focus.y,
    };
  }

  /** @type {(point: Point, onStage: Point, zoom: number) => Camera} One that has a point of the picture at a place on the stage. */
  holding(point, onStage, zoom) {
    const zoomed = new Camera(this.extent, this.width, this.height, zoom, this.focus);
    const there = zoomed.fromStage(onStage);
    const focus = { x: zoomed.focus.x + point.x - there.x, y: zoomed.focus.y + point.y - there.y };
    return new Camera(this.extent, this.width, this.height, zoom, focus);
  }
}
