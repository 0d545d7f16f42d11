// Uses the playground with keys alone, and reads what a screen reader is given. The tests run in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Model } from "./model.js";
import { near } from "./setup.js";
import { visit } from "./visit.js";

const desktop = await visit({ viewport: { width: 1024, height: 640 } });
const { page, playground, terrain, zoom, text, cost, ends, shoot, place, colours, open } = desktop;
const { keyboard } = page;

/** @param {string} keys With spaces between them. */
async function press(keys) {
  for (const key of keys.split(" ")) await keyboard.press(key);
}

/** @type {(selector: string, key?: string) => Promise<void>} */
async function tabTo(selector, key = "Tab") {
  for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
    assert.ok(presses < 40, `Tab does not reach ${selector}`);
    await keyboard.press(key);
  }
}

/** @param {string} words Waits until a live region says just that. */
const hear = (words) => page.getByRole("status").getByText(words, { exact: true }).waitFor({ state: "attached" });

const model = new Model(40, new Uint8Array(40 * 26).fill(1));
const [start, goal] = [
  { x: 10, y: 14 },
  { x: 30, y: 13 },
];

test("the first Tab reaches the map, which says how it is used", async () => {
  await press("Tab");
  assert.equal(await page.getByRole("application", { name: "The map" }).and(page.locator(":focus")).count(), 1);
  assert.match(await text(`#${await page.getAttribute(":focus", "aria-describedby")}`), /^Arrows move the cursor/);
  assert.ok(await page.isVisible("#keys"));
  await shoot("keyboard");
});

test("the cursor is drawn and spoken, and puts the ends", async () => {
  await open("field.txt", model.rows());
  await tabTo("[name=brush]");
  await press("Home Tab ArrowDown Tab Tab Tab ArrowLeft ArrowLeft");
  await tabTo("#overlay", "Shift+Tab");
  await hear("Column 20, row 13: cost 1");
  await press("Shift+ArrowRight g Shift+ArrowLeft Shift+ArrowLeft ArrowDown S");
  assert.deepEqual(await ends(), { start, goal });
  await hear("Column 10, row 14: cost 1, start");
  await hear(`Optimal mode: 21 cells, cost ${model.least(start, goal).toFixed(2)}`);
  await press("Shift+ArrowRight Shift+ArrowUp");
  assert.equal((await colours("overlay"))[4 * 40 + 21], "ffffffff");
});

test("Space paints a cell, draws while it is held, and the result is announced", async () => {
  await press("Shift+ArrowUp Space");
  await hear("Column 20, row 0: wall");
  model.fill(20, 0, 1, 1, 0);
  const dotted = model.terrain.join();
  assert.equal(await terrain(), dotted);
  await keyboard.down("Space");
  await press("Shift+ArrowDown Shift+ArrowDown Shift+ArrowDown");
  await keyboard.up("Space");
  await press("ArrowLeft");
  model.fill(20, 0, 1, 26, 0);
  assert.equal(await terrain(), model.terrain.join());
  await hear("Optimal mode: No path: the goal cannot be reached");

  for (const redo of ["Control+y", "Control+Shift+Z"]) {
    await press("Control+z");
    assert.equal(await terrain(), dotted);
    await hear("Undid the painting.");
    await press(redo);
    assert.equal(await terrain(), model.terrain.join());
  }
  await press("Meta+z Control+z Control+z");
  await hear("Undid the move of the start.");
  await press("Control+y");
  model.fill(20, 0, 1, 26, 1);
  near(await cost(), model.least(start, goal), 0.006);
});

test("keys zoom, and the camera follows the cursor", async () => {
  await press("+ =");
  near(await zoom(), 1.6 ** 2);
  const stage = (await page.locator("#stage").boundingBox()) ?? assert.fail("there is no stage");
  for (const key of ["Right", "Right", "Right", "Up", "Up", "Up", "Left", "Left"]) {
    await press(`Shift+Arrow${key}`);
    const { x, y } = await place(await playground.evaluate(({ view }) => view.cursor));
    assert.ok(x > stage.x && x < stage.x + stage.width && y > stage.y && y < stage.y + stage.height, key);
  }
  await press("- Control+-");
  near(await zoom(), 1.6);
  await press("0");
  assert.equal(await zoom(), 1);
});

test("Enter uses any tool, and leaving the map ends a stroke", async () => {
  await keyboard.down("Space");
  await press("Tab");
  await tabTo("[name=tool]");
  await keyboard.up("Space");
  assert.ok(await page.isHidden("#keys"));
  await press("ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight");
  await tabTo("#overlay", "Shift+Tab");
  await press("ArrowDown ArrowDown Enter");
  model.fill(19, 0, 1, 1, 0);
  assert.deepEqual(
    [await terrain(), await playground.evaluate(({ scene }) => scene.threats)],
    [model.terrain.join(), [{ x: 19, y: 2 }]],
  );
});
