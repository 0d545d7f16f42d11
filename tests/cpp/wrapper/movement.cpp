// Paths, followers and crowds.

#include "check.hpp"

TEST(paths_and_followers_heed_an_influence) {
    const Map map = OK(Map::create({5, 3}));
    Influence danger = OK(Influence::create(map));
    OK(danger.fill(10, Rect{2, 0, 1, 2}));
    Query query = OK(Query::create());
    Path path = OK(Path::create());
    SmoothRequest request{{0.5f, 0.5f}, {4.5f, 0.5f}};
    request.influence = danger;
    OK(path.find_smooth(query, map, request));
    CHECK(path.summary()->length > 5 && path.summary()->cost < 6);

    Follower follower = OK(Follower::create());
    OK(follower.set_path(path));
    CHECK(follower.replan(query, map, request.start)->cost > 5);
    OK(follower.set_influence(danger, 0));
    CHECK(follower.replan(query, map, request.start)->cost == 4);

    OK(path.set_positions({request.start, request.goal}));
    OK(path.set_influence(danger, 2));
    CHECK(path.check_against(map)->cost == 24);
}

TEST(coarse_routes_and_replans_take_a_filter) {
    const Map map = OK(Map::create({5, 1}));
    Query query = OK(Query::create());
    Path path = OK(Path::create());
    Follower follower = OK(Follower::create());
    SmoothRequest request{{0.5f, 0.5f}, {4.5f, 0.5f}};
    CHECK(path.find_coarse(query, map, request)->cost == 4);
    CHECK(follower.replan(query, map, request)->found() && follower.info()->distance_left == 4);
    const Cell unit[] = {{3, 0}};
    request.avoid = unit;
    CHECK(path.find_coarse(query, map, request)->outcome == Outcome::unreachable);
    request.partial = true;
    CHECK(follower.replan(query, map, request)->end == Cell{2, 0} && follower.info()->distance_left == 2);
}

TEST(a_path_is_smoothed_curved_and_checked) {
    Map map = open_ground();
    Query query = OK(Query::create());
    Path path = OK(Path::create());
    std::vector<Point> points;
    const Point start{0.25f, 0.25f}, goal{6.5f, 2.75f};
    CHECK(path.find_smooth(query, map, {start, goal})->found() &&
          holds(OK(path.positions(points)), {start, goal}));
    OK(path.set_from_query(query, map, {}, goal));
    OK(path.smooth(map, 0.25f));
    CHECK(holds(OK(path.positions(points)), {{0.5f, 0.5f}, goal}) && path.summary()->radius == 0.25f);

    const Point bend[] = {{1.5f, 1.5f}, {5.5f, 1.5f}, {5.5f, 5.5f}};
    OK(path.set_positions(bend));
    OK(path.curve_freely({Spline::uniform, 3}));
    CHECK(path.summary()->point_count == 7);
    OK(path.set_positions(bend));
    OK(path.curve(map, 0.25f, {Spline::centripetal, 4}));
    CHECK(path.summary()->point_count == 9);

    OK(path.set_positions(bend));
    CHECK(about(path.check_against(map)->cost, 8));
    OK(map.set_cell({5, 3}, 0));
    CHECK(path.check_against(map)->good_count == 2);
    SmoothRequest into_wall{start, {5.5f, 3.5f}};
    CHECK(!path.find_smooth(query, map, into_wall)->has_path());
    into_wall.partial = true;
    CHECK(path.find_smooth(query, map, into_wall)->outcome == Outcome::partial);
}

TEST(a_follower_walks_and_takes_a_link) {
    Path path = OK(Path::create());
    OK(path.set_points({{{0, 0}}, {{4, 0}}, {{9, 9}, 1, Via::link, 42}}));
    std::vector<PathPoint> points;
    CHECK(OK(path.points(points))[2].via == Via::link);
    Follower follower = OK(Follower::create());
    OK(follower.set_path(path));
    CHECK(OK(follower.waypoints(points)).size() == 2 && OK(follower.look_ahead(3)) == Point{3, 0});
    Point moved[1];
    OK(Follower::move_each({follower}, {1}, moved));
    CHECK(moved[0] == Point{1, 0} && follower.info()->distance_left == 3);
    const FollowerInfo state = OK(follower.move(9));
    CHECK(state.at_link && !state.arrived && state.position == Point{4, 0} &&
          state.waypoint.link_user_id == 42);
    CHECK(state.waypoint_index == 2 && state.waypoint_count == 1);
    OK(follower.advance());
    CHECK(follower.info()->arrived && follower.info()->floor == 1);
}

