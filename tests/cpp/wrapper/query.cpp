// Searches of maps, meshes and graphs.

#include "check.hpp"

TEST(a_path_is_read_in_each_form) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    CHECK(query.estimate_path(map, {{0, 0}, {4, 0}})->cost >= 8);
    const PathInfo info = OK(query.find_path(map, {{0, 0}, {4, 0}, Mode::optimal}));
    CHECK(info.found() && info.cost == 8 && info.cell_count == 9 && info.end == Cell{4, 0} &&
          info.expanded > 0);
    std::vector<Cell> cells;
    std::vector<Point> points;
    CHECK(holds(OK(query.turning_points(cells)), {{0, 0}, {0, 2}, {4, 2}, {4, 0}}));
    CHECK(OK(query.positions(points))[1] == Point{0.5f, 1.5f} &&
          OK(query.turning_positions(points))[1] == Point{0.5f, 2.5f});

    OK(query.set_cache(4));
    OK(query.find_path(map, {{0, 0}, {4, 0}, Mode::optimal}));
    CHECK(query.find_path(map, {{0, 0}, {4, 0}, Mode::optimal})->expanded == 0);
    CHECK(about(query.find_mesh_path(map, {{0.5f, 0.5f}, {4.5f, 0.5f}})->cost, 3 + 2 * std::sqrt(2.5)));
}

TEST(a_goal_set_is_edited_and_gives_its_nearest) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    GoalSet goals = OK(GoalSet::create());
    OK(goals.insert({7, 8, 9}, {Goal::at({4, 0}), Goal::at({0, 2}), Goal::at({0, 1})}));
    OK(goals.remove({9}));
    std::vector<std::uint32_t> ids;
    CHECK(holds(OK(goals.ids(ids)), {7, 8}));
    PathRequest request;
    request.goal_set = goals;
    PathInfo infos[3];
    const auto found = OK(query.find_nearest_goals(map, request, infos));
    CHECK(found.size() == 2 && found[0].goal_index == 8 && found[1].goal_index == 7 && found[1].cost == 8);
}

TEST(the_rules_of_a_move_count) {
    Map map = open_ground();
    Query query = OK(Query::create());
    Profile king;
    king.diagonal_cost = DiagonalCost::one;
    OK(map.set_profile(0, king));
    const Cell line[] = {{0, 1}, {1, 0}}, middle[] = {{1, 1}};
    PathRequest across{{0, 0}, {2, 2}};
    across.avoid = line;
    CHECK(query.find_path(map, across)->cost == 2);
    across.block_corners = true;
    CHECK(query.find_path(map, across)->outcome == Outcome::unreachable);
    RangeRequest range{{0, 0}, 9};
    range.avoid = line, range.zones = middle;
    CHECK(query.find_range(map, range)->cell_count == 2);
    range.pass_only = middle;
    CHECK(query.find_range(map, range)->cell_count == 1);
}

TEST(each_option_of_a_request_counts) {
    Map map = horseshoe();
    Query query = OK(Query::create());
    const auto with = [&](auto change) {
        PathRequest request{{0, 0}, {4, 0}};
        change(request);
        return OK(query.find_path(map, request));
    };
    const Cell unit[] = {{2, 2}};
    const Rect wall[] = {{2, 2, 1, 1}};
    CHECK(with([](PathRequest& r) { r.ceiling = 0; }).outcome == Outcome::over_ceiling);
    CHECK(with([&](PathRequest& r) { r.avoid = unit; }).outcome == Outcome::unreachable);
    const PathInfo partial = with([&](PathRequest& r) { r.trial_walls = wall, r.partial = true; });
    CHECK(partial.has_path() && !partial.found());
    CHECK(with([](PathRequest& r) { r.start = {1, 0}; }).outcome == Outcome::start_blocked);
    CHECK(with([](PathRequest& r) { r.start = {1, 0}, r.escape = true; }).found());

    OK(map.set_profile(1, {2}));
    CHECK(with([](PathRequest& r) { r.profile = 1; }).outcome == Outcome::start_blocked);

    OK(map.fill_tags({3, 2, 1, 1}, 4));
    std::vector<Goal> goals;
    const auto to_goals = [&](PathRequest& r) { r.goals = goals; };
    CHECK(with(to_goals).outcome == Outcome::goal_blocked);
    goals = {Goal::at({4, 0}), Goal::tagged(4)};
    CHECK(with(to_goals).goal_index == 1 && with(to_goals).cost == 5);
    goals = {Goal::beside({2, 1, 1, 1})};
    CHECK(with(to_goals).end == Cell{2, 2});

    Influence danger = OK(Influence::create(map));
    OK(danger.fill(1));
    CHECK(with([&](PathRequest& r) { r.influence = danger; }).cost == 16);
    CHECK(with([&](PathRequest& r) { r.influence = danger, r.influence_scale = 2; }).cost == 24);
    CHECK(with([&](PathRequest& r) { r.influence = danger, r.influence_scale = 0; }).cost == 8);
}

