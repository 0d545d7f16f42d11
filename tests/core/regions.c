// Reachability, regions, nearest and random cells, and changes, on plain maps.
#include "../c/check.h"

static int is(wf_cell cell, int32_t x, int32_t y) { return cell.x == x && cell.y == y; }

static void regions_follow_edits(void) {
    wf_map map = map_from_picture("..#../..#../..#.#", WF_DIAGONALS_STRICT);
    wf_cell left = {0, 0}, right = {4, 1}, wall = {2, 1};
    uint32_t answer, regions[15], answers[3];
    OK(wf_map_is_reachable(map, 0, &left, &right, &answer));
    CHECK(answer == 0);
    OK(wf_map_cell_regions(map, 0, &(wf_rect){0, 0, 5, 3}, regions, COUNT_OF(regions)));
    CHECK(memcmp(regions, (uint32_t[]){1, 1, 0, 4, 4, 1, 1, 0, 4, 4, 1, 1, 0, 4, 0}, sizeof regions) == 0);
    OK(wf_map_are_reachable(map, 0, &left, (wf_cell[]){{1, 2}, wall, right}, 3, answers));
    CHECK(answers[0] == 1 && answers[1] == 0 && answers[2] == 0);

    OK(wf_map_set_cell(map, &wall, 1));
    OK(wf_map_is_reachable(map, 0, &left, &right, &answer));
    CHECK(answer == 1);
    OK(wf_map_cell_region(map, 0, &right, &answer));
    CHECK(answer == 1);

    FAILS(wf_map_is_reachable(map, 0, &left, &(wf_cell){5, 0}, &answer), WF_ERROR_OUT_OF_BOUNDS, "the goal (5, 0)");
    FAILS(wf_map_is_reachable(map, 3, &left, &right, &answer), WF_ERROR_INVALID_ARGUMENT, "profile 3");
    FAILS(wf_map_is_reachable(map, 0, NULL, &right, &answer), WF_ERROR_NULL_POINTER, "from");
    FAILS(wf_map_are_reachable(map, 0, &left, (wf_cell[]){{4, 2}, {-1, 0}}, 2, answers), WF_ERROR_OUT_OF_BOUNDS, "(-1, 0)");
    CHECK(answers[0] == 1);
    FAILS(wf_map_cell_regions(map, 0, &(wf_rect){0, 0, 5, 3}, regions, 14), WF_ERROR_BUFFER_TOO_SMALL, "15");
    OK(wf_map_cell_regions(map, 0, &(wf_rect){0, 0, 0, 0}, NULL, 0));
    OK(wf_map_destroy(map));
    CHECK(wf_map_cell_region(map, 0, &left, &answer) < 0);
}

static void floods_and_draws(void) {
    wf_map map = map_from_picture("..#../..#../..#.#", WF_DIAGONALS_STRICT);
    wf_cell from = {4, 0}, cells[20], one;
    size_t count;
    uint32_t found;
    OK(wf_map_flood_fill(map, 0, &from, NULL, NULL, 0, &count));
    CHECK(count == 5);
    FAILS(wf_map_flood_fill(map, 0, &from, NULL, cells, 4, &count), WF_ERROR_BUFFER_TOO_SMALL, "5");
    OK(wf_map_flood_fill(map, 0, &from, &(wf_rect){-9, 1, 99, 99}, cells, COUNT_OF(cells), &count));
    CHECK(count == 3 && is(cells[0], 3, 1) && is(cells[1], 4, 1) && is(cells[2], 3, 2));
    FAILS(wf_map_flood_fill(map, 0, &from, &(wf_rect){0, 0, -1, 1}, NULL, 0, &count), WF_ERROR_INVALID_ARGUMENT, "negative");

    OK(wf_map_random_reachable_cells(map, 0, &from, NULL, 5, COUNT_OF(cells), cells, &found));
    CHECK(found == 1);
    for (size_t i = 0; i < COUNT_OF(cells); i++) CHECK(cells[i].x > 2 && !is(cells[i], 4, 2));
    OK(wf_map_random_reachable_cell(map, 0, &from, NULL, 5, &one, &found));
    CHECK(found == 1 && is(one, cells[0].x, cells[0].y));
    OK(wf_map_random_reachable_cell(map, 0, &from, &(wf_rect){0, 0, 3, 3}, 5, &one, &found));
    CHECK(found == 0 && is(one, cells[0].x, cells[0].y));
    FAILS(wf_map_random_reachable_cell(map, 0, &from, NULL, 5, NULL, &found), WF_ERROR_NULL_POINTER, "cell");
    OK(wf_map_destroy(map));
}

