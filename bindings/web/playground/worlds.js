// The generated maps.
import { clouds, hash } from "./noise.js";
/** @import { Wayfield, WayfieldMap } from "../wayfield/index.js" */
/** @import { Cell, Tiling } from "../wayfield/types.js" */

/** With the default profile, each is its own cost. */
export const TERRAIN = { wall: 0, road: 1, grass: 2, forest: 5, water: 9 };

/** Rock while the roads are laid, so that they can cut a pass through it. */
const SOFT_ROCK = 24;

/**
 * @typedef {{ map: WayfieldMap, start?: Cell, goal?: Cell, threats?: Cell[], enemies?: Cell[],
 *   sampleThreats?: Cell[], shows?: "units" | "range" }} World
 */

/** @type {(wayfield: Wayfield, width: number, height: number, tiling: Tiling, terrainAt: (x: number, y: number) => number) => WayfieldMap} */
function mapOf(wayfield, width, height, tiling, terrainAt) {
  const map = wayfield.createMap({ width, height, tiling });
  const terrain = Uint8Array.from({ length: width * height }, (_, at) => terrainAt(at % width, Math.floor(at / width)));
  map.setTerrain({ x: 0, y: 0, width, height }, terrain);
  return map;
}

/** @type {(x: number, y: number, seed: number) => number} `x` and `y` are in heights of the map. */
function wilderness(x, y, seed) {
  const river = Math.abs(
    x - 0.8 - 0.75 * (clouds(0.5, y * 2.2, seed) - 0.5) - 0.1 * (clouds(x * 7, y * 7, seed + 1) - 0.5),
  );
  const height = clouds(x * 5.5, y * 5.5, seed + 2) - 0.14 * Math.max(0, 1 - river * 9);
  if (river < 0.017 || height < 0.27) return TERRAIN.water;
  if (height > 0.61) return SOFT_ROCK;
  return clouds(x * 8, y * 8, seed + 3) + height / 2 > 0.8 ? TERRAIN.forest : TERRAIN.grass;
}

/** @type {(map: WayfieldMap, centre: Cell, reach: number, seed: number) => void} Houses, in a wall with four gates. */
function buildTown(map, centre, reach, seed) {
  for (let y = -reach - 4; y <= reach + 4; y++) {
    for (let x = -reach - 4; x <= reach + 4; x++) {
      const [near, far] = [Math.min(Math.abs(x), Math.abs(y)), Math.max(Math.abs(x), Math.abs(y))];
      const cell = { x: centre.x + x, y: centre.y + y };
      const isLot = near > 2 && far < reach - 1 && near % 4 !== 2 && far % 4 !== 2;
      const isHouse = isLot && hash(Math.round(x / 4), Math.round(y / 4), seed) < 0.8;
      const isWall = (far === reach && near > 2) || (near >= reach - 1 && far <= reach + 1);
      if (isHouse || isWall) map.setCell(cell, TERRAIN.wall);
      else if (far <= reach) map.setCell(cell, near <= 1 ? TERRAIN.road : TERRAIN.grass);
      else if (far < reach + 2 + 3 * clouds(cell.x / 5, cell.y / 5, seed)) map.setCell(cell, TERRAIN.grass);
    }
  }
}

/** @type {(wayfield: Wayfield, map: WayfieldMap, ends: Cell[][], breadth: number) => void} Along the library's own paths. */
function layRoads(wayfield, map, ends, breadth) {
  const [query, path] = [wayfield.createQuery(), wayfield.createPath()];
  for (const [start, goal] of ends) {
    query.findPath(map, { start, goal, mode: "optimal" });
    path.setFromQuery(query, map);
    path.smooth(map, 0.4);
    path.curve(map, 0.4, { spacing: 0.5 });
    for (const { position } of path.getPoints()) {
      const { x, y } = map.worldToCell(position);
      for (let at = 0; at < breadth ** 2; at++) {
        const cell = { x: Math.max(0, x - (at % breadth)), y: Math.max(0, y - Math.floor(at / breadth)) };
        if (map.getCell(cell) !== TERRAIN.wall) map.setCell(cell, TERRAIN.road);
      }
    }
  }
  query.destroy();
  path.destroy();
}

/** @type {(wayfield: Wayfield, width: number, height: number, tiling: Tiling, seed: number) => World} */
function country(wayfield, width, height, tiling, seed) {
  const isSquare = tiling === "square";
  const map = mapOf(wayfield, width, height, tiling, (x, y) => wilderness((1.55 * x) / width, y / height, seed));
  const places = [
    [0.1, 0.8],
    [0.16, 0.2],
    [0.36, 0.52],
    [0.64, 0.18],
    [0.7, 0.8],
    [0.9, 0.24],
  ];
  const towns = places.map(([x, y], index) => ({
    x: Math.round(width * (x + 0.04 * (hash(index, 0, seed) - 0.5))),
    y: Math.round(height * (y + 0.12 * (hash(index, 1, seed) - 0.5))),
  }));
  if (isSquare) towns.forEach((town, index) => buildTown(map, town, [11, 7, 7, 7, 11, 11][index], seed + index));
  const roads = [
    [0, 1],
    [0, 2],
    [1, 3],
    [2, 4],
    [3, 4],
    [4, 5],
  ];
  layRoads(
    wayfield,
    map,
    roads.map((ends) => ends.map((town) => towns[town])),
    isSquare ? 2 : 1,
  );
  const bounds = { x: 0, y: 0, width, height };
  map.setTerrain(
    bounds,
    map.getTerrain(bounds).map((terrain) => (terrain === SOFT_ROCK ? TERRAIN.wall : terrain)),
  );
  return { map, start: towns[0], goal: towns[5], sampleThreats: [towns[2], towns[4]] };
}

