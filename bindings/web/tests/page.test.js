// Uses the playground as a person would, and compares what it says and draws with the model. The tests run in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Wayfield } from "../wayfield/index.js";
import { Model, lengthOf } from "./model.js";
import { MODULE, near, variable } from "./setup.js";
import { URL, visit } from "./visit.js";
/** @import { Point } from "../wayfield/types.js" */

const desktop = await visit({ viewport: { width: 1280, height: 800 } });
const { browser, page, playground, choose, slide, drag, open, place, shoot, frame } = desktop;
const { text, figure, cost, ends, colours, cellsShowing } = desktop;

const DURATION = /^\d+(\.\d)? [µm]?s$/;
const wayfield = await Wayfield.load(MODULE);
const model = Model.random(60, 40, 3);
const [start, goal] = [
  { x: 1, y: 36 },
  { x: 57, y: 1 },
];
const PATH_COLOUR = "ff5ed4ff";
/** The smoothed line is white, and lies on top of the path. @param {string} colour */
const isOnPath = (colour) => /^ff[5-9a-f].[d-f].ff$/.test(colour);

test("it opens on a generated map, with a path drawn and timed", async () => {
  const [width, terrain] = await playground.evaluate(
    ({ scene: { map, grid } }) => /** @type {const} */ ([grid.bounds.width, map.getTerrain(grid.bounds).join("")]),
  );
  const [country, pair] = [new Model(width, Array.from(terrain, Number)), await ends()];
  const least = country.least(pair.start, pair.goal);
  assert.deepEqual([...new Set(terrain)].toSorted(), ["0", "1", "2", "5", "9"]);
  assert.ok((await cost()) > least - 0.01 && (await cost()) < 1.1 * least);
  assert.ok((await colours("overlay")).filter(isOnPath).length > 50);
  await page.waitForSelector("#race:not(.stale)");
  for (const time of ["#search-time", "#build-time", "[data-search=astar] td:nth-child(3)"])
    assert.match(await text(time), DURATION);
  assert.equal(await text("[data-search=astar] .note"), "least cost");
  await shoot("opening");
});

test("the first click with Threat adds one, and Influence alone brings a sample", async () => {
  const threats = () => playground.evaluate(({ scene }) => scene.threats);
  await page.check("[value=threat]");
  await drag({ x: 130, y: 20 }, { x: 130, y: 20 });
  assert.deepEqual([await threats(), await page.isChecked("[name=influence]")], [[{ x: 130, y: 20 }], true]);
  await page.click("#undo");
  await page.uncheck("[name=influence]");
  assert.deepEqual(await threats(), []);
  await page.check("[name=influence]");
  assert.equal((await threats()).length, 2);
  assert.match(await page.innerText("#notice"), /a sample of danger/);
  await page.uncheck("[name=influence]");
  await page.check("[value=wall]");
});

test("a slow search shows that it is under way, and another takes its place", async () => {
  const before = await text("#outcome");
  await choose("search", "astar");
  await choose("workLimit", "5000000");
  await frame();
  await choose("search", "iterativeDeepening");
  // The browser takes these clicks and draws these frames while the search goes on.
  await page.waitForSelector("#result[aria-busy=true] #outcome:text('Searching…')");
  await page.click("#zoom-in");
  assert.ok(await playground.evaluate(({ view }) => view.camera.zoom > 1));
  await page.click("#zoom-fit");
  assert.equal(await page.innerText("#outcome"), "Searching…");
  await page.screenshot({ path: `${variable("WAYFIELD_OUTPUT")}/searching.png` });
  await choose("search", "fast");
  assert.equal(await text("#outcome"), before);
});