TEST(a_search_can_be_chosen_and_watched) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    PathRequest request{{0, 0}, {4, 0}};
    request.search = {Algorithm::weighted_astar, Heuristic::manhattan, 2, 0, true};
    std::vector<Cell> visited;
    CHECK(query.find_path(map, request)->cost == 8 && OK(query.visited_cells(visited))[1] == Cell{0, 1});
    request.search.work_limit = 2;
    CHECK(query.find_path(map, request)->outcome == Outcome::over_limit);
}

TEST(a_batch_goes_on_past_a_bad_request) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    const std::vector<PathRequest> requests = {{{0, 0}, {4, 0}}, {{0, 0}, {77, 0}}, {{0, 0}, {0, 1}}};
    PathInfo infos[3];
    StatusCode codes[3];
    OK(query.find_paths(map, requests, infos, codes));
    CHECK(holds(codes, {StatusCode::ok, StatusCode::out_of_bounds, StatusCode::ok}) && infos[0].cost == 8 &&
          infos[2].cost == 1);
    std::vector<Cell> cells;
    OK(query.select(2));
    CHECK(holds(OK(query.cells(cells)), {{0, 0}, {0, 1}}));
    FAILS(invalid_argument, query.find_paths(map, requests, infos, Span(codes, 2)));
}

TEST(a_range_holds_its_paths) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    const Cell unit[] = {{0, 1}};
    const RangeInfo info = OK(query.find_range(map, {{0, 2}, 2, 0, unit}));
    std::vector<RangeCell> cells;
    CHECK(info.outcome == Outcome::found && info.cell_count == 3 && OK(query.range(cells))[2].cost == 2);
    CHECK(query.range_path({2, 2})->cell_count == 3);
}

TEST(a_graph_is_edited_and_searched) {
    Graph graph = OK(Graph::create());
    OK(graph.set_nodes({{0, {0, 0}}, {1, {3, 4}}, {2, {6, 0}, 8}, {3, std::nullopt}}));
    OK(graph.set_edges({GraphEdge(0, 1).two_way(), {1, 2}, GraphEdge(0, 2).with_cost(20).as_link(42)}));
    CHECK(graph.info()->edge_count == 4 && graph.node(2)->tags == 8 && graph.node(0)->has_position() &&
          !graph.node(3)->has_position());
    std::vector<GraphEdge> edges;
    CHECK(OK(graph.node_edges(0, edges)).size() == 2 && edges[0].cost == 5 && edges[1].is_link() &&
          edges[1].link_user_id == 42);
    std::uint32_t nearest[2];
    OK(graph.nearest_nodes({{5, 0}, {0, 0}}, nearest, {8, 2}));
    CHECK(holds(nearest, {2, no_node}));

    Query query = OK(Query::create());
    std::vector<std::uint32_t> ids;
    GraphRequest watched{0, 2};
    watched.search.algorithm = Algorithm::dijkstra;
    watched.search.record_visited = true;
    CHECK(query.find_graph_path(graph, watched)->cost == 10 && holds(OK(query.nodes(ids)), {0, 1, 2}));
    CHECK(OK(query.visited_nodes(ids))[1] == 1);
    const auto with = [&](auto change) {
        GraphRequest request;
        change(request);
        return OK(query.find_graph_path(graph, request));
    };
    const std::uint32_t middle[] = {1};
    CHECK(with([&](GraphRequest& r) { r.goal_tags = 8, r.avoid = middle; }).cost == 20);
    CHECK(with([&](GraphRequest& r) { r.goals = middle, r.ceiling = 4; }).outcome == Outcome::over_ceiling);
    CHECK(with([](GraphRequest& r) {
              r.start_position = Point{-1, 0}, r.goal_position = Point{8, 0};
          }).cost == 13);

    OK(graph.build_table());
    CHECK(graph.info()->has_table == 1);
    OK(graph.release_table());
    CHECK(graph.info()->has_table == 0);
    OK(graph.remove_edges({GraphEdge(0, 1).two_way()}));
    OK(graph.remove_nodes({3}));
    std::vector<std::uint8_t> bytes;
    std::vector<GraphNode> nodes;
    const Graph loaded = OK(Graph::load(OK(graph.save(bytes))));
    CHECK(OK(loaded.nodes(nodes)).size() == 3 && OK(loaded.edges(edges)).size() == 2);
}

TEST(graphs_are_made_from_maps_and_polygons) {
    const Map map = horseshoe();
    Query query = OK(Query::create());
    GraphRequest request;
    request.start_position = Point{0.5f, 0.5f};
    request.goal_position = Point{4.5f, 0.5f};
    const auto cost_on = [&](Result<Graph> graph) {
        return OK(query.find_graph_path(OK(std::move(graph)), request)).cost;
    };
    const double taut = 3 + 2 * std::sqrt(2.5);
    CHECK(about(cost_on(Graph::visibility_from_map(map)), taut));
    CHECK(about(cost_on(Graph::visibility_from_polygons({{1, -9}, {4, -9}, {4, 2}, {1, 2}}, {4})), taut));
    request.map = map;
    const double by_waypoints = cost_on(Graph::from_map(map, {0, 0}, 2));
    CHECK(by_waypoints > taut && by_waypoints < 12);
}
