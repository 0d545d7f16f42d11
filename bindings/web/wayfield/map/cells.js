import * as abi from "../abi.js";
import { areaOf, int16, uint32, uint8 } from "../codecs.js";
import { MapSpace } from "./space.js";
/** @import * as Types from "../types.js" */

/** The part of a WayfieldMap that holds terrain, heights, area tags and thin walls. Arrays go row by row. */
export class MapCells extends MapSpace {
  /**
   * The terrain of one cell.
   * @param {Types.Cell} cell
   */
  getCell(cell) {
    const native = this._native;
    return native.result(uint8, (out) => native.calls.wf_map_get_cell(this, native.put(abi.Cell, cell, "cell"), out));
  }

  /**
   * @param {Types.Cell} cell
   * @param {number} terrain
   */
  setCell(cell, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_cell(this, native.put(abi.Cell, cell, "cell"), terrain));
  }

  /**
   * @param {Types.Rect} rect
   * @param {number} terrain
   */
  fillTerrain(rect, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_fill_terrain(this, native.put(abi.Rect, rect, "rect"), terrain));
  }

  /**
   * @param {Types.Rect} rect
   * @param {ArrayLike<number>} terrain Row by row.
   */
  setTerrain(rect, terrain) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_terrain(
        this,
        native.put(abi.Rect, rect, "rect"),
        native.putNumbers(Uint8Array, uint8, terrain, "terrain"),
        terrain.length,
      ),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {Uint8Array} [into]
   */
  getTerrain(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Uint8Array, count, into, (out) =>
      native.calls.wf_map_get_terrain(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Gives one terrain to every cell that a shape covers.
   * @param {Types.Shape} shape
   * @param {number} terrain
   */
  paintTerrain(shape, terrain) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_paint_terrain(this, native.put(abi.Shape, shape, "shape"), terrain));
  }

  /**
   * @param {Types.Rect} rect
   * @param {number} height
   */
  fillHeights(rect, height) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_fill_heights(this, native.put(abi.Rect, rect, "rect"), height));
  }

  /**
   * @param {Types.Rect} rect
   * @param {ArrayLike<number>} heights
   */
  setHeights(rect, heights) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_heights(
        this,
        native.put(abi.Rect, rect, "rect"),
        native.putNumbers(Int16Array, int16, heights, "heights"),
        heights.length,
      ),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {Int16Array} [into]
   */
  getHeights(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Int16Array, count, into, (out) =>
      native.calls.wf_map_get_heights(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Gives every cell of a rectangle exactly these area tags, one to a bit.
   * @param {Types.Rect} rect
   * @param {number} tags
   */
  fillTags(rect, tags) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_fill_tags(this, native.put(abi.Rect, rect, "rect"), tags));
  }

  /**
   * @param {Types.Rect} rect
   * @param {ArrayLike<number>} tags
   */
  setTags(rect, tags) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_tags(
        this,
        native.put(abi.Rect, rect, "rect"),
        native.putNumbers(Uint32Array, uint32, tags, "tags"),
        tags.length,
      ),
    );
  }

  /**
   * @param {Types.Rect} rect
   * @param {Uint32Array} [into]
   */
  getTags(rect, into) {
    const native = this._native;
    const count = areaOf(rect);
    return native.numbers(Uint32Array, count, into, (out) =>
      native.calls.wf_map_get_tags(this, native.put(abi.Rect, rect, "rect"), out, count),
    );
  }

  /**
   * Takes the tags in `clear` from every cell that a shape covers, then gives it those in `add`.
   * @param {Types.Shape} shape
   * @param {number} add
   * @param {number} [clear]
   */
  paintTags(shape, add, clear = 0) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_paint_tags(this, native.put(abi.Shape, shape, "shape"), add, clear));
  }

  /**
   * Sets the side that two cells share.
   * @param {Types.Cell} from
   * @param {Types.Cell} to
   * @param {Types.EdgeKind} kind
   */
  setEdge(from, to, kind) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_map_set_edge(
        this,
        native.put(abi.Cell, from, "from"),
        native.put(abi.Cell, to, "to"),
        Number(abi.EdgeKind.pass?.(native, kind, "kind")),
      ),
    );
  }

  /**
   * Sets many sides in order, all or none.
   * @param {readonly Types.Edge[]} edges
   */
  setEdges(edges) {
    const native = this._native;
    native.scope(() => native.calls.wf_map_set_edges(this, native.putAll(abi.Edge, edges, "edges"), edges.length));
  }

  /**
   * @param {Types.Cell} from
   * @param {Types.Cell} to
   */
  getEdge(from, to) {
    const native = this._native;
    return native.result(abi.EdgeKind, (out) =>
      native.calls.wf_map_get_edge(this, native.put(abi.Cell, from, "from"), native.put(abi.Cell, to, "to"), out),
    );
  }

  /**
   * Gives copies of the edges, each with the `kind` that the map has.
   * @param {readonly Types.Edge[]} edges
   */
  getEdges(edges) {
    const native = this._native;
    return native.scope(() => {
      const items = native.putAll(abi.Edge, edges, "edges");
      native.calls.wf_map_get_edges(this, items, edges.length);
      return /** @type {Required<Types.Edge>[]} */ (native.readAll(abi.Edge, items, edges.length));
    });
  }
}