test("it releases 5,000 agents, which move and stay out of walls", async () => {
  const covered = async () => (await colours("overlay")).filter((colour) => colour !== "0").length;
  const coveredByPath = await covered();
  await page.click("#agents");
  assert.equal(await text("#agents"), "Remove 5,000 agents");
  assert.match(await text("#step-time"), DURATION);
  const [free, moving] = await playground.evaluate(({ scene }) => {
    const [costs, all] = [scene.costs(), scene.agents?.motions() ?? []];
    const isFree = (/** @type {Point} */ position) => costs[scene.grid.indexOf(scene.grid.cellAt(position))] < Infinity;
    return [
      all.filter(({ position }) => isFree(position)).length,
      all.filter(({ velocity }) => velocity.x || velocity.y).length,
    ];
  });
  assert.equal(free, 5000);
  // These hold however many frames have passed, though some agents will have arrived and the rest drawn together.
  assert.ok(moving > 2500 && (await covered()) > coveredByPath + 500);
  await shoot("agents");
  await page.click("#agents");
  assert.equal(await text("#agents"), "Release 5,000 agents");
});

test("it sends two armies of two colours to change ends", async () => {
  await page.click("#armies");
  assert.deepEqual([await text("#armies"), await text("#agents")], ["Remove the armies", "Release 5,000 agents"]);
  const drawn = await colours("overlay");
  for (const colour of ["ffb0e34b", "ff8a7aff"])
    assert.ok(drawn.filter((each) => each === colour).length > 100, colour);
  const pair = await ends();
  const all = await playground.evaluate(({ scene }) => scene.agents?.motions() ?? []);
  const isHome = all.map(
    ({ position, team }) => lengthOf([position, pair.start]) < lengthOf([position, pair.goal]) === (team === 0),
  );
  assert.deepEqual(isHome, Array(1000).fill(true));
  assert.ok(all.filter(({ velocity }) => velocity.x || velocity.y).length > 500);
  await shoot("armies");
  await page.click("#armies");
  assert.equal(await text("#armies"), "Send two armies");
});

test("it opens rows of text, and the ends can be dragged", async () => {
  await open("blocks.txt", `\uFEFF${model.rows().replaceAll("\n", "\r\n")}`);
  assert.match(await text("#map-size"), /^60 × 40 cells/i);
  await choose("search", "optimal");
  await drag((await ends()).start, start);
  await drag((await ends()).goal, goal);
  assert.deepEqual(await ends(), { start, goal });
  near(await cost(), model.least(start, goal), 0.006);
});

test("walls and terrain are painted, and the path follows", async () => {
  await slide("brush", 1);
  await drag({ x: 30, y: 0 }, { x: 30, y: 39 });
  assert.match(await text("#outcome"), /cannot be reached/);
  assert.ok(!(await colours("overlay")).includes(PATH_COLOUR));
  const before = await colours("backdrop");
  await page.check("[value=water]");
  await drag({ x: 30, y: 36 }, { x: 30, y: 39 });
  model.fill(30, 0, 1, 36, 0);
  model.fill(30, 36, 1, 4, 9);
  near(await cost(), model.least(start, goal), 0.006);
  assert.equal(
    await playground.evaluate(({ scene }) => scene.map.getTerrain(scene.grid.bounds).join()),
    model.terrain.join(),
  );
  assert.notEqual((await colours("backdrop"))[37 * 60 + 30], before[37 * 60 + 30]);
  assert.match(await text("#edit-time"), DURATION);
});

