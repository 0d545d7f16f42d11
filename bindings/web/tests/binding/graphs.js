// Waypoint graphs, visibility graphs and meshes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lengthOf } from "../model.js";
import { near } from "../setup.js";
import { at, box, forProfileThree, query, wayfield } from "./fixtures.js";

test("a graph is edited, searched and saved", () => {
  const graph = wayfield.createGraph();
  graph.setNodes([at(0, 0), at(3, 4), at(6, 0)].map((position, index) => ({ id: 10 + index, position, tags: index })));
  graph.setEdges([
    { from: 10, to: 11, twoWay: true },
    { from: 11, to: 12 },
    { from: 10, to: 12, cost: 20 },
  ]);
  assert.deepEqual(
    graph.getNodeEdges(10).map(({ cost }) => cost),
    [5, 20],
  );
  const request = { start: 10, goal: 12 };
  const { cost } = query.findGraphPath(graph, {
    ...request,
    algorithm: "astar",
    heuristic: "euclidean",
    recordVisited: true,
  });
  assert.deepEqual([cost, query.nodes(), query.visitedNodes().slice(0, 2)], [10, [10, 11, 12], [10, 11]]);
  assert.equal(query.findGraphPath(graph, { startPosition: at(-1, 0), goalPosition: at(8, 0) }).cost, 13);
  const path = wayfield.createPath();
  path.setFromQuery(query);
  near(path.getSummary().length, 13);
  assert.deepEqual(graph.nearestNodes([at(5, 0), at(3, 9)], { maxDistance: 2 }), [12, undefined]);

  graph.buildTable();
  assert.deepEqual([graph.getInfo().hasTable, query.findGraphPath(graph, request).cost], [true, 10]);
  graph.releaseTable();
  assert.equal(graph.getInfo().hasTable, false);
  const copy = wayfield.loadGraph(graph.save());
  assert.deepEqual([copy.getNodes(), copy.getEdges()], [[10, 11, 12].map((id) => graph.getNode(id)), graph.getEdges()]);
  assert.throws(() => wayfield.loadGraph(graph.save(), 1), { code: "overBudget" });
  graph.removeEdges([{ from: 11, to: 12 }]);
  assert.equal(query.findGraphPath(graph, request).cost, 20);
  graph.removeNodes([11]);
  assert.deepEqual([graph.getInfo().nodeCount, graph.getEdges().length], [2, 1]);
  graph.destroy();
});

test("meshes and visibility graphs go by a wall's corners, and a waypoint graph no shorter", () => {
  const map = forProfileThree(`${"....##....\n".repeat(4)}${"..........\n".repeat(2)}`);
  const corners = [at(1, 1), at(4, 4), at(6, 4), at(9, 1)];
  const [least, ends] = [lengthOf(corners), { startPosition: corners[0], goalPosition: corners[3] }];
  const bare = map.getMemoryInfo().total;
  map.prepareMesh(3);
  const meshed = map.getMemoryInfo().total;
  near(query.findMeshPath(map, { start: corners[0], goal: corners[3], profile: 3 }).cost, least, 1e-3);
  assert.deepEqual(query.positions(), corners);
  const [open, walled] = map.meshPolygonsAt([at(1, 1), at(5, 1)], 3);
  const sides = map.meshSides(box(0, 0, 10, 6), 3);
  assert.ok(walled === 0n && sides.some(({ polygon }) => polygon === open));
  near(
    sides.reduce((area, { from, to }) => area + (from.x * to.y - to.x * from.y) / 2, 0),
    60 - 8,
  );
  map.releaseMesh(3);
  assert.ok(bare < meshed && map.getMemoryInfo().total < meshed);

  const polygons = [
    [at(4, -9), at(6, -9), at(6, 4), at(4, 4)],
    [at(20, 0), at(21, 0), at(20, 1)],
  ];
  /** @param {number} radius */
  const costs = (radius) =>
    [
      wayfield.createVisibilityGraphFromMap(map, radius, 3),
      wayfield.createVisibilityGraphFromPolygons(polygons, radius),
    ].map((graph) => query.findGraphPath(graph, ends).cost);
  for (const cost of costs(0)) near(cost, least, 1e-2);
  for (const cost of costs(0.4)) assert.ok(cost > least + 0.4 && cost < least + 2);
  const { cost } = query.findGraphPath(wayfield.createGraphFromMap(map, at(0, 0), 2, 3), { ...ends, map, profile: 3 });
  assert.ok(cost >= least && cost < 2 * least);
});