TEST(a_follower_recovers_from_an_edit) {
    Map map = open_ground();
    Query query = OK(Query::create());
    Path path = OK(Path::create());
    Follower follower = OK(Follower::create());
    const Point start{0.5f, 0.5f}, goal{7.5f, 0.5f};
    CHECK(OK(path.find_coarse(map, {start, goal})));
    OK(follower.set_path(path));
    CHECK(OK(follower.refine(query, map, 20)) &&
          OK(follower.reacquire(query, map, {1.5f, 0.75f})) == Course::direct);
    CHECK(!follower.check_against(map)->broken);
    OK(map.fill_terrain({4, 0, 1, 6}, 0));
    CHECK(follower.check_against(map)->broken &&
          follower.replan(query, map, start, 0, Mode::optimal)->found());
    CHECK(follower.move(99)->position == goal);
}

static void step_for_a_while(Crowd& crowd, const Map& map) {
    for (int frame = 0; frame < 40; ++frame) OK(crowd.step(map, 0.1f));
}

TEST(a_crowd_obeys_each_order) {
    const Map map = open_ground();
    Crowd crowd = OK(Crowd::create({Mode::optimal, 4}));
    const Agent agent = OK(crowd.add_agent(map, {{0.5f, 0.5f}, 0.25f, 4}));
    const auto ends_in = [&](const Order& order, Cell cell) {
        OK(crowd.order(map, {agent}, order));
        step_for_a_while(crowd, map);
        return OK(map.world_to_cell(crowd.agent_info(agent)->position)) == cell;
    };
    Path path = OK(Path::create());
    OK(path.set_positions({{2.5f, 6.5f}, {6.5f, 6.5f}}));
    const Field field = OK(Field::toward(map, {1, 1}));
    CHECK(ends_in(Order::seek({3.5f, 0.5f}), {3, 0}) && ends_in(Order::go_to({2.5f, 6.5f}), {2, 6}));
    CHECK(ends_in(Order::follow(path), {6, 6}) && ends_in(Order::follow(field), {1, 1}));
    CHECK(ends_in(Order::stop(), {1, 1}) && crowd.agent_info(agent)->state == AgentState::idle);

    const Agent second = OK(crowd.add_agent(map, {{1.5f, 2.5f}, 0.25f, 4}));
    OK(crowd.order(map, {agent, second}, Order::go_to({5.5f, 4}).in_formation(Formation::line, 2)));
    step_for_a_while(crowd, map);
    Point at[2];
    OK(crowd.positions(at));
    CHECK(std::fabs(std::hypot(at[0].x - at[1].x, at[0].y - at[1].y) - 2) < 0.4f);
}

TEST(a_crowd_is_read_as_arrays) {
    Map map = OK(Map::from_rows("..#..\n#####\n....."));
    OK(map.add_link({{1, 0}, {3, 0}, 1, false, true, 0, 42}));
    Crowd crowd = OK(Crowd::create());
    Agent agents[2];
    OK(crowd.add_agents(map, {{{0.5f, 0.5f}, 0.25f, 4, 0, 0, 0, true}, {{0.5f, 2.5f}}}, agents));
    AgentInfo slow = OK(crowd.agent_info(agents[1]));
    slow.max_speed = 0.5f;
    slow.acceleration = 8;
    OK(crowd.set_agents(map, {agents[1]}, {slow}));
    OK(crowd.order_each(map, agents, {{4.5f, 0.5f}, {4.5f, 2.5f}}));
    step_for_a_while(crowd, map);

    std::vector<AgentState> states;
    std::vector<Point> velocities;
    std::vector<std::uint32_t> floors;
    CHECK(holds(OK(crowd.states(states)), {AgentState::at_link, AgentState::moving}));
    CHECK(about(OK(crowd.velocities(velocities))[1].x, 0.5) && holds(OK(crowd.floors(floors)), {0, 0}));
    const AgentInfo waiting = OK(crowd.agent_info(agents[0]));
    CHECK(waiting.waits_at_links && waiting.link.link_user_id == 42 && waiting.radius == 0.25f);
    OK(crowd.take_links(agents));
    CHECK(crowd.agent_info(agents[0])->position.x > 3 && crowd.agent_info(agents[1])->acceleration == 8);

    std::vector<Agent> left;
    OK(crowd.remove_agents({agents[0]}));
    CHECK(holds(OK(crowd.agents(left)), {agents[1]}));
    FAILS(invalid_handle, crowd.agent_info(agents[0]));
}

