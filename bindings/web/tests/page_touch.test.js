// Uses the playground on a phone. Touches go in through the browser's input, as a screen's do. The tests run in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Model, lengthOf } from "./model.js";
import { near } from "./setup.js";
import { visit } from "./visit.js";
/** @import { Point } from "../wayfield/types.js" */

const SCREENS = {
  small: { width: 320, height: 568 },
  landscape: { width: 740, height: 340 },
  portrait: { width: 390, height: 664 },
};
const phone = await visit({ viewport: SCREENS.portrait, isMobile: true, hasTouch: true });
const { page, playground, frame, terrain, zoom, text, cost, ends, choose, slide, shoot, place, open } = phone;
const session = await page.context().newCDPSession(page);

/** @type {(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel", ...fingers: Point[]) => Promise<void>} */
async function touch(type, ...fingers) {
  await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((point, id) => ({ ...point, id })) });
  await frame();
}

/** @type {(from: Point, to: Point) => Promise<void>} */
async function swipe(from, to) {
  await touch("touchStart", from);
  await touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
  await touch("touchMove", to);
  await touch("touchEnd");
}

/** @type {(point: Point, right: number, down?: number) => Point} */
const beside = ({ x, y }, right, down = 0) => ({ x: x + right, y: y + down });
const canUndo = async () => (await page.getAttribute("#undo", "aria-disabled")) === "false";

const model = new Model(40, new Uint8Array(40 * 26).fill(1));
const [start, goal, middle] = [
  { x: 3, y: 20 },
  { x: 36, y: 5 },
  { x: 20, y: 13 },
];

test("a pinch zooms about the fingers, and paints nothing", async () => {
  await shoot("phone-opening");
  const [before, cell] = [await terrain(), { x: 120, y: 80 }];
  const centre = await place(cell);
  // The first finger lands early, and either rests or has begun to slide.
  for (const slip of [0, 20]) {
    await touch("touchStart", beside(centre, -30 + slip));
    await touch("touchMove", beside(centre, -30));
    assert.equal((await terrain()) === before, slip === 0);
    await touch("touchStart", beside(centre, -30), beside(centre, 30));
    await touch("touchMove", beside(centre, -90), beside(centre, 90));
    near(await zoom(), 3, 0.01);
    near(lengthOf([await place(cell), centre]), 0, 1);
    await touch("touchMove", beside(centre, -70, 25), beside(centre, 110, 25));
    near(lengthOf([await place(cell), beside(centre, 20, 25)]), 0, 1);
    // The finger that stays pans.
    await session.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [{ ...beside(centre, 110, 25), id: 1 }],
    });
    await touch("touchMove", beside(centre, -10, 25));
    near(lengthOf([await place(cell), beside(centre, 80, 25)]), 0, 1);
    await touch("touchEnd");
    assert.deepEqual([(await terrain()) === before, await canUndo()], [true, false]);
    assert.equal(await page.evaluate(() => visualViewport?.scale), 1);
    await page.tap("#zoom-fit");
    assert.equal(await zoom(), 1);
  }
});

test("a finger drags the ends, draws and dots, and each is one step to undo", async () => {
  await open("field.txt", model.rows());
  await choose("search", "optimal");
  await slide("brush", 1);
  await swipe(beside(await place((await ends()).start), 14, -12), await place(start));
  await swipe(await place((await ends()).goal), await place(goal));
  assert.deepEqual([await ends(), await terrain()], [{ start, goal }, model.terrain.join()]);
  await swipe(await place({ x: 15, y: 3 }), await place({ x: 15, y: 25 }));
  model.fill(15, 3, 1, 23, 0);
  const walled = model.terrain.join();
  const dot = await place(middle);
  await page.touchscreen.tap(dot.x, dot.y);
  model.fill(middle.x, middle.y, 1, 1, 0);
  near(await cost(), model.least(start, goal), 0.006);
  assert.equal(await terrain(), model.terrain.join());
  await page.tap("#undo");
  assert.equal(await terrain(), walled);
  await page.tap("#redo");
  assert.equal(await terrain(), model.terrain.join());
});

