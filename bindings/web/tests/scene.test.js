// The parts of the playground that need no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "../playground/grid.js";
import { History, MOST_BYTES, MOST_STEPS } from "../playground/history.js";
import { MOST_VISITS } from "../playground/router.js";
import { Scene } from "../playground/scene.js";
import { STEPS_PER_SECOND } from "../playground/units.js";
import { WORLDS } from "../playground/worlds.js";
import { Query, Wayfield } from "../wayfield/index.js";
import { Model, lengthOf, seeded } from "./model.js";
import { MODULE, near } from "./setup.js";
/** @import { Route, Smoothing } from "../playground/router.js" */
/** @import { WayfieldMap } from "../wayfield/index.js" */
/** @import { Cell, MapDesc } from "../wayfield/types.js" */

const wayfield = await Wayfield.load(MODULE);
const upstairs = { x: 3, y: -1, width: 5, height: 6 };

/** @type {MapDesc[]} */
const SHAPES = [
  {},
  { isometric: true },
  { tiling: "hexOddRows" },
  { tiling: "hexEvenRows" },
  { tiling: "hexOddColumns" },
  { tiling: "hexEvenColumns" },
];

/** @type {(shape: MapDesc, cellHeight: number) => WayfieldMap} Off the origin, with a second floor that a link leads to. */
function building(shape, cellHeight) {
  const layout = { worldOrigin: { x: 7, y: -30 }, cellWidth: 3, cellHeight };
  const map = wayfield.createMap({ ...shape, ...layout, width: 16, height: 12, origin: { x: -7, y: -5 } });
  const placed = { isometric: shape.isometric, worldOrigin: { x: 1, y: 2 }, cellWidth: 5 };
  map.addFloor(upstairs, placed);
  map.addLink({ from: { x: 0, y: 0 }, to: { x: 4, y: 0 } });
  return map;
}

/** @type {(scene: Scene, smoothing: Smoothing) => Route} */
const routeOf = (scene, smoothing) =>
  scene.router.route({}, smoothing, false, Infinity) ?? assert.fail("it did not end");

test("cells are drawn where the library has them, in every tiling, layout and floor", () => {
  const below = seeded(1);
  for (const map of SHAPES.flatMap((shape) => [building(shape, 0), building(shape, 7)])) {
    const grid = new Grid(map);
    for (let index = 0; index < 16 * 12; index++) {
      const cell = grid.cellOf(index);
      const [centre, floor, world] = [grid.centre(cell), grid.floorOf(cell), map.cellToWorld(cell)];
      assert.equal(grid.indexOf(cell), index);
      near(lengthOf([grid.fromWorld(world.x, world.y, floor), centre]), 0, 1e-4);
      const point = { x: centre.x + below(997) / 997 - 0.4991, y: centre.y + below(997) / 997 - 0.4991 };
      assert.deepEqual(grid.cellAt(point), map.worldToCell(grid.toWorld(point, floor), floor));
    }
  }
});

test("two armies change ends", () => {
  const [start, goal] = [
    { x: 3, y: 7 },
    { x: 36, y: 7 },
  ];
  const scene = new Scene(wayfield, { map: wayfield.createMap({ width: 40, height: 15 }), start, goal });
  const teamsNear = (/** @type {typeof start} */ end) =>
    scene.agents?.motions().flatMap(({ position, team }) => (lengthOf([position, end]) < 8 ? [team] : []));
  const [first, second] = [Array(30).fill(0), Array(30).fill(1)];
  scene.releaseArmies(30);
  assert.deepEqual([teamsNear(start), teamsNear(goal)], [first, second]);
  for (let step = 0; step < 400; step++) scene.step(1 / 30);
  assert.deepEqual([teamsNear(start), teamsNear(goal)], [second, first]);
  scene.destroy();
});

