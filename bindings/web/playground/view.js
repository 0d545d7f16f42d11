// Draws a scene on two canvases: a backdrop that seldom changes, and over it all that moves.
import { AGENT_RADIUS } from "./agents.js";
import { Camera } from "./camera.js";
import { SIDE_COLOURS, THREAT_COLOUR, dangerColours, flowColours, groundColours, searchColour } from "./colours.js";
import { Latest } from "./latest.js";
import { INK, Pen } from "./pen.js";
import { Raster } from "./raster.js";
import { TacticsView } from "./tactics.js";
import { TERRAIN } from "./worlds.js";
/** @import { Point } from "../wayfield/types.js" */
/** @import { Settings } from "./controls.js" */
/** @import { Line, Route } from "./router.js" */
/** @import { Scene } from "./scene.js" */

export const MARKER_RADIUS = 12;
/** Of a button or a key. */
export const ZOOM_STEP = 1.6;
const END_COLOURS = { start: SIDE_COLOURS[0], goal: SIDE_COLOURS[1] };
const AGENT_COLOURS = ["#ffffff", "#9ff3ff", "#ffe9a8"];
/** In CSS pixels. */
const ARROW_SPACING = 17;
const CURSOR_MARGIN = 48;

/**
 * The route would hide armies and units, which keep to it, and it knows nothing of enemies.
 * @type {(scene: Scene, settings: Settings) => boolean}
 */
