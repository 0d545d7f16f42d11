// Where cells are drawn. The picture shows any map from above with regular cells one unit wide and its floors side by
// side, as they lie among its cells. The library's world positions are taken back to that, floor by floor.
/** @import { WayfieldMap } from "../wayfield/index.js" */
/** @import { Cell, Point } from "../wayfield/types.js" */

export class Grid {
  #map;
  #shiftsRows;
  #shiftedParity;
  /** For each floor, world = (a x + c y, b x + d y) + origin. */
  #placements;

  /** @param {WayfieldMap} map */
  constructor(map) {
    const { bounds, tiling, floorCount } = map.getInfo();
    this.#map = map;
    this.#shiftsRows = tiling.endsWith("Rows");
    this.#shiftedParity = tiling.includes("Odd") ? 1 : 0;
    this.bounds = bounds;
    this.isHex = tiling !== "square";
    this.cellHeight = !this.isHex ? 1 : this.#shiftsRows ? 2 / Math.sqrt(3) : Math.sqrt(3) / 2;

    const first = this.centre(bounds);
    const last = this.centre({ x: bounds.x + bounds.width - 1, y: bounds.y + bounds.height - 1 });
    const margin = this.isHex ? 1.25 : 0.5;
    /** The part of the picture that the cells cover. */
    this.extent = {
      x: first.x - margin,
      y: first.y - margin,
      width: last.x - first.x + 2 * margin,
      height: last.y - first.y + 2 * margin,
    };
    this.#placements = Array.from({ length: floorCount }, (_, floor) => this.#place(floor));
    /** The least world length that one unit of the picture can have. */
    this.worldUnit = Math.min(
      ...this.#placements.map(({ a, b, c, d }) => Math.min(Math.hypot(a, c), Math.hypot(b, d))),
    );
  }

  /** @param {number} floor */
  #place(floor) {
    const { isometric, cellWidth, cellHeight, worldOrigin = { x: 0, y: 0 } } = this.#map.getLayout(floor);
    const width = cellWidth || 1;
    const height = cellHeight || width * (isometric ? 0.5 : this.cellHeight);
    const [a, b, c, d] = isometric
      ? [width / 2, height / 2, -width / 2, height / 2]
      : [width, 0, 0, height / this.cellHeight];
    if (floor === 0) return { a, b, c, d, origin: worldOrigin };
    const first = this.#map.getFloorBounds(floor);
    const [{ x, y }, world] = [this.centre(first), this.#map.cellToWorld(first)];
    return { a, b, c, d, origin: { x: world.x - a * x - c * y, y: world.y - b * x - d * y } };
  }

  /** @type {(cell: Cell) => Point} */
  centre({ x, y }) {
    if (!this.isHex) return { x: x + 0.5, y: y + 0.5 };
    const shift = ((this.#shiftsRows ? y : x) & 1) === this.#shiftedParity ? 1 : 0.5;
    return this.#shiftsRows
      ? { x: x + shift, y: (0.75 * y + 0.5) * this.cellHeight }
      : { x: 0.75 * x + 0.5, y: (y + shift) * this.cellHeight };
  }

  /** @type {(point: Point) => Cell} It may be off the map. */
  cellAt(point) {
    if (!this.isHex) return { x: Math.floor(point.x), y: Math.floor(point.y) };
    const left = Math.floor(point.x / (this.#shiftsRows ? 1 : 0.75));
    const top = Math.floor(point.y / this.cellHeight / (this.#shiftsRows ? 0.75 : 1));
    let [nearest, least] = [{ x: left, y: top }, Infinity];
    for (let y = top - 1; y <= top; y++) {
      for (let x = left - 1; x <= left; x++) {
        const centre = this.centre({ x, y });
        const distance = (centre.x - point.x) ** 2 + (centre.y - point.y) ** 2;
        if (distance < least) [nearest, least] = [{ x, y }, distance];
      }
    }
    return nearest;
  }

  /** @type {(cell: Cell) => Cell[]} The eight or six that touch it. They may be off the map. */
  neighbours(cell) {
    const { x, y } = this.centre(cell);
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: cell.x + dx, y: cell.y + dy })));
    return around.filter((other) => {
      const centre = this.centre(other);
      const distance = Math.hypot(centre.x - x, centre.y - y);
      return distance > 0 && (!this.isHex || distance < 1.1);
    });
  }

  /** @type {(cell: Cell) => Cell} The nearest cell of the map. */
  clamp({ x, y }) {
    const { bounds } = this;
    return {
      x: Math.max(bounds.x, Math.min(x, bounds.x + bounds.width - 1)),
      y: Math.max(bounds.y, Math.min(y, bounds.y + bounds.height - 1)),
    };
  }

  /** @type {(cell: Cell) => number} Its place in an array of the map's cells, or -1 if it is off the map. */
  indexOf(cell) {
    const { x, y, width, height } = this.bounds;
    const isInside = cell.x >= x && cell.y >= y && cell.x < x + width && cell.y < y + height;
    return isInside ? (cell.y - y) * width + cell.x - x : -1;
  }

  /** @type {(index: number) => Cell} */
  cellOf(index) {
    const { x, y, width } = this.bounds;
    return { x: x + (index % width), y: y + Math.floor(index / width) };
  }

  /** @type {(cell: Cell) => number} */
  floorOf(cell) {
    return this.#placements.length > 1 ? this.#map.getFloorAt(cell) : 0;
  }

  /** @type {(point: Point, floor: number) => Point} */
  toWorld({ x, y }, floor) {
    const { a, b, c, d, origin } = this.#placements[floor];
    return { x: a * x + c * y + origin.x, y: b * x + d * y + origin.y };
  }

  /** @type {(x: number, y: number, floor: number) => Point} */
  fromWorld(x, y, floor) {
    const { origin } = this.#placements[floor];
    return this.directionFromWorld(x - origin.x, y - origin.y, floor);
  }

  /** @type {(x: number, y: number, floor: number) => Point} */
  directionFromWorld(x, y, floor) {
    const { a, b, c, d } = this.#placements[floor];
    const determinant = a * d - b * c;
    return { x: (d * x - c * y) / determinant, y: (a * y - b * x) / determinant };
  }
}
