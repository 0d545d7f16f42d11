// Flow fields and influence layers.

#include "check.hpp"

TEST(a_field_leads_to_its_goal) {
    Map map = OK(Map::from_rows("...."));
    Field field = OK(Field::toward(map, {3, 0}));
    CHECK(field.info()->bounds == Rect{0, 0, 4, 1} && OK(field.bytes_in_use()) > 0);
    float costs[4], cost[1];
    Point directions[4], direction[1];
    OK(field.costs(costs));
    OK(field.costs_in({1, 0, 1, 1}, cost));
    OK(field.directions(directions));
    OK(field.directions_in({1, 0, 1, 1}, direction));
    CHECK(holds(costs, {3, 2, 1, 0}) && cost[0] == 2 && directions[3] == Point{0, 0} &&
          direction[0] == Point{1, 0});
    Cell next[2];
    FlowSample samples[2];
    OK(field.next_cells({{0, 0}, {3, 0}}, next));
    OK(field.samples({{0.5f, 0.5f}, {3.5f, 0.5f}}, samples));
    CHECK(holds(next, {{1, 0}, {3, 0}}) && OK(field.next({1, 0})) == Cell{2, 0});
    CHECK(samples[0].advice == Advice::move && samples[1].advice == Advice::arrived &&
          field.sample({1.5f, 0.5f})->cost == 2);

    OK(map.set_cell({2, 0}, 5));
    CHECK(OK(field.is_stale(map)));
    OK(field.update(map));
    CHECK(!OK(field.is_stale(map)) && OK(field.cost({0, 0})) == 7);
    Influence danger = OK(Influence::create(map));
    OK(danger.fill(1));
    OK(field.set_influence(map, danger, 2));
    CHECK(OK(field.cost({0, 0})) == 13);
    OK(field.set_influence(map, {}));
    CHECK(OK(field.cost({0, 0})) == 7);
}

TEST(each_option_of_a_field_counts) {
    const Map map = OK(Map::from_rows("......"));
    const Cell goals[] = {{0, 0}};
    const Goal areas[] = {Goal::at({4, 0})};
    const float one[] = {1}, half[] = {0.5f}, two[] = {1, 2};
    float costs[5];
    OK(Field::create(map, {goals, areas, one, half, 0, {0, 0, 5, 1}, 2.25})->costs(costs));
    CHECK(holds(costs, {1, 2, infinity, 1.5f, 0.5f}));
    FAILS(invalid_argument, Field::create(map, {goals, {}, two}));
    FAILS(invalid_argument, Job::begin_field(map, {goals, areas, {}, two}));

    FieldOptions options{goals};
    options.lazy = true;
    CHECK(Field::create(map, options)->info()->complete == 0);
    options.lazy = false;
    options.flee = true;
    options.safe_distance = 3;
    options.daring = 2;
    const Field away = OK(Field::create(map, options));
    CHECK(OK(away.next({1, 0})) == Cell{2, 0} && away.sample({4.5f, 0.5f})->advice == Advice::arrived);
}

TEST(a_cache_keeps_fields_within_its_budget) {
    const Map map = horseshoe();
    FieldCache cache = OK(FieldCache::create(1 << 20));
    FlowSample sample[1];
    Cell next[1];
    OK(cache.samples(map, {Goal::at({4, 0})}, {{0.5f, 0.5f}}, sample));
    OK(cache.next_cells(map, {Goal::at({4, 0})}, {{0, 0}}, next));
    CHECK(sample[0].cost == 8 && next[0] == Cell{0, 1} && cache.info()->hits == 1 &&
          cache.info()->misses == 1);
    OK(cache.set_budget(0));
    CHECK(cache.info()->field_count == 0);
}

TEST(layers_are_stamped_combined_and_read) {
    const Map map = OK(Map::from_rows("...#."));
    Influence layer = OK(Influence::create(map)), other = OK(Influence::create(map));
    float values[5];
    const auto values_are = [&](std::initializer_list<float> expected) {
        OK(layer.values(values));
        return holds(values, expected);
    };
    OK(layer.stamp(map, {{{0, 0}, 8, 8}}));
    CHECK(values_are({8, 7, 6, 0, 0}));
    Point gradient[1];
    OK(layer.gradients(map, {{1, 0}}, gradient));
    CHECK(gradient[0] == Point{-1, 0});
    Query query = OK(Query::create());
    OK(query.find_range(map, {{0, 0}, 5}));
    const BestCell best = OK(layer.best_cell(query, Prefer::lowest));
    CHECK(best.cell == Cell{2, 0} && best.value == 6 &&
          layer.best_cell(query, Prefer::lowest, 2)->cell == Cell{0, 0});

    OK(layer.stamp(map, {{{0, 0}, 7, 8}}, Falloff::constant, Blend::max, ignore_walls));
    CHECK(values_are({8, 7, 7, 7, 7}));
    OK(other.set_values({1, 2}, Rect{3, 0, 2, 1}));
    OK(layer.combine(Blend::replace, {layer, other}, {1, -2}, 1));
    OK(layer.scale(2));
    OK(layer.clamp(9, 17));
    CHECK(values_are({17, 16, 16, 12, 9}));
    OK(layer.set_obstacle_distance(map));
    CHECK(values_are({1, 1, 1, 0, 1}));
    OK(layer.fill(7, Rect{0, 0, 1, 1}));
    OK(layer.blur(map, 1));
    OK(layer.values(values));
    CHECK(values[1] > 1 && values[4] == 1 && about(values[0] + values[1] + values[2], 9));
}