test("a path and agents go by a link to another floor", () => {
  for (const shape of SHAPES) {
    const [start, goal] = [
      { x: -6, y: -4 },
      { x: 6, y: 3 },
    ];
    const scene = new Scene(wayfield, { map: building(shape, 7), start, goal });
    const { points } = routeOf(scene, "curved").smoothed ?? assert.fail("there is no path");
    const marks = [points[0], ...points.filter(({ byLink }) => byLink), points[points.length - 1]];
    [start, { x: 4, y: 0 }, goal].forEach((cell, at) => near(lengthOf([marks[at], scene.grid.centre(cell)]), 0, 1e-3));
    scene.releaseAgents(3);
    for (let step = 0; step < 100; step++) scene.step(0.1);
    assert.equal(
      scene.agents?.motions().filter(({ position }) => lengthOf([position, scene.grid.centre(goal)]) < 2).length,
      3,
    );
    scene.destroy();
  }
});

test("a thin stroke is a wall with no gap, at any slope and in every tiling", () => {
  for (const shape of SHAPES) {
    for (let lean = -9; lean <= 9; lean++) {
      const [start, goal] = [
        { x: 0, y: 6 },
        { x: 39, y: 6 },
      ];
      const scene = new Scene(wayfield, { map: wayfield.createMap({ ...shape, width: 40, height: 12 }), start, goal });
      scene.paint({ x: 16 - lean, y: -2 }, { x: 16 + lean, y: 14 }, 1, 0);
      assert.equal(routeOf(scene, "cells").info.outcome, "unreachable");
      scene.destroy();
    }
  }
});

test("every kind of generated map opens with a long path", () => {
  for (const [kind, generate] of Object.entries(WORLDS)) {
    for (const seed of [2, 3]) {
      const scene = new Scene(wayfield, generate(wayfield, seed));
      assert.ok(routeOf(scene, "cells").info.cellCount > scene.grid.bounds.width / 2, `${kind} ${seed}`);
      scene.destroy();
    }
  }
});

/** @type {(scene: Scene, cells: Cell[]) => number[]} */
const indices = ({ grid }, cells) => cells.map((cell) => grid.indexOf(cell)).toSorted((a, b) => a - b);
/** @type {(values: Iterable<number>, holds: (value: number, at: number) => boolean) => number[]} */
const where = (values, holds) => [...values].flatMap((value, at) => (holds(value, at) ? [at] : []));

test("two sides change places through corridors, smoothly and one to a cell", () => {
  for (const kind of ["corridors", "hexCorridors"]) {
    const scene = new Scene(wayfield, WORLDS[kind](wayfield, 1));
    scene.releaseUnits(40);
    const units = scene.units ?? assert.fail("there are no units");
    const goals = [...units.cells.slice(40), ...units.cells.slice(0, 40)];
    assert.deepEqual(
      units.cells.map(({ x }) => Number(x > 20)),
      units.teams,
    );
    let last = units.positions();
    for (let frame = 0; frame < 4000 && units.states.some((state) => state !== "arrived"); frame++) {
      scene.step(0.25 / STEPS_PER_SECOND);
      const [before, now, taken] = [last, units.positions(), indices(scene, units.cells)];
      assert.ok(now.every((position, at) => lengthOf([position, before[at]]) < 0.36));
      assert.equal(new Set(taken.filter((at) => scene.costs()[at] < Infinity)).size, 80);
      last = now;
    }
    assert.deepEqual(units.cells, goals, kind);
    scene.destroy();
  }
});

test("units stop at a painted wall, and go on when it is dug out", () => {
  for (const shape of SHAPES) {
    const map = wayfield.createMap({ ...shape, width: 24, height: 8 });
    const scene = new Scene(wayfield, { map, start: { x: 1, y: 4 }, goal: { x: 22, y: 4 } });
    scene.releaseUnits(5);
    for (const [terrain, state] of /** @type {const} */ ([
      [0, "unreachable"],
      [1, "arrived"],
    ])) {
      scene.paint({ x: 10, y: -2 }, { x: 10, y: 12 }, 1, terrain);
      for (let step = 0; step < 80; step++) scene.step(1 / STEPS_PER_SECOND);
      assert.deepEqual(scene.units?.states, Array(10).fill(state));
    }
    scene.destroy();
  }
});

