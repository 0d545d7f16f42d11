/** @import { Grid } from "./grid.js" */

/** About how many pixels the picture of a hex map has. */
const HEX_PIXELS = 1.5e6;

/** Turns a colour for each cell into a picture of the grid's extent. A square is one pixel, and a hex is several. */
export class Raster {
  #width = 0;
  #height = 0;
  /** @type {Int32Array | undefined} On hexes, the cell of each pixel. */
  #cells;

  /** @param {Grid} grid */
  constructor(grid) {
    const { x, y, width, height } = grid.extent;
    const scale = grid.isHex
      ? Math.max(1.5, Math.min(64, 8192 / Math.max(width, height), Math.sqrt(HEX_PIXELS / width / height)))
      : 1;
    const [columns, rows] = [Math.round(width * scale), Math.round(height * scale)];
    [this.#width, this.#height] = [columns, rows];
    if (!grid.isHex) return;
    this.#cells = new Int32Array(columns * rows).map((_, at) => {
      const [across, down] = [((at % columns) + 0.5) / columns, (Math.floor(at / columns) + 0.5) / rows];
      return grid.indexOf(grid.cellAt({ x: x + across * width, y: y + down * height }));
    });
  }

  /** @param {Uint32Array} colours */
  picture(colours) {
    const image = new ImageData(this.#width, this.#height);
    const [pixels, cells] = [new Uint32Array(image.data.buffer), this.#cells];
    if (cells) for (let at = 0; at < cells.length; at++) pixels[at] = cells[at] < 0 ? 0 : colours[cells[at]];
    else pixels.set(colours);
    const canvas = new OffscreenCanvas(this.#width, this.#height);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
