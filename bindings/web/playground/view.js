// Draws a scene on two canvases: a backdrop that seldom changes, and over it all that moves.
import { AGENT_RADIUS } from "./agents.js";
import { Camera } from "./camera.js";
import { SIDE_COLOURS, THREAT_COLOUR, dangerColours, flowColours, groundColours, searchColour } from "./colours.js";
import { Latest } from "./latest.js";
import { INK, Pen } from "./pen.js";
import { Raster } from "./raster.js";
import { TacticsView } from "./tactics.js";
/** @import { Cell, Point } from "../wayfield/types.js" */
/** @import { Settings } from "./controls.js" */
/** @import { Route, Scene } from "./scene.js" */

export const MARKER_RADIUS = 12;
const AGENT_COLOURS = ["#ffffff", "#9ff3ff", "#ffe9a8"];
/** In CSS pixels. */
const ARROW_SPACING = 17;

export class View {
  #scene;
  #canvases;
  #raster;
  #tactics;
  /** @type {Record<"ground" | "flow" | "danger" | "searched", Latest<OffscreenCanvas>>} */
  #pictures = { ground: new Latest(), flow: new Latest(), danger: new Latest(), searched: new Latest() };
  /** @type {Latest<void>} */
  #backdrop = new Latest();
  /** @type {Point | undefined} Where the brush is. */
  brush;

  /**
   * @param {Scene} scene
   * @param {Record<"backdrop" | "overlay", HTMLCanvasElement>} canvases
   */
  constructor(scene, canvases) {
    this.#scene = scene;
    this.#canvases = canvases;
    this.#raster = new Raster(scene.grid);
    this.#tactics = new TacticsView(scene, this.#raster);
    this.camera = new Camera(scene.grid.extent, canvases.overlay.clientWidth, canvases.overlay.clientHeight);
  }