test("the view ends at its radius and at a painted wall, and the fog remembers", () => {
  for (const shape of SHAPES) {
    const map = wayfield.createMap({ ...shape, width: 40, height: 15 });
    const scene = new Scene(wayfield, { map, start: { x: 6, y: 7 }, goal: { x: 36, y: 7 } });
    const { grid, vision } = scene;
    const first = indices(scene, vision.view(2));
    assert.equal(first.length, grid.isHex ? 19 : 21);
    assert.deepEqual(
      where(vision.fog(2), (value) => value === 255),
      first,
    );
    scene.moveEnd("start", grid.centre({ x: 14, y: 7 }));
    assert.deepEqual(
      where(vision.fog(2), (value) => value === 128),
      first,
    );
    vision.forget();
    assert.ok(!vision.fog(2).includes(128));

    scene.releaseUnits(4);
    const far = grid.indexOf({ x: 33, y: 7 });
    assert.equal(vision.fog(4)[far], 0);
    for (let step = 0; step < 60; step++) scene.step(1 / STEPS_PER_SECOND);
    assert.equal(vision.fog(6)[far], 255);

    assert.equal(vision.view(60).length, 40 * 15);
    scene.paint(grid.centre({ x: 20, y: -2 }), grid.centre({ x: 20, y: 18 }), 1, 0);
    assert.equal(Math.max(...vision.view(60).map(({ x }) => x)), 20);
    scene.destroy();
  }
});

test("a move range is the model's, with each diagonal cost, enemies and their zones", () => {
  const [model, start, enemy] = [Model.random(30, 20, 5), { x: 1, y: 8 }, { x: 2, y: 11 }];
  const scene = new Scene(wayfield, { map: wayfield.createMapFromRows(model.rows()), start, goal: { x: 28, y: 1 } });
  scene.turn.toggleEnemy(scene.grid.centre(enemy), true);
  model.fill(enemy.x, enemy.y, 1, 1, 0);
  const sizes = new Set();
  for (const [name, diagonal] of /** @type {const} */ ([
    ["oneAndAHalf", 1.5],
    ["one", 1],
    ["rootTwo", 577 / 408],
  ])) {
    for (const zones of [false, true]) {
      scene.setDiagonalCost(name);
      model.diagonal = diagonal;
      model.zones = where(model.terrain, (_, at) => zones && lengthOf([scene.grid.cellOf(at), enemy]) < 1.5);
      const [{ range }, costs] = [scene.turn.move({ budget: 12, reach: 1, zones }), model.from(start)];
      assert.deepEqual(
        indices(
          scene,
          range.map(({ cell }) => cell),
        ),
        where(costs, (cost) => cost <= 12),
      );
      for (const { cell, cost } of range) near(cost, costs[scene.grid.indexOf(cell)], 1e-4);
      sizes.add(range.length);
    }
  }
  assert.ok(sizes.size > 3);
  scene.destroy();
});

test("the goal is attacked from beside it, unless an enemy's zone bars the way", () => {
  for (const shape of SHAPES) {
    const [start, goal, guard] = [
      { x: 1, y: 1 },
      { x: 12, y: 1 },
      { x: 6, y: 1 },
    ];
    const scene = new Scene(wayfield, { map: wayfield.createMap({ ...shape, width: 16, height: 3 }), start, goal });
    const move = (/** @type {boolean} */ zones) => scene.turn.move({ budget: 30, reach: 1, zones });
    const beside = scene.grid.isHex ? 6 : 8;
    scene.turn.toggleEnemy(scene.grid.centre(guard), true);
    assert.deepEqual([move(true).zones.length, move(true).attacks, move(true).way], [beside, [], []]);
    const { attacks, way } = move(false);
    assert.deepEqual([attacks.length, way[0], way.at(-1)], [beside, start, attacks[0].cell]);
    assert.ok(way.every(({ x, y }) => x !== guard.x || y !== guard.y));
    scene.turn.toggleEnemy(scene.grid.centre(guard), true);
    assert.equal(move(true).attacks.length, beside);
    scene.destroy();
  }
});

