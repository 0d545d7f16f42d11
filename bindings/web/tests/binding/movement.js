// World paths, followers and agents.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lengthOf } from "../model.js";
import { near } from "../setup.js";
import { at, box, query, wayfield } from "./fixtures.js";

const line = [at(0.5, 0.5), at(4.5, 0.5), at(8.5, 0.5)];

function onLine() {
  const [path, follower] = [wayfield.createPath(), wayfield.createFollower()];
  path.setPositions(line);
  follower.setPath(path);
  return { map: wayfield.createMap({ width: 9, height: 5 }), path, follower };
}

test("a path is given its points, priced and curved", () => {
  const { map, path } = onLine();
  const layer = wayfield.createInfluence(map);
  layer.fill(1);
  path.setInfluence(layer, 2);
  assert.deepEqual([path.getPositions(), path.check(map)], [line, { goodCount: 3, cost: 24 }]);
  path.setInfluence(null);
  assert.equal(path.check(map).cost, 8);
  map.setCell(at(6, 0), 0);
  assert.deepEqual(path.check(map), { goodCount: 2, cost: Infinity });
  path.curveFreely({ samplesPerSegment: 4 });
  assert.equal(path.getPositions().length, 9);
  path.setPoints([{ position: line[0] }, { position: line[2], via: "link", linkUserId: 5n }]);
  assert.deepEqual([path.getSummary().linkCount, path.getPoints()[1].linkUserId], [1, 5n]);
  path.destroy();
});

test("followers move together, rejoin their path, and replan round a wall", () => {
  const [{ map, follower }, other] = [onLine(), onLine().follower];
  assert.deepEqual([...wayfield.moveFollowers([follower, other], [1, 5])], [1.5, 0.5, 5.5, 0.5]);
  assert.throws(() => wayfield.moveFollowers([follower, other], [1]), RangeError);
  assert.deepEqual([follower.lookAhead(4), follower.getInfo().distanceLeft], [at(5.5, 0.5), 7]);
  assert.deepEqual(
    follower.getWaypoints().map(({ position }) => position),
    line.slice(1),
  );
  assert.equal(follower.reacquire(query, map, at(2.5, 1.5)), "direct");
  assert.deepEqual(follower.getInfo().position, at(2.5, 1.5));

  map.fillTerrain(box(6, 0, 1, 4), 0);
  assert.deepEqual(follower.check(map), { goodCount: 1, broken: true });
  const plain = follower.replan(query, map, line[0], "optimal").cost;
  assert.deepEqual([follower.check(map).broken, follower.lookAhead(99)], [false, line[2]]);
  const layer = wayfield.createInfluence(map);
  layer.fill(1);
  follower.setInfluence(layer, 2);
  near(follower.replan(query, map, line[0], "optimal").cost, 3 * plain);
  follower.setInfluence(null);
  follower.replanWith(query, map, { start: line[0], goal: at(1.5, 3.5) });
  assert.deepEqual(follower.lookAhead(99), at(1.5, 3.5));
  other.destroy();
});

test("a coarse route is refined as it is walked", () => {
  const [map, { path, follower }] = [wayfield.createMap({ width: 200, height: 40 }), onLine()];
  map.fillTerrain(box(100, 0, 1, 38), 0);
  const request = { start: at(0.5, 0.5), goal: at(199.5, 0.5) };
  assert.equal(path.findCoarse(map, { ...request, goal: at(100.5, 0.5) }), false);
  assert.equal(path.findCoarse(map, request), true);
  assert.ok(query.findCoarsePath(map, request, path).cost > lengthOf([request.start, at(100, 38), request.goal]));
  assert.ok(path.getPoints().some(({ via }) => via === "unrefined"));
  follower.setPath(path);
  for (let step = 0; step < 60; step++) {
    assert.ok(follower.refine(query, map, 10));
    follower.move(5);
  }
  assert.deepEqual(follower.getInfo().position, request.goal);
});

test("agents are replaced, sent to a target each, and put through a link", () => {
  const [map, crowd] = [wayfield.createMapFromRows("...#...\n...#..."), wayfield.createCrowd()];
  map.addLink({ from: at(2, 0), to: at(4, 0) });
  const descs = [0.5, 1.5].map((y) => ({ position: at(0.5, y), radius: 0.25, maxSpeed: 4 }));
  const [agents, targets] = [crowd.addAgents(map, descs), [at(6.5, 0.5), at(1.5, 1.5)]];
  crowd.setAgents(
    map,
    agents,
    descs.map((desc) => ({ ...desc, waitsAtLinks: true })),
  );
  crowd.orderEach(map, agents, targets, { kind: "goTo" });
  for (const state of ["atLink", "arrived"]) {
    for (let step = 0; step < 30; step++) crowd.step(map, 0.1);
    assert.deepEqual(crowd.getStates(), [state, "arrived"]);
    crowd.takeLinks(agents);
  }
  agents.forEach((agent, index) => near(lengthOf([crowd.getAgentInfo(agent).position, targets[index]]), 0, 0.3));
  assert.throws(() => crowd.setAgents(map, agents, []), RangeError);
  assert.throws(() => crowd.orderEach(map, agents, [], { kind: "goTo" }), RangeError);
  crowd.destroy();
});