test("each classic search keeps its promise, and shows the cells that it visited", async () => {
  const [costs, least] = [model.from(start), model.least(start, goal)];
  /** @type {Record<string, number[]>} */
  const shown = {};
  /** @type {Record<string, number>} */
  const most = {
    dijkstra: 1,
    astar: 1,
    bidirectional: 1,
    weightedAstar: 2,
    breadthFirst: Infinity,
    depthFirst: Infinity,
  };
  for (const search in most) {
    await choose("search", search);
    shown[search] = await cellsShowing("searched");
    assert.ok((await cost()) > least - 0.006 && (await cost()) < most[search] * least + 0.006, search);
    assert.ok(shown[search].length > 50 && shown[search].every((at) => costs[at] < Infinity), search);
    if (search === "breadthFirst") assert.equal(await figure("#outcome"), model.least(start, goal, true) + 1);
    if (search === "dijkstra") assert.equal(await figure("#work"), shown.dijkstra.length);
    if (search === "astar") await shoot("astar");
  }
  const nearer = [...costs.keys()].filter((at) => costs[at] < least - 1e-6);
  assert.deepEqual(
    shown.dijkstra.filter((at) => costs[at] < least - 1e-6),
    nearer,
  );
  assert.ok(shown.dijkstra.every((at) => costs[at] < least + 1e-6));
  assert.ok(shown.weightedAstar.length < shown.astar.length && shown.astar.length < shown.dijkstra.length);

  await choose("search", "astar");
  await choose("heuristic", "chebyshev");
  assert.ok((await figure("#work")) > shown.astar.length);
  await choose("workLimit", "1000");
  await choose("search", "iterativeDeepening");
  assert.deepEqual(
    [await text("#outcome"), await figure("#work")],
    ["Stopped at the work limit; a path may exist", 1000],
  );
  await drag(goal, { x: 9, y: 33 });
  near(await cost(), model.least(start, (await ends()).goal), 0.006);
  await choose("search", "fast");
  await drag((await ends()).goal, goal);
  assert.deepEqual(await cellsShowing("searched"), []);
  assert.ok(await page.isHidden("[name=workLimit]"));
});

test("each line that is drawn has its own figure, so depth-first search looks as bad as it is", async () => {
  await choose("search", "depthFirst");
  await choose("workLimit", "250000");
  const map = wayfield.createMapFromRows(model.rows());
  const query = wayfield.createQuery();
  query.findPath(map, { start, goal, algorithm: "depthFirst" });
  const [cells, drawn] = [query.cells(), await colours("overlay")];
  const bare = cells.filter(({ x, y }) => !isOnPath(drawn[y * 60 + x]));
  assert.deepEqual(
    bare.filter((cell) => lengthOf([cell, start]) > 1.5 && lengthOf([cell, goal]) > 1.5),
    [],
  );
  near(await cost(), model.pathCost(cells), 0.006);
  const path = wayfield.createPath();
  path.setFromQuery(query, map);
  path.smooth(map, 0.4);
  path.curve(map, 0.4, { samplesPerSegment: 8 });
  assert.equal(await text("#smoothed"), `Curved line, cost ${path.getSummary().cost.toFixed(2)}`);
  await page.waitForSelector("#excess:not(:empty)");
  near(await figure("#excess"), 100 * (model.pathCost(cells) / model.least(start, goal) - 1), 1);
  await shoot("depth-first");
});

test("painting over the goal says that it has moved, until that is undone", async () => {
  await choose("search", "optimal");
  await page.check("[value=wall]");
  await drag({ x: 52, y: goal.y }, { x: 59, y: goal.y });
  assert.notDeepEqual((await ends()).goal, goal);
  assert.match(await text("#displaced"), /^The goal has moved/);
  await page.waitForSelector(`#announcement:has-text("The goal has moved")`);
  await shoot("displaced");
  await page.click("#undo");
  assert.deepEqual([(await ends()).goal, await page.innerText("#notice")], [goal, "Undid the painting."]);
  await frame();
  assert.ok(await page.isHidden("#displaced"));
});

test("painting outlasts a change of map, and New is undone", async () => {
  const state = async () => [await desktop.terrain(), await ends(), await page.inputValue("[name=world]")];
  const painted = [model.terrain.join(), { start, goal }, "file"];
  await choose("world", "skirmish");
  assert.match(await page.innerText("#notice"), /Undo brings it back/);
  const bare = await state();
  await drag({ x: 2, y: 2 }, { x: 9, y: 2 });
  const walled = await state();
  await page.click("#generate");
  const other = await state();
  assert.equal(new Set([bare, walled, other].map(String)).size, 3);
  for (const [button, expected] of /** @type {const} */ ([
    ["#undo", walled],
    ["#undo", bare],
    ["#undo", painted],
    ["#redo", bare],
    ["#redo", walled],
    ["#redo", other],
  ])) {
    await page.click(button);
    assert.deepEqual(await state(), expected);
  }
  await choose("world", "file");
  assert.deepEqual([await state(), await page.isChecked("[name=range]")], [painted, false]);
  near(await cost(), model.least(start, goal), 0.006);
});

