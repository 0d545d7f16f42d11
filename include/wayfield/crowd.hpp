// Agents that are stepped together and read back as arrays.

#pragma once

#include <vector>
#include "field.hpp"
#include "path.hpp"

namespace wayfield {

/// An agent's settings and position as they are now, and what it is doing.
struct AgentInfo : AgentOptions {
    AgentState state = AgentState::idle;
    Point velocity{};
    float distance_left = 0;
    /// With AgentState::at_link, the link's far end.
    PathPoint link{};
    /// Its place in the crowd's lists.
    std::uint32_t index = 0;

    static AgentInfo from_raw(const wf_agent_info& c) {
        const bool waits = (c.flags & WF_AGENT_WAITS_AT_LINKS) != 0;
        return {{c.position, c.radius, c.max_speed, c.acceleration, c.profile, c.floor, waits},
                static_cast<AgentState>(c.state),
                c.velocity,
                c.distance_left,
                PathPoint::from_raw(c.link),
                c.index};
    }
};

/// What agents should do from now on. Make one by its kind's function.
struct Order {
    OrderKind kind = OrderKind::stop;
    Point target{};
    std::uint32_t floor = 0;
    wf_path path{};
    wf_field field{};
    Formation formation = Formation::none;
    /// In a formation, from centre to centre; zero means three times the largest radius.
    float spacing = 0;

    static Order stop() { return {}; }
    /// Head straight for a position, with no search.
    static Order seek(Point to) { return {OrderKind::seek, to}; }
    static Order go_to(Point to, std::uint32_t on_floor = 0) { return {OrderKind::go_to, to, on_floor}; }
    /// The crowd copies the path.
    static Order follow(const Path& route) { return {OrderKind::follow_path, {}, 0, route}; }
    /// If the field is destroyed, its agents become idle.
    static Order follow(const Field& flow) { return {OrderKind::follow_field, {}, 0, {}, flow}; }

    /// The same order for a squad that shares one route.
    [[nodiscard]] Order in_formation(Formation shape, float apart = 0) const {
        return {kind, target, floor, path, field, shape, apart};
    }

    wf_order raw() const {
        auto c = detail::blank<wf_order>();
        c.kind = detail::lower(kind);
        c.target = target;
        c.path = path;
        c.field = field;
        c.floor = floor;
        c.formation = detail::lower(formation);
        c.spacing = spacing;
        return c;
    }
};

/// Use it on one thread at a time.
class Crowd : public detail::Owner<wf_crowd> {
public:
    using Owner::Owner;

    static Result<Crowd> create(const CrowdOptions& options = {}) {
        return detail::create<Crowd>(wf_crowd_create, detail::address(options.raw()));
    }
    Result<> step(const Map& map, float seconds) {
        return detail::call(wf_crowd_step, handle(), map.handle(), seconds);
    }

    Result<Agent> add_agent(const Map& map, const AgentOptions& options) {
        return detail::get<Agent>(wf_crowd_add_agents, handle(), map.handle(), detail::address(options.raw()),
                                  std::size_t{1}, sizeof(wf_agent_desc));
    }
    Result<> add_agents(const Map& map, Input<AgentOptions> options, Span<Agent> out) {
        return detail::call_each({options.size(), out.size()}, wf_crowd_add_agents, handle(), map.handle(),
                                 descs(options), options.size(), sizeof(wf_agent_desc), out.data());
    }
    /// Replaces their settings and positions.
    Result<> set_agents(const Map& map, Input<Agent> which, Input<AgentOptions> options) {
        return detail::call_each({which.size(), options.size()}, wf_crowd_set_agents, handle(), map.handle(),
                                 which.data(), descs(options), which.size(), sizeof(wf_agent_desc));
    }
    Result<> remove_agents(Input<Agent> which) {
        return detail::call(wf_crowd_remove_agents, handle(), which.data(), which.size());
    }
    Result<AgentInfo> agent_info(Agent agent) const {
        return detail::convert<AgentInfo, wf_agent_info>(wf_crowd_get_agent_info, handle(), agent);
    }

    Result<> order(const Map& map, Input<Agent> which, const Order& command) {
        return detail::call(wf_crowd_order, handle(), map.handle(), which.data(), which.size(),
                            detail::address(command.raw()));
    }
    /// A seek or go_to order with a target for each agent.
    Result<> order_each(const Map& map, Input<Agent> which, Input<Point> targets,
                        const Order& command = Order::go_to({})) {
        return detail::call_each({which.size(), targets.size()}, wf_crowd_order_each, handle(), map.handle(),
                                 which.data(), targets.data(), which.size(), detail::address(command.raw()));
    }
    Result<> take_links(Input<Agent> which) {
        return detail::call(wf_crowd_take_links, handle(), which.data(), which.size());
    }

    /// These lists share one order.
    Result<Span<Agent>> agents(Output<Agent> out) const {
        return detail::list(out, wf_crowd_get_agents, handle());
    }
    Result<Span<Point>> positions(Output<Point> out) const {
        return detail::list(out, wf_crowd_get_positions, handle());
    }
    Result<Span<Point>> velocities(Output<Point> out) const {
        return detail::list(out, wf_crowd_get_velocities, handle());
    }
    Result<Span<std::uint32_t>> floors(Output<std::uint32_t> out) const {
        return detail::list(out, wf_crowd_get_floors, handle());
    }
    Result<Span<AgentState>> states(Output<AgentState> out) const {
        return detail::list(out, wf_crowd_get_states, handle());
    }

private:
    const wf_agent_desc* descs(Input<AgentOptions> options) {
        descs_.clear();
        for (const AgentOptions& agent : options) descs_.push_back(agent.raw());
        return descs_.data();
    }

    std::vector<wf_agent_desc> descs_;
};

}  // namespace wayfield