export const drawsRoute = ({ agents, units }, { range }) => !agents?.areArmies && !units && !range;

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
  /** Whether the keyboard is in use on the map. */
  showsCursor = false;
  /** @type {Route | undefined} It stays, faintly, while the next search goes on. */
  #lastRoute;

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
    /** The cell on which the keyboard acts. */
    this.cursor = scene.grid.clamp(scene.grid.cellAt(this.camera.focus));
  }

  /**
   * @param {number} factor With 0 it shows the whole map.
   * @param {Point} [about] The place on the stage that stays still.
   */
  zoom(factor, about = { x: this.camera.width / 2, y: this.camera.height / 2 }) {
    const { camera } = this;
    this.camera = camera.holding(camera.fromStage(about), about, camera.zoom * factor);
  }

  /** Pans no more than is needed to have the cursor well within the stage. */
  revealCursor() {
    const [{ camera }, centre] = [this, this.#scene.grid.centre(this.cursor)];
    /** @type {(place: number, length: number) => number} */
    const within = (place, length) => Math.max(CURSOR_MARGIN, Math.min(place, length - CURSOR_MARGIN));
    const { x, y } = camera.toStage(centre);
    const place = { x: within(x, camera.width), y: within(y, camera.height) };
    if (place.x !== x || place.y !== y) this.camera = camera.holding(centre, place, camera.zoom);
  }

  /**
   * @param {Settings} settings
   * @param {Route | undefined} route None while it is being searched for.
   * @param {number} progress How much of the search to show, from 0 to 1.
   */
  draw(settings, route, progress) {
    const { clientWidth, clientHeight } = this.#canvases.overlay;
    const { extent, width, height, zoom, focus } = this.camera;
    if (width !== clientWidth || height !== clientHeight)
      this.camera = new Camera(extent, clientWidth, clientHeight, zoom, focus);
    this.#drawBackdrop(settings, route?.visits?.cells, progress);
    this.#lastRoute = route ?? this.#lastRoute;

    const [scene, pen] = [this.#scene, new Pen(this.#canvases.overlay, this.camera)];
    this.#drawAgents(pen);
    this.#tactics.draw(pen, settings);
    if (this.#lastRoute && progress === 1 && drawsRoute(scene, settings))
      this.#drawRoute(pen, this.#lastRoute, route ? 1 : 0.35);
    for (const threat of settings.influence ? scene.threats : [])
      pen.badge(scene.grid.centre(threat), 9, THREAT_COLOUR, INK, "!");
    this.#drawEnds(pen);
    const cursor = this.showsCursor && scene.grid.centre(this.cursor);
    const brush = cursor || this.brush;
    if (brush && settings.tool in TERRAIN) pen.badge(brush, (settings.brush * this.camera.scale) / 2, "#fff2", "#fffc");
    if (cursor) this.#drawCursor(pen, cursor);
  }

  /** @param {Pen} pen An end that cannot stand where it was put is tied to a ring there. */
  #drawEnds(pen) {
    const scene = this.#scene;
    const [{ start, goal }, { marks }] = [scene.ends(), scene];
    for (const end of scene.displacedEnds()) {
      const [put, stands] = [marks[end], scene.ends()[end]].map((cell) => scene.bodyCentre(cell));
      pen.lines([[put, stands]], [END_COLOURS[end], 2, [2, 5]]);
      pen.badge(put, MARKER_RADIUS / 2, INK, END_COLOURS[end]);
    }
    pen.badge(scene.bodyCentre(start), MARKER_RADIUS, END_COLOURS.start, INK, "S");
    pen.badge(scene.bodyCentre(goal), MARKER_RADIUS, END_COLOURS.goal, INK, "G");
  }

  /** @type {(pen: Pen, centre: Point) => void} Four arms, which can be found however small the cells are. */
  #drawCursor(pen, { x, y }) {
    const reaches = [4, 16].map((pixels) => 0.5 + pixels / this.camera.scale);
    const arms = [-1, 1].flatMap((side) => [
      reaches.map((reach) => ({ x: x + side * reach, y })),
      reaches.map((reach) => ({ x, y: y + side * reach })),
    ]);
    pen.lines(arms, [INK, 6], ["#ffffff", 3]);
  }

  /** @type {(settings: Settings, visited: Int32Array | undefined, progress: number) => void} */
  #drawBackdrop(settings, visited, progress) {
    const [scene, pictures, raster] = [this.#scene, this.#pictures, this.#raster];
    const [costs, flow, danger] = [scene.costs(), settings.field && scene.flow(), settings.influence && scene.danger()];
    const layers = [
      pictures.ground.get([costs], () => raster.picture(groundColours(costs, scene.grid.bounds.width))),
      flow && pictures.flow.get([flow], () => raster.picture(flowColours(flow.costs))),
      visited &&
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

  /** @type {(visited: Int32Array, progress: number) => Uint32Array} */
  #searchColours(visited, progress) {
    const { grid } = this.#scene;
    const colours = new Uint32Array(grid.bounds.width * grid.bounds.height);
    const shown = Math.ceil(visited.length * progress);
    for (let at = 0; at < shown; at++) colours[visited[at]] = searchColour(at / shown);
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

  /** @type {(pen: Pen, route: Route, opacity: number) => void} The bold line is the search's own, as the figures are. */
  #drawRoute(pen, { info, points, smoothed }, opacity) {
    const [{ grid, bodySize }, { walks, links }] = [this.#scene, splitAtLinks(points)];
    const breadth = (grid.isHex ? 2 * bodySize - 1 : bodySize) * this.camera.scale;
    pen.context.globalAlpha = opacity;
    pen.lines(links, [INK, 5], ["#ffd45e", 2, [2, 6]]);
    // A path that winds over much of the map, as a depth-first one does, would be one blot.
    const { scale } = this.camera;
    if (scale < 9 && info.cellCount > (grid.bounds.width * grid.bounds.height) / 10)
      pen.lines(walks, [INK, scale], ["#ffd45e", 0.5 * scale]);
    else pen.lines(walks, ["#ffd45e55", Math.max(13, breadth)], [INK, 7], ["#ffd45e", 4]);
    if (smoothed) pen.lines(splitAtLinks(smoothed.points).walks, ["#ffffff", 1.75]);
    pen.context.globalAlpha = 1;
  }
}

/** @param {Line} points */
function splitAtLinks(points) {
  /** @type {Point[][]} */
  const walks = [];
  const links = [];
  for (const [at, point] of points.entries()) {
    if (point.byLink && at > 0) links.push([points[at - 1], point]);
    if (point.byLink || at === 0) walks.push([]);
    walks[walks.length - 1].push(point);
  }
  return { walks, links };
}
