/** @import { Point } from "../wayfield/types.js" */
/** @import { Camera } from "./camera.js" */

export const INK = "#0c1017";

/** Draws on a canvas. Positions are in the picture's units, and sizes in CSS pixels. */
export class Pen {
  /**
   * Clears the canvas, and fits it to the camera's stage.
   * @param {HTMLCanvasElement} canvas
   * @param {Camera} camera
   */
  constructor(canvas, camera) {
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.camera = camera;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.reset();
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** @param {CanvasImageSource} picture Of the camera's whole extent. */
  picture(picture, isSmooth = false) {
    const { extent, scale } = this.camera;
    const { x, y } = this.camera.toStage(extent);
    this.context.imageSmoothingEnabled = isSmooth || scale < 2;
    this.context.imageSmoothingQuality = "medium";
    this.context.drawImage(picture, x, y, extent.width * scale, extent.height * scale);
  }

  /** @type {(lines: Point[][], ...strokes: [colour: string, width: number, dashes?: number[]][]) => void} A line of one point is a dot. */
  lines(lines, ...strokes) {
    const { context, camera } = this;
    context.beginPath();
    for (const line of lines) {
      line.forEach((point, index) => {
        const { x, y } = camera.toStage(point);
        if (index === 0) context.moveTo(x - 0.01, y);
        if (index > 0 || line.length === 1) context.lineTo(x, y);
      });
    }
    for (const [colour, width, dashes = []] of strokes) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width });
      context.setLineDash(dashes);
      context.stroke();
    }
    context.setLineDash([]);
  }

  /** @type {(centre: Point, radius: number, fill: string, outline: string, letter?: string) => void} */
  badge(centre, radius, fill, outline, letter = "") {
    const { context } = this;
    const { x, y } = this.camera.toStage(centre);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: fill, strokeStyle: outline, lineWidth: letter ? 2.5 : 1 });
    context.fill();
    context.stroke();
    Object.assign(context, {
      fillStyle: outline,
      font: `700 ${1.15 * radius}px system-ui, sans-serif`,
      textAlign: "center",
    });
    context.fillText(letter, x, y + 0.42 * radius);
  }
}