test("units, fog and range bear any strokes, bodies and diagonals, on two floors", () => {
  const below = seeded(7);
  for (const shape of SHAPES) {
    const scene = new Scene(wayfield, { map: building(shape, 7), start: { x: -6, y: -4 }, goal: { x: 6, y: 3 } });
    const anywhere = () => scene.grid.centre(scene.grid.cellOf(below(16 * 12)));
    scene.releaseUnits(6);
    for (let turn = 0; turn < 30; turn++) {
      scene.paint(anywhere(), anywhere(), 1, [0, 1, 2][below(3)]);
      scene.turn.toggleEnemy(anywhere(), true);
      scene.moveEnd(below(2) ? "start" : "goal", anywhere());
      scene.setBodySize(1 + below(2));
      scene.setDiagonalCost(below(2) ? "one" : "oneAndAHalf");
      scene.step(1 / STEPS_PER_SECOND);
      const { attacks, way } = scene.turn.move({ budget: 8, reach: 4, zones: true });
      const fog = scene.vision.fog(5);
      assert.deepEqual(way.at(-1), attacks[0]?.cell);
      assert.ok(indices(scene, scene.vision.view(5)).every((at) => fog[at] === 255));
      assert.equal(new Set(indices(scene, scene.units?.cells ?? [])).size, 12);
    }
    scene.destroy();
  }
});

test("any edits are undone and redone in turn, in every tiling", () => {
  const below = seeded(9);
  for (const shape of SHAPES) {
    const scene = new Scene(wayfield, { map: building(shape, 7), start: { x: -6, y: -4 }, goal: { x: 6, y: 3 } });
    const anywhere = () => scene.grid.centre(scene.grid.cellOf(below(16 * 12)));
    const state = () => [scene.map.contentHash(), scene.marks, routeOf(scene, "cells").info.cost];
    const changes = [
      () => scene.paint(anywhere(), anywhere(), 3, [0, 1, 2][below(3)]),
      () => scene.moveEnd(below(2) ? "start" : "goal", anywhere()),
      () => scene.toggleThreat(anywhere(), 2),
      () => scene.turn.toggleEnemy(anywhere(), true),
    ];
    const steps = Array.from({ length: 10 }, () => {
      const before = state();
      for (let change = 0; change < 3; change++) changes[below(4)]();
      return { state: before, edit: scene.takeEdit() };
    });
    for (const way of ["undo", "redo"]) {
      steps.reverse();
      for (const step of steps) {
        const before = state();
        if (step.edit) scene.revert(step.edit);
        assert.deepEqual(state(), step.state, way);
        Object.assign(step, { state: before, edit: scene.takeEdit() });
      }
    }
    scene.destroy();
  }
});

test("the history forgets its oldest steps, by number and by size", () => {
  for (const [bytes, kept] of [
    [0, MOST_STEPS],
    [MOST_BYTES / 4, 4],
    [2 * MOST_BYTES, 1],
  ]) {
    const history = new History();
    for (let step = 0; step < 300; step++) history.add({ name: String(step), bytes, revert: () => undefined });
    for (let step = 299; step >= 300 - kept; step--) assert.equal(history.go("undo"), String(step));
    assert.equal(history.can("undo"), false);
  }
});

test("a slow search is made once, in slices, and only its first cells are listed", (context) => {
  const scene = new Scene(wayfield, WORLDS.country(wayfield, 1));
  const options = { algorithm: /** @type {const} */ ("iterativeDeepening"), workLimit: MOST_VISITS + 1000 };
  const [jobs, runs] = [
    context.mock.method(wayfield, "beginPathJob"),
    context.mock.method(Query.prototype, "findPath"),
  ];
  // Each reading of the clock takes 5 ms.
  let now = 0;
  context.mock.method(performance, "now", () => (now += 5));
  let frames = 1;
  while (!scene.router.route(options, "cells", false, now)) frames++;
  assert.deepEqual([frames > 20, jobs.mock.callCount(), runs.mock.callCount()], [true, 1, 0]);
  const { visits } = scene.router.route(options, "taut", true, now) ?? assert.fail("it began again");
  assert.deepEqual(
    [visits?.count, visits?.isAll, visits?.cells[0]],
    [options.workLimit, false, scene.grid.indexOf(scene.ends().start)],
  );
  assert.deepEqual(
    runs.mock.calls.map((call) => call.arguments[1].workLimit),
    [MOST_VISITS],
  );
  scene.destroy();
});
