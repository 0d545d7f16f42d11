// Opens the playground in Chromium, and gives the ways in which a test uses and reads it.
import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";
import { variable } from "./setup.js";
/** @import { BrowserContextOptions } from "playwright-core" */
/** @import { Playground } from "../playground/playground.js" */
/** @import { Cell } from "../wayfield/types.js" */

export const URL = variable("WAYFIELD_URL");

/** @param {BrowserContextOptions} device From then on, any error in the page fails the test that is running. */
export async function visit(device) {
  const browser = await chromium.launch({ executablePath: variable("CHROMIUM") });
  after(() => browser.close());
  const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);

  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("request", (request) => request.url().startsWith(URL) || faults.push(`it asked for ${request.url()}`));
  afterEach(() => assert.deepEqual(faults.splice(0), []));

  await page.goto(URL);
  await page.waitForSelector("#outcome:not(:empty), #error:visible, #loading a:visible");
  const playground = await page.evaluateHandle(
    async (url) => /** @type {Playground} */ ((await import(url)).playground),
    `${URL}playground/main.js`,
  );

  /** Waits for a frame that has the search's result. */
  const frame = () =>
    page.evaluate(async () => {
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      while (document.querySelector("[aria-busy=true]"));
    });
  const terrain = () => playground.evaluate(({ scene }) => scene.map.getTerrain(scene.grid.bounds).join());
  const zoom = () => frame().then(() => playground.evaluate(({ view }) => view.camera.zoom));
  const text = (/** @type {string} */ selector) => frame().then(() => page.locator(selector).innerText());
  const figure = async (/** @type {string} */ selector) => parseInt((await text(selector)).replaceAll(",", ""));
  const cost = async () => Number((await text("#outcome")).split("cost ")[1]);
  const ends = () => playground.evaluate(({ scene }) => scene.ends());
  const choose = (/** @type {string} */ name, /** @type {string} */ value) =>
    page.selectOption(`[name=${name}]`, value);
  const slide = (/** @type {string} */ name, /** @type {number} */ value) => page.fill(`[name=${name}]`, String(value));
  const shoot = (/** @type {string} */ name) =>
    frame().then(() => page.screenshot({ path: `${variable("WAYFIELD_OUTPUT")}/${name}.png` }));

  /** @param {Cell} cell Its centre in the window. */
  async function place(cell) {
    const { x, y } = await playground.evaluate(
      ({ scene, view }, at) => view.camera.toStage(scene.grid.centre(at)),
      cell,
    );
    const stage = (await page.locator("#stage").boundingBox()) ?? assert.fail("there is no stage");
    return { x: stage.x + x, y: stage.y + y };
  }

  /** @type {(from: Cell, to: Cell, button?: "left" | "right") => Promise<void>} */
  async function drag(from, to, button = "left") {
    const [press, release] = [await place(from), await place(to)];
    await page.mouse.move(press.x, press.y);
    await page.mouse.down({ button });
    await page.mouse.move(release.x, release.y, { steps: 2 });
    await page.mouse.up({ button });
    await page.mouse.move(0, 0);
  }

  /** @param {"backdrop" | "overlay"} id The colour in the middle of each cell. */
  async function colours(id) {
    await frame();
    return playground
      .evaluate(({ scene: { grid }, view }, canvasId) => {
        const { width, height } = view.camera;
        const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
          new OffscreenCanvas(width, height).getContext("2d")
        );
        copy.drawImage(/** @type {HTMLCanvasElement} */ (document.getElementById(canvasId)), 0, 0);
        const pixels = new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
        return Array.from({ length: grid.bounds.width * grid.bounds.height }, (_, at) => {
          const { x, y } = view.camera.toStage(grid.centre(grid.cellOf(at)));
          return pixels[Math.floor(y) * width + Math.floor(x)].toString(16);
        }).join();
      }, id)
      .then((list) => list.split(","));
  }

  /** @param {string} layer The cells whose colour it changes. It is left on. */
  async function cellsShowing(layer) {
    await page.uncheck(`[name=${layer}]`);
    const before = await colours("backdrop");
    await page.check(`[name=${layer}]`);
    return (await colours("backdrop")).flatMap((colour, at) => (colour === before[at] ? [] : [at]));
  }

  /** @type {(name: string, content: string | Uint8Array) => Promise<void>} Waits for the map, or for the error. */
  async function open(name, content) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
    await page.locator("[value=file], #error").filter({ hasText: name }).waitFor({ state: "attached" });
  }

  return {
    browser,
    page,
    playground,
    frame,
    terrain,
    zoom,
    text,
    figure,
    cost,
    ends,
    choose,
    slide,
    shoot,
    place,
    drag,
    colours,
    cellsShowing,
    open,
  };
}
