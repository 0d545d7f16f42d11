// What a map and a query answer besides one path.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NO_STEPS, WayfieldError } from "../../wayfield/index.js";
import { near } from "../setup.js";
import { at, box, forProfileThree, goal, query, scenery, start } from "./fixtures.js";

test("regions, moves and step counts end at a wall", () => {
  const [map, from] = [forProfileThree(".5#.."), at(0, 0)];
  assert.deepEqual(map.areReachable(from, [at(1, 0), at(3, 0)], 3), [true, false]);
  assert.deepEqual([map.cellRegion(at(4, 0), 3), ...map.cellRegions(box(0, 0, 5), 3)], [4, 1, 1, 0, 4, 4]);
  assert.deepEqual([map.floodFill(from, null, 3), map.floodFill(from, box(1, 0), 3)], [[from, at(1, 0)], [at(1, 0)]]);
  assert.deepEqual(
    [map.randomReachableCell(from, 7n, box(1, 0, 4), 3), map.randomReachableCell(from, 7n)],
    [at(1, 0), null],
  );
  assert.deepEqual([...map.stepCounts([from], 3)], [0, 1, NO_STEPS, NO_STEPS, NO_STEPS]);
  assert.deepEqual(map.neighbours(from, 3), [{ cell: at(1, 0), cost: 5 }]);
  assert.equal(
    map.checkCells(
      [0, 1, 2, 3].map((x) => at(x, 0)),
      3,
    ),
    2,
  );
  const nearest = [null, from].map((side) => map.nearestOpenCellToPoint(at(2.9, 0.5), side, 3));
  assert.deepEqual([...nearest, map.nearestOpenCellToPoint(from)], [at(3, 0), at(1, 0), null]);
});

test("a door is a choke point, and lines pass only through it", () => {
  const wall = ".......#.......\n".repeat(3);
  const map = forProfileThree(`${wall}...............\n${wall}`);
  assert.deepEqual(
    map.chokePoints(2, 3).map(({ centre, width }) => [centre, width]),
    [[at(7, 3), 1]],
  );
  assert.deepEqual([map.cellClearance(at(0, 0), 3), ...map.cellClearances(box(5, 0, 3), 3)], [7, 2, 1, 0]);
  const [from, to] = [0, 14].map((x) => [at(x, 0), at(x, 3)]);
  const [eyes, targets] = [map.cellsToWorld(from), map.cellsToWorld(to)];
  assert.deepEqual(
    [0, 1].map((pair) => map.seesCell(from[pair], to[pair], 3)),
    [false, true],
  );
  assert.deepEqual([...map.seesCells(from, to, 3), ...map.seesPoints(eyes, targets, 3)], [false, true, false, true]);
  const [blocked, clear] = map.castRays(eyes, targets, 3);
  assert.deepEqual([blocked, clear.hit, blocked.cell], [map.castRay(eyes[0], targets[0], 3), false, at(7, 0)]);
  near(blocked.distance, 6.5, 0.01);
  for (const misuse of [() => map.seesCells(from, []), () => map.seesPoints(from, []), () => map.castRays(from, [])])
    assert.throws(misuse, RangeError);
});

test("a batch has Dijkstra's costs, and an error for the request that is refused", () => {
  const { model, map } = scenery(13);
  const goals = [goal, at(60, 0), at(2, 38)];
  const answers = query.findPaths(
    map,
    goals.map((end) => ({ start, goal: end, mode: "optimal" })),
  );
  answers.forEach((answer, index) => {
    assert.equal(answer instanceof WayfieldError, index === 1);
    if (answer instanceof WayfieldError) assert.match(`${answer.code} ${answer.message}`, /^outOfBounds .*60/);
    else near(answer.cost, model.least(start, goals[index]));
  });
  query.select(2);
  assert.deepEqual(query.turningPositions(), map.cellsToWorld(query.turningPoints()));
  assert.deepEqual([query.cells().at(-1), query.findPaths(map, [])], [goals[2], []]);
});

test("a query estimates, remembers, and gives the way to a cell of its range", () => {
  const { model, map } = scenery(14);
  const [least, request] = [model.least(start, goal), { start, goal, algorithm: /** @type {const} */ ("dijkstra") }];
  const { cost } = query.estimatePath(map, { start, goal });
  assert.ok(cost > least - 1e-6 && cost < 1.3 * least);
  query.setCache(4);
  assert.deepEqual(
    [0, 1].map(() => query.findPath(map, request).expanded > 0),
    [true, false],
  );
  query.setCache(0);
  query.findPath(map, { ...request, recordVisited: true });
  assert.deepEqual(
    [...query.visitedCoordinates()],
    query.visitedCells().flatMap(({ x, y }) => [x, y]),
  );
  query.findRange(map, { start, budget: 1000 });
  near(query.rangePath(goal).cost, least);
  near(model.pathCost(query.cells()), least);
});