test("smoothing and body size change the path", async () => {
  await choose("search", "optimal");
  const drawn = [];
  for (const smoothing of ["cells", "taut", "curved"]) {
    await page.check(`[name=smoothing][value=${smoothing}]`);
    const cells = await colours("overlay");
    assert.ok(cells.every((colour, at) => !isOnPath(colour) || model.terrain[at] > 0));
    drawn.push(cells.join());
    if (smoothing === "cells")
      assert.ok(cells.filter((colour) => colour === PATH_COLOUR).length >= (await figure("#outcome")) - 4);
  }
  assert.equal(new Set(drawn).size, 3);
  for (const size of [2, 5, 1]) {
    await slide("bodySize", (model.bodySize = size));
    await frame();
    const pair = await ends();
    // The one gap is four cells wide.
    if (size === 5) assert.match(await text("#outcome"), /cannot be reached/);
    else near(await cost(), model.least(pair.start, pair.goal), 0.006);
  }
  assert.deepEqual(await ends(), { start, goal });
});

test("it shows sectors, portals, the field and influence", async () => {
  await page.uncheck("[name=searched]");
  const reachable = [...model.from(goal).entries()].flatMap(([at, least]) => (least < Infinity ? [at] : []));
  assert.deepEqual(await cellsShowing("field"), reachable);
  await shoot("field");
  await page.uncheck("[name=field]");

  await page.check("[name=sectors]");
  const portals = await cellsShowing("portals");
  assert.ok(
    portals.length > 5 &&
      portals.every((at) => model.terrain[at] > 0 && ((at % 60) % 16 === 0 || Math.floor(at / 60) % 16 === 0)),
  );
  const outlines = await cellsShowing("sectors");
  assert.ok(outlines.filter((at) => at % 60 === 16).length > 20 && !outlines.includes(8 * 60 + 8));
  await shoot("sectors");
  for (const layer of ["sectors", "portals"]) await page.uncheck(`[name=${layer}]`);

  const [plain, gap] = [await cost(), { x: 30, y: 38 }];
  await page.check("[value=threat]");
  await drag(gap, gap);
  model.extra = await playground.evaluate(({ scene }) =>
    Array.from(scene.danger(), (danger) => Math.round(16 * 20 * danger) / 16),
  );
  near(await cost(), model.least(start, goal), 0.006);
  assert.ok((await cost()) > plain + 20);
  const tinted = await cellsShowing("influence");
  assert.ok(tinted.includes(38 * 60 + 31) && tinted.every((at) => model.extra[at] > 0));
  await shoot("influence");
  await drag(gap, gap);
  assert.ok(!(await cellsShowing("influence")).includes(38 * 60 + 31));
  await page.uncheck("[name=influence]");
  model.extra = [];
});

test("it zooms about the pointer, and pans", async () => {
  const [cell, other] = [
    { x: 28, y: 22 },
    { x: 33, y: 20 },
  ];
  const [before, apart] = [await place(cell), lengthOf([await place(cell), await place(other)])];
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -400);
  await page.waitForFunction(({ view }) => view.camera.zoom > 1, playground);
  const zoomed = await place(other);
  near(lengthOf([await place(cell), before]), 0, 2);
  near(lengthOf([await place(cell), zoomed]), 2 * apart, 0.01);
  await drag(cell, other, "right");
  near(lengthOf([await place(cell), zoomed]), 0, 2);
});

test("a bad file gives the library's message and keeps the map", async () => {
  const [outcome, saved] = [await text("#outcome"), wayfield.createMapFromRows(model.rows()).save()];
  /** @type {[string, string | Uint8Array, RegExp][]} */
  const files = [
    ["ragged.txt", "...\n...\n..\n", /line 3: the row has 2 cells/],
    ["letter.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n", /line 5: '\?'/],
    ["short.wfmap", saved.subarray(0, 50), new RegExp(`: ${messageOf(saved.subarray(0, 50))}$`)],
    ["empty.txt", "", /: \w/],
    ["wide.txt", ".".repeat(5000), /5000x1, but this page draws at most/],
  ];
  for (const [name, content, message] of files) {
    await open(name, content);
    assert.match(await text("#error span"), message);
    assert.equal(await text("#outcome"), outcome);
  }
  await shoot("error");
});

