// Flow fields, their cache, and influence.
import assert from "node:assert/strict";
import { test } from "node:test";
import { IGNORE_WALLS } from "../../wayfield/index.js";
import { near } from "../setup.js";
import { at, box, forProfileThree, goal, query, scenery, start, wayfield } from "./fixtures.js";

test("a field and a cache lead along a cheapest route", () => {
  const { model, map } = scenery(15);
  const [field, cache] = [wayfield.createField(map, { goals: [goal] }), wayfield.createFieldCache(1e6)];
  const cells = [start];
  while (cells.length < 200 && field.cost(cells[cells.length - 1]) > 0) cells.push(field.next(cells[cells.length - 1]));
  near(model.pathCost(cells), model.least(start, goal));
  const [key, positions, next] = [
    { goal: { target: box(goal.x, goal.y) } },
    map.cellsToWorld(cells),
    [...cells.slice(1), goal],
  ];
  assert.deepEqual([field.nextCells(cells), cache.nextCells(map, key, cells)], [next, next]);
  const samples = positions.map((position) => field.sample(position));
  assert.deepEqual([field.samples(positions), cache.samples(map, key, positions)], [samples, samples]);
  assert.deepEqual(field.costsIn(box(3, 2, 5)), field.costs().slice(123, 128));
  assert.deepEqual(field.directionsIn(box(3, 2, 5)), field.directions().slice(246, 256));
  const { fieldCount, hits, misses, budget } = cache.getInfo();
  assert.deepEqual([fieldCount, hits, misses, budget, field.bytesInUse() > 2400], [1, 1, 1, 1e6, true]);
  cache.setBudget(0);
  assert.equal(cache.getInfo().fieldCount, 0);
  for (const each of [field, cache]) each.destroy();
});

test("a field takes and drops influence, and knows when it is stale", () => {
  const map = wayfield.createMapFromRows("....");
  const [field, layer] = [wayfield.createField(map, { goals: [at(3, 0)] }), wayfield.createInfluence(map)];
  layer.fill(2, box(1, 0));
  map.setCell(at(2, 0), 4);
  assert.ok(field.isStale(map));
  field.setInfluence(map, layer, 5);
  assert.deepEqual([field.isStale(map), field.cost(at(0, 0))], [false, 16]);
  field.setInfluence(map, null);
  assert.equal(field.cost(at(0, 0)), 6);
  layer.destroy();
});

test("layers are set, combined, blurred and read for the best cell", () => {
  const map = forProfileThree("...#.");
  const [layer, other] = [wayfield.createInfluence(map), wayfield.createInfluence(map)];
  const values = () => [...layer.getValues()];
  other.setValues([1, 2, 3, 4, 5]);
  other.setValues(Float32Array.of(9), box(4, 0));
  layer.combine("replace", [other], [2], 1);
  assert.deepEqual(values(), [3, 5, 7, 9, 19]);
  assert.throws(() => layer.combine("add", [other], []), RangeError);
  assert.deepEqual(layer.gradients(map, [at(1, 0)], 3), [at(2, 0)]);
  query.findRange(map, { start: at(0, 0), budget: 9, profile: 3 });
  assert.deepEqual(layer.bestCell(query, "highest"), { cell: at(2, 0), value: 7 });
  assert.deepEqual(layer.bestCell(query, "highest", 3).cell, at(0, 0));
  layer.clamp(4, 8);
  assert.deepEqual(values(), [4, 5, 7, 8, 8]);
  layer.blur(map, 1, 200, 3);
  values().forEach((value, x) => near(value, x < 3 ? 16 / 3 : 8, 0.01));
  layer.blur(map, 1, 400, IGNORE_WALLS);
  for (const value of values()) near(value, 32 / 5, 0.01);
  layer.setObstacleDistance(map, 3);
  assert.deepEqual(values(), [1, 1, 1, 0, 1]);
});
