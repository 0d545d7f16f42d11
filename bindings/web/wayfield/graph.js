import * as abi from "./abi.js";
import { uint32 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** A waypoint graph or a visibility graph, whose nodes have ids of your own. `Query.findGraphPath` searches it. */
export class Graph extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {(address: number) => void} create
   */
  constructor(native, create) {
    super(native, create, native.calls.wf_graph_destroy);
  }

  /** Its counts, revision and memory. */
  getInfo() {
    const native = this._native;
    return native.result(abi.GraphInfo, (out) => native.calls.wf_graph_get_info(this, out));
  }

  /** The bytes of a .wfgraph file. */
  save() {
    const native = this._native;
    return native.listNumbers(Uint8Array, 1, undefined, (...list) => native.calls.wf_graph_save(this, ...list));
  }

  /**
   * Adds nodes, or replaces those of the same ids and keeps their edges.
   * @param {readonly Types.GraphNode[]} nodes
   */
  setNodes(nodes) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_graph_set_nodes(this, native.putAll(abi.GraphNode, nodes, "nodes"), nodes.length),
    );
  }

  /**
   * Removes nodes, with their edges.
   * @param {ArrayLike<number>} ids
   */
  removeNodes(ids) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_graph_remove_nodes(this, native.putNumbers(Uint32Array, uint32, ids, "ids"), ids.length),
    );
  }

  /** @param {number} id */
  getNode(id) {
    const native = this._native;
    return /** @type {Required<Types.GraphNode>} */ (
      native.result(abi.GraphNode, (out) => native.calls.wf_graph_get_node(this, id, out))
    );
  }

  /** Every node, in order of id. */
  getNodes() {
    const native = this._native;
    return /** @type {Required<Types.GraphNode>[]} */ (
      native.list(abi.GraphNode, (...list) => native.calls.wf_graph_get_nodes(this, ...list))
    );
  }

  /**
   * For each position, the id of the nearest node that passes the filter, if there is one.
   * @param {readonly Types.Point[]} positions
   * @param {Types.NodeFilter | null} [filter]
   * @param {number} [floor]
   */
  nearestNodes(positions, filter, floor = 0) {
    const native = this._native;
    const ids = native.results(uint32, positions.length, (out) =>
      native.calls.wf_graph_nearest_nodes(
        this,
        native.putIfGiven(abi.NodeFilter, filter, "filter"),
        floor,
        native.putAll(abi.Point, positions, "positions"),
        positions.length,
        out,
      ),
    );
    return ids.map((id) => (id === abi.WF_NO_NODE ? undefined : id));
  }

  /**
   * Adds edges, or replaces those between the same nodes.
   * @param {readonly Types.GraphEdge[]} edges
   */
  setEdges(edges) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_graph_set_edges(this, native.putAll(abi.GraphEdge, edges, "edges"), edges.length),
    );
  }

  /**
   * Removes edges, of which only `from`, `to` and `twoWay` matter.
   * @param {readonly Types.GraphEdge[]} edges
   */
  removeEdges(edges) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_graph_remove_edges(this, native.putAll(abi.GraphEdge, edges, "edges"), edges.length),
    );
  }

  /** Every edge, each one way and with its cost. */
  getEdges() {
    const native = this._native;
    return /** @type {Required<Types.GraphEdge>[]} */ (
      native.list(abi.GraphEdge, (...list) => native.calls.wf_graph_get_edges(this, ...list))
    );
  }

  /**
   * The edges that leave one node.
   * @param {number} id
   */
  getNodeEdges(id) {
    const native = this._native;
    return /** @type {Required<Types.GraphEdge>[]} */ (
      native.list(abi.GraphEdge, (...list) => native.calls.wf_graph_get_node_edges(this, id, ...list))
    );
  }

  /** Precomputes the path between every pair of up to 4,096 nodes. An edit drops the table. */
  buildTable() {
    this._native.calls.wf_graph_build_table(this);
  }

  releaseTable() {
    this._native.calls.wf_graph_release_table(this);
  }
}