/** @param {Uint8Array} file */
function messageOf(file) {
  try {
    wayfield.loadMap(file);
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

test("it opens Moving AI and saved maps, and maps with nowhere to go", async () => {
  const walls = new Model(60, model.terrain.map(Math.sign));
  await open(
    "walls, under a name that is wider than the panel.map",
    `type octile\nheight 40\nwidth 60\nmap\n${walls.rows("@.")}`,
  );
  assert.ok(await page.isHidden("#error"));
  assert.ok(await page.locator("#controls").evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
  const pair = await ends();
  assert.ok(lengthOf([pair.start, pair.goal]) > 50);
  near(await cost(), walls.least(pair.start, pair.goal), 0.006);

  const saved = wayfield.createMapFromRows(model.rows(), { origin: { x: -70, y: 9 }, cellWidth: 32, isometric: true });
  await open("diamonds.wfmap", saved.save());
  const [from, to] = Object.values(await ends()).map(({ x, y }) => ({ x: x + 70, y: y - 9 }));
  near(await cost(), model.least(from, to), 0.006);

  await open("wall.txt", "#");
  await page.click("#agents");
  assert.deepEqual(
    [await text("#outcome"), await text("#agents")],
    ["No path: the body does not fit on the start", "Release 5,000 agents"],
  );
});

test("a failed load says why, and can be tried again", async () => {
  const bare = await browser.newPage({ viewport: { width: 320, height: 568 } });
  /** @type {[string, { status?: number, body?: string }, RegExp][]} */
  const failures = [
    ["**/*.wasm", { status: 404 }, /wayfield\.wasm could not be loaded: HTTP status 404/],
    ["**/*.wasm", { body: "<html>" }, /WebAssembly/],
    ["**/scene.js", { status: 404 }, /Failed to fetch/],
  ];
  for (const [files, answer, cause] of failures) {
    await bare.route(files, (route) => route.fulfill(answer), { times: 1 });
    await Promise.all([bare.waitForEvent("load"), bare.url() === URL ? bare.click("text=Try again") : bare.goto(URL)]);
    await bare.waitForSelector("#loading:has-text('The playground could not be loaded')");
    assert.match(await bare.innerText("#loading p"), cause);
    assert.doesNotMatch(await bare.innerText("body"), /Loading…/i);
  }
  await bare.goto(pathToFileURL(`${MODULE}/../../index.html`).href);
  await bare.waitForSelector("#loading p:text('It needs a web server')");
  await bare.close();
  const scriptless = await browser.newPage({ javaScriptEnabled: false });
  await scriptless.goto(URL);
  assert.match(await scriptless.innerText("#loading"), /needs JavaScript/i);
  await scriptless.close();
});

test("it opens a file that is dropped on it, and generates other maps", async () => {
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["..9.."], "dropped.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.waitForSelector("#outcome:text('5 cells, cost 12.00')");
  await choose("world", "hexes");
  assert.match(await text("#map-size"), /hexes/i);
  const first = await cost();
  await page.click("#generate");
  assert.ok(first > 50 && (await cost()) > 50 && (await cost()) !== first);
  await shoot("hexes");
});

test("it shows a move range with each diagonal cost, enemies, and cells to attack from", async () => {
  const board = new Model(21, new Uint8Array(21 * 15).fill(1));
  const [from, target, enemy] = [
    { x: 5, y: 7 },
    { x: 16, y: 7 },
    { x: 8, y: 7 },
  ];
  await open("board.txt", board.rows());
  await drag((await ends()).start, from);
  await drag((await ends()).goal, target);
  await page.check("[name=range]");
  await slide("budget", 6);
  const inRange = () => [...board.from(from).entries()].flatMap(([at, least]) => (least <= 6 ? [at] : []));
  for (const [name, diagonal] of Object.entries({ rootTwo: Math.SQRT2, oneAndAHalf: 1.5, one: 1 })) {
    await choose("diagonalCost", name);
    board.diagonal = diagonal;
    assert.deepEqual(await cellsShowing("range"), inRange());
  }
  // Only these are within 6.5 of the goal: nine cells of column 11, and five of column 10.
  await slide("reach", 6);
  assert.equal(await figure("#attacks-key"), 9 + 5);
  await page.check("[value=enemy]");
  await drag(enemy, enemy);
  board.fill(enemy.x, enemy.y, 1, 1, 0);
  board.zones = [6, 7, 8].flatMap((y) => [7, 8, 9].map((x) => y * 21 + x));
  assert.deepEqual(await cellsShowing("range"), inRange());
  await page.uncheck("[name=zones]");
  board.zones = [];
  assert.equal(await figure("#range-key"), inRange().length);
  await page.check("[name=zones]");
  await page.uncheck("[name=range]");
});

test("it shows the view from the start, and fog that remembers", async () => {
  await page.check("[name=view]");
  await slide("radius", 3);
  const disc = Array.from({ length: 21 * 15 }, (_, at) => at).filter(
    (at) => Math.hypot((at % 21) - 5, Math.floor(at / 21) - 7) <= 3.5,
  );
  assert.deepEqual(await cellsShowing("view"), disc);
  await page.check("[value=wall]");
  await drag({ x: 7, y: 0 }, { x: 7, y: 14 });
  const seen = disc.filter((at) => at % 21 <= 7);
  assert.deepEqual(await cellsShowing("view"), seen);
  assert.equal((await cellsShowing("fog")).length, 21 * 15 - seen.length);
  await slide("radius", 1);
  assert.deepEqual([await figure("#view-key"), await figure("#fog-key")], [9, seen.length]);
  await cellsShowing("fog");
  assert.equal(await figure("#fog-key"), 9);
  await slide("radius", 8);
  for (const layer of ["view", "fog"]) await page.uncheck(`[name=${layer}]`);
});

test("the skirmishes open with a move that can attack", async () => {
  await page.check("[name=range]");
  await slide("budget", 13);
  await page.uncheck("[name=range]");
  for (const world of ["skirmish", "hexSkirmish"]) {
    await choose("world", world);
    assert.ok((await figure("#attacks-key")) > 0 && (await figure("#range-key")) > 50);
    assert.equal(await page.isHidden("[name=diagonalCost]"), world === "hexSkirmish");
    await shoot(world);
  }
});

test("two sides of units pass through the corridors, and lift the fog", async () => {
  for (const world of ["corridors", "hexCorridors"]) {
    await choose("world", world);
    assert.equal(await text("#units"), "Remove the units");
    await page.waitForFunction(
      ({ scene: { units } }) => units?.cells.some(({ x }, at) => units.teams[at] === 0 && x > 20),
      playground,
    );
    const drawn = await colours("overlay");
    assert.ok(drawn.includes("ffb0e34b") && drawn.includes("ff8a7aff"));
    await shoot(world);
    await page.check("[name=fog]");
    // The start alone cannot see as many.
    assert.ok((await figure("#fog-key")) > 13 * 17);
    await shoot(`${world}-fog`);
    await playground.evaluate(({ scene }) => {
      for (let step = 0; step < 1000 && scene.units?.states.some((state) => state !== "arrived"); step++) scene.step(1);
    });
    assert.match(await text("#units-key"), /^80 of 80 arrived, 0 stuck/);
    await page.uncheck("[name=fog]");
    await page.click("#units");
    assert.equal(await text("#units"), "Send units, one to a cell");
  }
});

test("a map with nowhere to stand has no units and no range", async () => {
  await open("rock.txt", "##");
  for (const layer of ["view", "fog", "range"]) await page.check(`[name=${layer}]`);
  await page.click("#units");
  assert.deepEqual([await text("#units"), await figure("#range-key")], ["Send units, one to a cell", 0]);
});