static void nearest_cells(void) {
    wf_map map = map_from_picture("...../.###./.#.#./.###./.....", WF_DIAGONALS_NEVER);
    wf_cell cell, middle = {2, 2};
    uint32_t found;
    OK(wf_map_nearest_open_cell(map, 0, 0, &middle, NULL, &cell, &found));
    CHECK(found == 1 && is(cell, 2, 2));
    OK(wf_map_nearest_open_cell(map, 0, 0, &middle, &(wf_cell){0, 1}, &cell, &found));
    CHECK(found == 1 && is(cell, 2, 0));
    OK(wf_map_nearest_open_cell(map, 0, 0, &(wf_cell){INT32_MIN, 3}, NULL, &cell, &found));
    CHECK(found == 1 && is(cell, 0, 3));
    OK(wf_map_nearest_open_cell_to_point(map, 0, 0, &(wf_point){1.5f, 1e20f}, NULL, &cell, &found));
    CHECK(found == 1 && is(cell, 1, 4));
    OK(wf_map_nearest_open_cell(map, 0, 0, &middle, &(wf_cell){1, 1}, &cell, &found));
    CHECK(found == 0);
    FAILS(wf_map_nearest_open_cell(map, 0, 1, &middle, NULL, &cell, &found), WF_ERROR_INVALID_ARGUMENT, "floor 1");
    FAILS(wf_map_nearest_open_cell_to_point(map, 0, 0, &(wf_point){NAN, 0}, NULL, &cell, &found), WF_ERROR_INVALID_ARGUMENT, "NaN");
    OK(wf_map_destroy(map));
}

static void costs_and_neighbours(void) {
    wf_map map = map_from_picture(".9/#.", WF_DIAGONALS_ONE_SIDE_FREE);
    float costs[4];
    wf_neighbour moves[8];
    size_t count;
    OK(wf_map_cell_costs(map, 0, &(wf_rect){0, 0, 2, 2}, costs, COUNT_OF(costs)));
    CHECK(costs[0] == 1 && costs[1] == 9 && isinf(costs[2]) && costs[3] == 1);
    OK(wf_map_neighbours(map, 0, &(wf_cell){0, 0}, moves, COUNT_OF(moves), &count));
    CHECK(count == 2 && is(moves[0].cell, 1, 0) && moves[0].cost == 9 && is(moves[1].cell, 1, 1));
    CHECK_NEAR(moves[1].cost, ROOT2);
    FAILS(wf_map_neighbours(map, 0, &(wf_cell){2, 0}, NULL, 0, &count), WF_ERROR_OUT_OF_BOUNDS, "(2, 0)");
    FAILS(wf_map_cell_costs(map, 0, &(wf_rect){0, 0, 2, 2}, costs, 3), WF_ERROR_BUFFER_TOO_SMALL, "costs");
    OK(wf_map_destroy(map));
}

static void changes(void) {
    wf_map map;
    OK(wf_map_create(&(wf_map_desc){.struct_size = sizeof(wf_map_desc), .width = 100, .height = 70}, &map));
    wf_rect rects[4];
    size_t count;
    uint64_t seen = 0;
    OK(wf_map_changes_since(map, seen, rects, COUNT_OF(rects), &count, &seen));
    CHECK(count == 1 && rects[0].width == 100 && rects[0].height == 70);
    OK(wf_map_fill_terrain(map, &(wf_rect){20, 20, 20, 20}, 0));
    OK(wf_map_set_cell(map, &(wf_cell){99, 69}, 0));
    FAILS(wf_map_changes_since(map, seen, rects, 1, &count, &seen), WF_ERROR_BUFFER_TOO_SMALL, "2");
    OK(wf_map_changes_since(map, seen, rects, COUNT_OF(rects), &count, &seen));
    CHECK(count == 2 && memcmp(rects, (wf_rect[]){{16, 16, 32, 32}, {96, 64, 4, 6}}, 2 * sizeof *rects) == 0);
    OK(wf_map_changes_since(map, seen, rects, COUNT_OF(rects), &count, &seen));
    CHECK(count == 0);
    FAILS(wf_map_changes_since(map, seen + 1, NULL, 0, &count, &seen), WF_ERROR_INVALID_ARGUMENT, "after");
    OK(wf_map_destroy(map));
}

int main(void) {
    regions_follow_edits();
    floods_and_draws();
    nearest_cells();
    costs_and_neighbours();
    changes();
    return 0;
}