TEST(agents_change_only_the_named_settings) {
    const Map map = open_ground();
    Crowd crowd = OK(Crowd::create());
    AgentOptions options{{0.5f, 0.5f}, 0.25f, 4};
    options.layers = 0x80000001;
    options.ignored_layers = 2;
    options.priority = -3;
    options.turn_rate = 9;
    options.heading = {0, 2};
    options.user_id = 7;
    const Agent agent = OK(crowd.add_agent(map, options));
    AgentOptions changed;
    changed.team = 5;
    changed.holds = changed.paused = changed.moved_by_game = true;
    OK(crowd.change_agents(map, {agent}, changed, AgentSettings::team | AgentSettings::moved_by_game));
    const AgentInfo info = OK(crowd.agent_info(agent));
    CHECK(info.team == 5 && info.moved_by_game && !info.holds && !info.paused && info.max_speed == 4);
    CHECK(info.layers == 0x80000001 && info.ignored_layers == 2 && info.priority == -3);
    CHECK(info.turn_rate == 9 && info.heading == Point{0, 1} && info.user_id == 7);

    OK(crowd.order(map, {agent}, Order::seek({0.5f, 6.5f})));
    OK(crowd.step(map, 0.1f));
    CHECK(crowd.agent_info(agent)->position == options.position && crowd.agent_info(agent)->velocity.y > 0);
    OK(crowd.place_agents({agent}, {{0.5f, 1}}, 0.1f));
    CHECK(crowd.agent_info(agent)->position == Point{0.5f, 1});
    FAILS(invalid_argument, crowd.place_agents({agent}, {}));
}

TEST(agents_reach_goals_chase_and_are_found) {
    const Map map = open_ground();
    Crowd crowd = OK(Crowd::create());
    Agent agents[2], nearest[2];
    OK(crowd.add_agents(map, {{{3.5f, 0.5f}, 0.25f, 4}, {{0.5f, 0.5f}, 0.25f, 4}}, agents));
    OK(crowd.order(map, {agents[0]}, Order::go_to_goal(Goal::at({6, 0})).then_facing({0, 1})));
    std::vector<AgentEvent> events;
    for (int frame = 0; frame < 40 && events.empty(); ++frame) {
        OK(crowd.step(map, 0.1f));
        OK(crowd.events(events));
    }
    CHECK(events.size() == 1 && events[0].agent == agents[0] && events[0].state == AgentState::arrived);
    OK(crowd.order(map, {agents[1]}, Order::chase(agents[0]).stopping_short(2)));
    step_for_a_while(crowd, map);
    Point at[2], headings[2];
    OK(crowd.positions(at));
    CHECK(at[0].x > 6 && std::fabs(at[0].x - at[1].x - 2.5f) < 0.5f &&
          about(OK(crowd.headings(headings))[0].y, 1));

    std::vector<Agent> found;
    std::uint32_t totals[2];
    CHECK(holds(OK(crowd.find_agents({1}, at[1], found)), {agents[1]}));
    CHECK(OK(crowd.find_agents({3}, {at[0], {0, 7}}, totals, found)).size() == 2 && holds(totals, {2, 0}));
    FAILS(invalid_argument, crowd.find_agents({3}, {at[0]}, totals, found));
    OK(crowd.nearest_agents({1}, {at[0], {0, 7}}, nearest));
    CHECK(holds(nearest, {agents[0], Agent{}}));
    OK(crowd.nearest_to_agents({9}, agents, nearest));
    CHECK(holds(nearest, {agents[1], agents[0]}));
}

TEST(a_crowd_is_saved_and_copied_with_what_it_knows) {
    const Map map = open_ground();
    Map known = open_ground();
    OK(known.fill_terrain({3, 0, 1, 6}, 0));
    const Field field = OK(Field::toward(map, {0, 7}));
    Crowd crowd = OK(Crowd::create()), copy = OK(Crowd::create());
    Agent agents[2];
    OK(crowd.add_agents(map, {{{0.5f, 0.5f}, 0.25f, 4}, {{7.5f, 7.5f}, 0.25f, 4}}, agents));
    OK(crowd.set_knowledge(map, {agents[0]}, {known}));
    OK(crowd.order(map, {agents[0]}, Order::go_to({6.5f, 0.5f})));
    OK(crowd.order(map, {agents[1]}, Order::follow(field)));
    OK(crowd.step(map, 0.1f));
    std::vector<PathPoint> way;
    OK(crowd.agent_path(agents[0], way));
    CHECK(std::any_of(way.begin(), way.end(), [](PathPoint point) { return point.position.y > 6; }));

    const wf_field fields[] = {field};
    const wf_map maps[] = {known};
    std::vector<std::uint8_t> bytes;
    FAILS(invalid_argument, crowd.save(bytes));
    OK(crowd.save(bytes, {fields, maps}));
    Crowd loaded = OK(Crowd::load(bytes, {fields, maps}));
    OK(copy.copy_from(crowd));
    const std::uint64_t before = OK(crowd.content_hash());
    for (Crowd* each : {&crowd, &loaded, &copy}) step_for_a_while(*each, map);
    const std::uint64_t after = OK(crowd.content_hash());
    CHECK(after != before && OK(loaded.content_hash()) == after && OK(copy.content_hash()) == after);
}