test("a second finger keeps a long stroke, and a cancelled touch leaves no mark", async () => {
  const [from, to] = [await place({ x: 25, y: 10 }), await place({ x: 25, y: 22 })];
  await touch("touchStart", from);
  await touch("touchMove", beside(from, 20));
  await touch("touchCancel");
  assert.equal(await terrain(), model.terrain.join());
  await touch("touchStart", from);
  await touch("touchMove", to);
  await touch("touchStart", to, beside(to, 50));
  await touch("touchEnd");
  model.fill(25, 10, 1, 13, 0);
  assert.equal(await terrain(), model.terrain.join());
});

test("a pinch places no threat, and one finger pans with the Pan tool", async () => {
  const centre = await place(middle);
  await page.tap("[value=threat]");
  await touch("touchStart", beside(centre, -10));
  await touch("touchMove", beside(centre, -30));
  await touch("touchStart", beside(centre, -30), beside(centre, 30));
  await touch("touchMove", beside(centre, -60), beside(centre, 60));
  await touch("touchEnd");
  assert.deepEqual(
    [await playground.evaluate(({ scene }) => scene.threats), await page.isChecked("[name=influence]")],
    [[], false],
  );
  await page.tap("[value=pan]");
  await swipe(centre, beside(centre, 40, 30));
  near(lengthOf([await place(middle), beside(centre, 40, 30)]), 0, 1);
  await page.tap("#zoom-out");
  near(await zoom(), 2 / 1.6, 0.01);
  assert.equal(await terrain(), model.terrain.join());
  await page.tap("#zoom-fit");
});

/** The texts on show that reach past the screen, or past a box that clips them. */
const cutOff = () =>
  page.$$eval("#result :is(h2, p), #legend p, #messages :is(p, span), #figures :is(h2, th, td, dt, dd)", (elements) =>
    elements.flatMap((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const [words, box] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
      const isBelow = words.bottom > innerHeight && !element.closest("#panel");
      const isCut = words.left < 0 || words.top < 0 || words.right > Math.min(innerWidth, box.right + 1) || isBelow;
      return isCut && element.textContent ? [element.textContent] : [];
    }),
  );

test("on each screen the map stays put while the controls scroll, and no message is cut off", async () => {
  await page.tap("[value=wall]");
  await swipe(await place({ x: 28, y: goal.y }), await place({ x: 39, y: goal.y }));
  await choose("search", "iterativeDeepening");
  await choose("workLimit", "1000");
  await open("a_level_with_a_very_long_name_and_no_spaces_in_it_at_all.txt", "...\n..\n");
  assert.match(await text("#outcome"), /^Stopped at the work limit/);
  for (const [name, screen] of Object.entries(SCREENS)) {
    await page.setViewportSize(screen);
    await page.$eval("#panel", (panel) => panel.scrollTo(0, 0));
    await shoot(`phone-${name}`);
    const [stage, panel] = await Promise.all(
      ["#stage", "#panel"].map(async (id) => (await page.locator(id).boundingBox()) ?? assert.fail(`${id} is hidden`)),
    );
    assert.ok(stage.height >= 220 && stage.width >= 320 && panel.height >= 150, name);
    await swipe({ x: 6, y: screen.height - 10 }, { x: 6, y: screen.height - 140 });
    assert.ok(await page.$eval("#panel", (element) => element.scrollTop > 50), name);
    await page.locator("#step-time").scrollIntoViewIfNeeded();
    assert.deepEqual([await page.locator("#stage").boundingBox(), await cutOff()], [stage, []], name);
    assert.ok(await page.$eval("#panel", (element) => element.scrollWidth <= element.clientWidth), name);
    await shoot(`phone-${name}-scrolled`);
  }
});