/** @type {(wayfield: Wayfield, seed: number) => World} */
function caves(wayfield, seed) {
  const [width, height] = [512, 336];
  const map = mapOf(wayfield, width, height, "square", (x, y) => {
    const edge = Math.max(0, 1 - Math.min(x, y, width - 1 - x, height - 1 - y) / 14);
    const tunnel = Math.abs(clouds(x / 44, y / 44, seed) - 0.5) + 0.08 * edge;
    return tunnel < 0.05 || clouds(x / 30, y / 30, seed + 1) - 0.4 * edge > 0.6 ? TERRAIN.road : TERRAIN.wall;
  });
  return { map };
}

/** @type {(wayfield: Wayfield, seed: number) => World} A depth-first maze, with a few loops. */
function maze(wayfield, seed) {
  const [columns, rows, pitch] = [44, 29, 5];
  const map = mapOf(wayfield, columns * pitch + 1, rows * pitch + 1, "square", () => TERRAIN.wall);
  const [seen, trail] = [new Set([0]), [{ x: 0, y: 0 }]];
  for (let turn = 0; trail.length > 0; turn++) {
    const { x, y } = trail[trail.length - 1];
    const rooms = [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ].filter(
      (room) =>
        room.x >= 0 &&
        room.y >= 0 &&
        room.x < columns &&
        room.y < rows &&
        (!seen.has(room.y * columns + room.x) || hash(turn, 1, seed) < 0.03),
    );
    if (rooms.length === 0) {
      trail.pop();
      continue;
    }
    const next = rooms[Math.floor(hash(turn, 0, seed) * rooms.length)];
    const corner = { x: Math.min(x, next.x) * pitch + 1, y: Math.min(y, next.y) * pitch + 1 };
    const size = { width: (Math.abs(next.x - x) + 1) * pitch - 1, height: (Math.abs(next.y - y) + 1) * pitch - 1 };
    map.fillTerrain({ ...corner, ...size }, TERRAIN.road);
    seen.add(next.y * columns + next.x);
    trail.push(next);
  }
  return { map };
}

/** @type {(wayfield: Wayfield, tiling: Tiling, seed: number) => World} Two halls, and corridors one cell wide with bays. */
function corridors(wayfield, tiling, seed) {
  const [width, height, hall, rows] = [41, 25, 10, [7, 12, 17]];
  const map = mapOf(wayfield, width, height, tiling, (x, y) => {
    const fromEnd = Math.min(x, width - 1 - x);
    if (fromEnd === 0 || y === 0 || y === height - 1) return TERRAIN.wall;
    const isBay = x % 4 === 0 && rows.some((row) => y === row + (hash(x, row, seed) < 0.5 ? 1 : -1));
    return fromEnd <= hall || rows.includes(y) || isBay ? TERRAIN.road : TERRAIN.wall;
  });
  return { map, start: { x: 4, y: 12 }, goal: { x: width - 5, y: 12 }, shows: "units" };
}

/** @type {(wayfield: Wayfield, tiling: Tiling, seed: number) => World} A small board with cover, and a guarded goal. */
function skirmish(wayfield, tiling, seed) {
  const [start, goal] = [
    { x: 7, y: 10 },
    { x: 23, y: 10 },
  ];
  const enemies = [
    { x: 13, y: 6 },
    { x: 16, y: 13 },
    { x: 21, y: 7 },
  ];
  const map = mapOf(wayfield, 31, 21, tiling, (x, y) => {
    if (y === start.y || enemies.some((enemy) => enemy.x === x && enemy.y === y)) return TERRAIN.road;
    if (hash(x, y >> 1, seed) < 0.08) return TERRAIN.wall;
    return clouds(x / 5, y / 5, seed) > 0.58 ? TERRAIN.grass : TERRAIN.road;
  });
  return { map, start, goal, enemies, shows: "range" };
}

/** @type {Record<string, (wayfield: Wayfield, seed: number) => World>} */
export const WORLDS = {
  country: (wayfield, seed) => country(wayfield, 272, 176, "square", seed),
  caves,
  maze,
  hexes: (wayfield, seed) => country(wayfield, 140, 104, "hexOddRows", seed),
  corridors: (wayfield, seed) => corridors(wayfield, "square", seed),
  hexCorridors: (wayfield, seed) => corridors(wayfield, "hexOddRows", seed),
  skirmish: (wayfield, seed) => skirmish(wayfield, "square", seed),
  hexSkirmish: (wayfield, seed) => skirmish(wayfield, "hexOddRows", seed),
};
