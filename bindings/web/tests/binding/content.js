// What a map holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { at, box, query, wayfield } from "./fixtures.js";

const row = box(0, 0, 4);
const along = { start: at(0, 0), goal: at(3, 0) };
const corridor = () => wayfield.createMapFromRows("....");

test("heights, tags and thin walls are kept, and paths heed them", () => {
  const map = corridor();
  map.setHeights(row, [0, -300, 2, 3]);
  map.fillHeights(box(2, 0, 2), -7);
  assert.deepEqual(map.getHeights(row), Int16Array.of(0, -300, -7, -7));
  map.setProfile(1, { maxStepUp: 10 });
  assert.equal(query.findPath(map, { ...along, profile: 1 }).outcome, "unreachable");
  assert.throws(() => map.setHeights(row, [0, 0, 0, 40000]), /heights\[3\] must be/);

  map.setTags(row, Uint32Array.of(1, 2, 3, 2 ** 31));
  map.fillTags(box(0, 0), 8);
  const shape = { pose: { position: at(2, 0.5) }, kind: /** @type {const} */ ("circle"), radius: 0.4 };
  assert.deepEqual(map.shapeCells(shape), [at(1, 0), at(2, 0)]);
  map.paintTags(shape, 4, 2);
  assert.deepEqual([...map.getTags(row)], [8, 4, 5, 2 ** 31]);

  map.setEdge(at(0, 0), at(1, 0), "forward");
  assert.deepEqual([map.getEdge(at(1, 0), at(0, 0)), query.findPath(map, along).cost], ["backward", 3]);
  const sides = [1, 2].map((x) => ({ from: at(x, 0), to: at(x + 1, 0) }));
  map.setEdges([{ ...sides[1], kind: "wall" }]);
  assert.deepEqual(map.getEdges(sides), [
    { ...sides[0], kind: "open" },
    { ...sides[1], kind: "wall" },
  ]);
  assert.equal(query.findPath(map, along).outcome, "unreachable");
});

test("a map scrolls, and its floors are placed in the world", () => {
  const map = wayfield.createMapFromRows("2345\n6789");
  map.scroll(1, 0, 40);
  assert.deepEqual([...map.getTerrain(box(0, 0, 4, 2))], [3, 4, 5, 40, 7, 8, 9, 40]);
  const floor = map.addFloor(box(2, 0, 2, 2), { worldOrigin: at(100, 0) });
  assert.deepEqual([floor, map.cellToWorld(at(2, 0))], [1, at(100.5, 0.5)]);
  map.setLayout({ cellWidth: 10 }, floor);
  assert.deepEqual(map.cellsToWorld([at(1, 0), at(3, 1)]), [at(2.5, 0.5), at(15, 15)]);
  assert.deepEqual(map.worldToCells([at(15, 5), at(1, 11)], floor), [at(3, 0), at(2, 1)]);
});

test("links and obstacles are listed, read and replaced", () => {
  const map = corridor();
  const link = map.addLink({ from: along.start, to: along.goal });
  map.setLink(link, { ...map.getLink(link), cost: 2, userId: 9n });
  assert.deepEqual([map.getLinks(), map.getLink(link).userId, query.findPath(map, along).cost], [[link], 9n, 2]);
  map.setLinkEnabled(link, false);
  assert.equal(query.findPath(map, along).cost, 3);

  const points = [at(0, 0), at(1, 0), at(0, 1)];
  const obstacle = map.addObstacle({ kind: "polygon", points }, { userId: 4n });
  map.moveObstacles([obstacle], [{ position: at(2, 0) }]);
  const { shape, desc } = map.getObstacle(obstacle);
  assert.deepEqual([shape.points, shape.pose?.position, desc.userId], [points, at(2, 0), 4n]);
  map.setObstacle(obstacle, shape, { addedCost: 5 });
  assert.deepEqual([map.getObstacles(), [...map.cellCosts(row)]], [[obstacle], [1, 1, 6, 1]]);
  assert.throws(() => map.moveObstacles([obstacle], []), /the length of poses must be "?1/);
  map.setObstacle(obstacle, { size: at(1, 1) });
  map.setObstacle(obstacle, map.getObstacle(obstacle).shape);
  assert.deepEqual([...map.cellCosts(row)], [Infinity, 1, 1, 1]);
});

test("a task grid finds where a building fits", () => {
  const map = wayfield.createMap({ width: 12, height: 2 });
  const [grid, tiles, house] = [map.addTaskGrid({ tileSize: 2 }), box(0, 0, 6), { width: 2 }];
  assert.deepEqual([map.getTaskGrids(), map.getTaskGridInfo(grid).bounds], [[grid], tiles]);
  map.setTiles(grid, tiles, [0, 3, 0, 1, 0, 0]);
  map.markTiles(grid, box(1, 0), 4, 1);
  assert.deepEqual([...map.getTiles(grid, tiles)], [0, 6, 0, 1, 0, 0]);
  assert.deepEqual([map.canPlace(grid, house, at(0, 0)), map.canPlace(grid, {}, at(0, 0))], [false, true]);
  assert.deepEqual(map.canPlaceEach(grid, house, [at(3, 0), at(4, 0)]), [false, true]);
  assert.deepEqual(
    [map.nearestPlace(grid, house, at(0, 0)), map.nearestPlace(grid, house, at(0, 0), 3)],
    [at(4, 0), null],
  );
  map.removeTaskGrid(grid);
  assert.deepEqual(map.getTaskGrids(), []);
});

test("an edit group is seen when it is committed, and its changes are listed", () => {
  const map = wayfield.createMap({ width: 64, height: 16 });
  const [since, cell] = [map.getInfo().revision, at(40, 8)];
  const isOpen = () => map.isReachable(at(0, 0), cell);
  for (const keeps of [false, true]) {
    map.beginGroup();
    map.setCell(cell, 0);
    assert.ok(isOpen());
    if (keeps) map.commitGroup();
    else map.cancelGroup();
    assert.equal(isOpen(), !keeps);
  }
  assert.deepEqual(map.changesSince(since), { rects: [box(32, 0, 16, 16)], revision: map.getInfo().revision });
});

test("a map frees an index, and keeps to a memory budget", () => {
  const map = wayfield.createMap({ width: 64, height: 64, unprepared: true });
  map.prepare(0, "optimal");
  assert.ok(map.getMemoryInfo().optimalIndexes > 0);
  map.release(0, "optimal");
  assert.equal(map.getMemoryInfo().optimalIndexes, 0);
  map.setMemoryBudget(2 ** 30);
  assert.equal(map.getMemoryInfo().budget, 2 ** 30);
  assert.throws(() => map.setMemoryBudget(1), { code: "overBudget" });
});