  /**
   * @param {Settings} settings
   * @param {Route} route
   * @param {number} progress How much of the search to show, from 0 to 1.
   */
  draw(settings, route, progress) {
    const { clientWidth, clientHeight } = this.#canvases.overlay;
    const { extent, width, height, zoom, focus } = this.camera;
    if (width !== clientWidth || height !== clientHeight)
      this.camera = new Camera(extent, clientWidth, clientHeight, zoom, focus);
    this.#drawBackdrop(settings, route.visited, progress);

    const [scene, pen] = [this.#scene, new Pen(this.#canvases.overlay, this.camera)];
    this.#drawAgents(pen);
    this.#tactics.draw(pen, settings);
    // The route would hide armies and units, which keep to it, and it knows nothing of enemies.
    if (progress === 1 && !scene.agents?.areArmies && !scene.units && !settings.range) this.#drawRoute(pen, route);
    for (const threat of settings.influence ? scene.threats : [])
      pen.badge(scene.grid.centre(threat), 9, THREAT_COLOUR, INK, "!");
    const { start, goal } = scene.ends();
    pen.badge(scene.bodyCentre(start), MARKER_RADIUS, "#4be3b0", INK, "S");
    pen.badge(scene.bodyCentre(goal), MARKER_RADIUS, "#ff7a8a", INK, "G");
    if (this.brush && settings.tool !== "threat" && settings.tool !== "enemy")
      pen.badge(this.brush, (settings.brush * this.camera.scale) / 2, "#fff2", "#fffc");
  }

  /** @type {(settings: Settings, visited: Cell[], progress: number) => void} */
  #drawBackdrop(settings, visited, progress) {
    const [scene, pictures, raster] = [this.#scene, this.#pictures, this.#raster];
    const [costs, flow, danger] = [scene.costs(), settings.field && scene.flow(), settings.influence && scene.danger()];
    const layers = [
      pictures.ground.get([costs], () => raster.picture(groundColours(costs, scene.grid.bounds.width))),
      flow && pictures.flow.get([flow], () => raster.picture(flowColours(flow.costs))),
      visited.length > 0 &&
        pictures.searched.get([visited, progress], () => raster.picture(this.#searchColours(visited, progress))),
      danger && pictures.danger.get([danger], () => raster.picture(dangerColours(danger))),
      ...this.#tactics.layers(settings),
    ];
    const portals = settings.portals && scene.portals();
    const isDimmed = scene.agents !== undefined || settings.sectors || settings.portals;
    this.#backdrop.get([this.camera, devicePixelRatio, settings.sectors, portals, isDimmed, ...layers], () => {
      const pen = new Pen(this.#canvases.backdrop, this.camera);
      pen.context.globalAlpha = isDimmed ? 0.7 : 1;
      for (const layer of layers) if (layer) pen.picture(layer, scene.grid.isHex);
      pen.context.globalAlpha = 1;
      if (flow) this.#drawArrows(pen, flow.directions);
      if (settings.sectors) this.#drawSectors(pen);
      const size = Math.max(1.5, Math.min(10, 1.1 * this.camera.scale));
      if (portals)
        pen.lines(
          portals.map((cell) => [scene.bodyCentre(cell)]),
          [INK, 1.5 * size],
          ["#6ef0ff", size],
        );
    });
  }

  /** @type {(visited: Cell[], progress: number) => Uint32Array} */
  #searchColours(visited, progress) {
    const { grid } = this.#scene;
    const colours = new Uint32Array(grid.bounds.width * grid.bounds.height);
    const shown = Math.ceil(visited.length * progress);
    for (let at = 0; at < shown; at++) colours[grid.indexOf(visited[at])] = searchColour(at / shown);
    return colours;
  }

  /** @param {Pen} pen */
  #drawSectors(pen) {
    const { grid, sectors } = this.#scene;
    const outlines = sectors.map(({ x, y, width, height }) => {
      const [right, bottom] = [x + width - 1, y + height - 1];
      const corners = [
        { x, y },
        { x: right, y },
        { x: right, y: bottom },
        { x, y: bottom },
        { x, y },
      ];
      return corners.map((cell) => this.#scene.bodyCentre(grid.clamp(cell)));
    });
    pen.lines(outlines, ["#d6f4ff70", 1]);
  }

  /** @type {(pen: Pen, directions: Float32Array) => void} */
  #drawArrows(pen, directions) {
    const [{ grid }, { camera }] = [this.#scene, this];
    const stride = Math.ceil(ARROW_SPACING / camera.scale);
    const [low, high] = [
      { x: 0, y: 0 },
      { x: camera.width, y: camera.height },
    ].map((corner) => grid.clamp(grid.cellAt(camera.fromStage(corner))));
    const arrows = [];
    for (let row = Math.ceil(low.y / stride) * stride; row <= high.y; row += stride) {
      for (let column = Math.ceil(low.x / stride) * stride; column <= high.x; column += stride) {
        const cell = { x: column, y: row };
        const at = 2 * grid.indexOf(cell);
        if (directions[at] === 0 && directions[at + 1] === 0) continue;
        const way = grid.directionFromWorld(directions[at], directions[at + 1], grid.floorOf(cell));
        const [{ x, y }, length] = [grid.centre(cell), (0.24 * stride) / Math.hypot(way.x, way.y)];
        /** @type {(ahead: number, aside: number) => Point} */
        const point = (ahead, aside) => ({
          x: x + length * (ahead * way.x - aside * way.y),
          y: y + length * (ahead * way.y + aside * way.x),
        });
        arrows.push([point(-1, 0), point(1, 0)], [point(0.3, 0.55), point(1, 0), point(0.3, -0.55)]);
      }
    }
    pen.lines(arrows, ["#ffffff78", 1]);
  }

  /** @param {Pen} pen */
  #drawAgents(pen) {
    const TRAIL_SECONDS = 0.07;
    const { agents } = this.#scene;
    if (!agents) return;
    const streaks = agents
      .motions()
      .map(({ position, velocity }) => [
        { x: position.x - velocity.x * TRAIL_SECONDS, y: position.y - velocity.y * TRAIL_SECONDS },
        position,
      ]);
    const width = Math.max(1.6, 2 * AGENT_RADIUS * this.camera.scale);
    const colours = agents.areArmies ? SIDE_COLOURS : AGENT_COLOURS;
    colours.forEach((colour, group) =>
      pen.lines(
        streaks.filter((_, at) => (agents.areArmies ? agents.teams[at] : at % colours.length) === group),
        [colour, width],
      ),
    );
  }

  /** @type {(pen: Pen, route: Route) => void} */
  #drawRoute(pen, { points }) {
    /** @type {Point[][]} */
    const walks = [];
    const links = [];
    for (const [at, point] of points.entries()) {
      if (point.byLink && at > 0) links.push([points[at - 1], point]);
      if (point.byLink || at === 0) walks.push([]);
      walks[walks.length - 1].push(point);
    }
    const { grid, bodySize } = this.#scene;
    const breadth = (grid.isHex ? 2 * bodySize - 1 : bodySize) * this.camera.scale;
    pen.lines(links, [INK, 5], ["#ffd45e", 2, [2, 6]]);
    pen.lines(walks, ["#ffd45e55", Math.max(13, breadth)], [INK, 7], ["#ffd45e", 3.5]);
  }
}
