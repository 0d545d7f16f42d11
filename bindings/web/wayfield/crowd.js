import * as abi from "./abi.js";
import { uint64 } from "./codecs.js";
import { Owner } from "./owner.js";
/** @import { WayfieldMap } from "./map.js" */
/** @import { Native } from "./native.js" */
/** @import * as Types from "./types.js" */

/** Agents that are stepped together. Its lists share one order: the last agent takes the place of one that is removed. */
export class Crowd extends Owner {
  /**
   * @internal
   * @param {Native} native
   * @param {Types.CrowdDesc} desc
   */
  constructor(native, desc) {
    super(
      native,
      (out) => native.calls.wf_crowd_create(native.put(abi.CrowdDesc, desc, "desc"), out),
      native.calls.wf_crowd_destroy,
    );
  }

  /**
   * Adds idle agents, and gives their ids.
   * @param {WayfieldMap} map
   * @param {readonly Types.AgentDesc[]} descs
   */
  addAgents(map, descs) {
    const native = this._native;
    return native.results(uint64, descs.length, (out) =>
      native.calls.wf_crowd_add_agents(
        this,
        map,
        native.putAll(abi.AgentDesc, descs, "descs"),
        descs.length,
        abi.AgentDesc.size,
        out,
      ),
    );
  }

  /** @param {readonly bigint[]} agents */
  removeAgents(agents) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_crowd_remove_agents(this, native.putAll(uint64, agents, "agents"), agents.length),
    );
  }

  /**
   * Gives agents one order, which replaces their last.
   * @param {WayfieldMap} map
   * @param {readonly bigint[]} agents
   * @param {Types.Order} order
   */
  order(map, agents, order) {
    const native = this._native;
    native.scope(() =>
      native.calls.wf_crowd_order(
        this,
        map,
        native.putAll(uint64, agents, "agents"),
        agents.length,
        native.put(abi.Order, order, "order"),
      ),
    );
  }

  /**
   * Moves every agent on, and brings the fields that they follow up to date.
   * @param {WayfieldMap} map
   * @param {number} seconds
   */
  step(map, seconds) {
    this._native.calls.wf_crowd_step(this, map, seconds);
  }

  getAgents() {
    const native = this._native;
    return native.list(uint64, (...list) => native.calls.wf_crowd_get_agents(this, ...list));
  }

  /** @param {bigint} agent */
  getAgentInfo(agent) {
    const native = this._native;
    return native.result(abi.AgentInfo, (out) => native.calls.wf_crowd_get_agent_info(this, agent, out));
  }

  /**
   * Where each agent's centre is, as x and y in turn.
   * @param {Float32Array} [into]
   */
  getPositions(into) {
    const native = this._native;
    return native.listNumbers(Float32Array, 2, into, (...list) => native.calls.wf_crowd_get_positions(this, ...list));
  }

  /**
   * How each agent moves, in world units a second, as x and y in turn.
   * @param {Float32Array} [into]
   */
  getVelocities(into) {
    const native = this._native;
    return native.listNumbers(Float32Array, 2, into, (...list) => native.calls.wf_crowd_get_velocities(this, ...list));
  }

  /** @param {Uint32Array} [into] */
  getFloors(into) {
    const native = this._native;
    return native.listNumbers(Uint32Array, 1, into, (...list) => native.calls.wf_crowd_get_floors(this, ...list));
  }

  getStates() {
    const native = this._native;
    return native.list(abi.AgentState, (...list) => native.calls.wf_crowd_get_states(this, ...list));
  }
}
