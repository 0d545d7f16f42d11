// Work in slices, and the end of an instance's objects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { near } from "../setup.js";
import { watchedInstance } from "./coverage.js";
import { goal, query, scenery, start, wayfield } from "./fixtures.js";

test("a job takes many slices, and answers for the map as it was", () => {
  const { model, map } = scenery(16);
  const request = { start, goal, algorithm: /** @type {const} */ ("dijkstra") };
  const [job, cancelled] = [wayfield.beginPathJob(map, request), wayfield.beginPathJob(map, request)];
  map.setCell(goal, 0);
  assert.equal(job.advance(100).state, "running");
  assert.throws(() => job.readPath(query), { code: "noResult" });
  assert.equal(job.advance().state, "done");
  near(job.readPath(query).cost, model.least(start, goal));
  near(model.pathCost(query.cells()), model.least(start, goal));
  cancelled.cancel();
  assert.equal(cancelled.getInfo().state, "cancelled");
  for (const each of [job, cancelled]) each.destroy();
});

test("the pool gives its jobs back by priority, less those that were destroyed", () => {
  const [{ model, map }, { pool }] = [scenery(17), wayfield];
  map.setProfile(3, {});
  const before = map.getMemoryInfo().optimalIndexes;
  const [field, dropped] = [0, 1].map(() => wayfield.beginFieldJob(map, { goals: [goal] }));
  const index = wayfield.beginIndexJob(map, 3, "optimal");
  [field, dropped, index].forEach((job, priority) => pool.submit(job, priority));
  assert.deepEqual([pool.advance(0), pool.poll()], [3, []]);
  dropped.destroy();
  assert.equal(pool.advance(1e9), 0);
  assert.deepEqual(
    pool.poll().map((job) => [field, index].indexOf(job)),
    [1, 0],
  );
  assert.deepEqual(pool.poll(), []);
  near(field.takeField().cost(start), model.least(start, goal));
  assert.ok(map.getMemoryInfo().optimalIndexes > before);
});

test("each kind of object is destroyed, alone or by a shutdown", () => {
  const own = watchedInstance();
  const makeAll = () => {
    const map = own.createMap({ width: 2, height: 2 });
    return [own.createQuery(), own.createGoalSet(), own.createFog(map), own.createCellGroup(map), map];
  };
  for (const object of makeAll()) {
    object[Symbol.dispose]();
    assert.equal(object.handle, 0n);
  }
  const [objects, graph] = [makeAll(), own.createGraph()];
  own.shutdown();
  assert.throws(() => graph.getInfo(), { code: "invalidHandle" });
  for (const object of objects) object.destroy();
  assert.deepEqual([own.createGraph().getInfo().nodeCount, own.version >= 100], [0, true]);
});
