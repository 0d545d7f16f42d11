// The parts of the playground that need no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid } from "../playground/grid.js";
import { Scene } from "../playground/scene.js";
import { WORLDS } from "../playground/worlds.js";
import { Layout, Rect } from "../wayfield/abi.js";
import { uint32 } from "../wayfield/codecs.js";
import { Wayfield } from "../wayfield/index.js";
import { lengthOf, seeded } from "./model.js";
import { MODULE, near } from "./setup.js";
/** @import { WayfieldMap } from "../wayfield/index.js" */
/** @import { MapDesc } from "../wayfield/types.js" */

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
  const native = map._native;
  const placed = { isometric: shape.isometric, worldOrigin: { x: 1, y: 2 }, cellWidth: 5 };
  native.result(uint32, (out) =>
    native.calls.wf_map_add_floor(map, native.put(Rect, upstairs, "rect"), native.put(Layout, placed, "layout"), out),
  );
  map.addLink({ from: { x: 0, y: 0 }, to: { x: 4, y: 0 } });
  return map;
}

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
    const { points } = scene.route({}, "curved", false);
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
      assert.equal(scene.route({}, "cells", false).info.outcome, "unreachable");
      scene.destroy();
    }
  }
});

test("every kind of generated map opens with a long path", () => {
  for (const [kind, generate] of Object.entries(WORLDS)) {
    for (const seed of [2, 3]) {
      const scene = new Scene(wayfield, generate(wayfield, seed));
      assert.ok(scene.route({}, "cells", false).info.cellCount > scene.grid.bounds.width / 2, `${kind} ${seed}`);
      scene.destroy();
    }
  }
});
