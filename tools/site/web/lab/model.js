// What the reader does with trained weights: draw a digit, see errors, test, and download.

import { PAD, PEN, drawStrokes, listenForStrokes, strokesToPixels } from "live/pad.js";
import { element } from "../dom.js";
import { digitPicture } from "./charts.js";

const PANEL = `
  <p class="lab-owner"></p>
  <div class="lab-trained" hidden>
    <div class="lab-pad">
      <div><canvas width="${PAD}" height="${PAD}" tabindex="0" role="application"
        aria-label="Drawing pad. Arrow keys move the pen, and Space lowers or lifts it."></canvas>
        <div class="exercise-controls"><button type="button" class="lab-clear">Clear</button></div></div>
      <div><p class="lab-reading" role="status"></p><div class="lab-bars"></div></div>
    </div>
    <p>Its worst errors on the validation images, as label→answer:</p>
    <div class="lab-errors lab-pictures"></div>
    <div class="exercise-controls">
      <button type="button" class="lab-test">Show the test score</button>
      <button type="button" class="lab-download">Download the weights</button>
      <span class="lab-score" role="status"></span>
    </div>
  </div>`;

export class Model {
  #weights = null;
  #strokes = [];
  #isReading = false;

  // `ask` sends a request to Python.
  constructor(root, ask) {
    Object.assign(this, { root, ask });
    root.innerHTML = PANEL;
    this.pad = root.querySelector("canvas");
    this.show(null);
    listenForStrokes(this.pad, {
      begin: (point) => this.#draw([...this.#strokes, [point]]),
      extend: (point) => this.#draw([...this.#strokes.slice(0, -1), [...(this.#strokes.at(-1) ?? []), point]]),
      hover: ([x, y]) => {
        const context = this.#paint();
        context.fillStyle = "#dd6b16";
        context.fillRect(x - 4, y - 4, 8, 8);
      },
    });
    this.part("clear").onclick = () => this.#draw([]);
    this.part("test").onclick = () => this.#test();
    this.part("download").onclick = () =>
      element("a", { href: `data:application/octet-stream;base64,${this.#weights}`, download: "weights.npy" }).click();
  }

  part(name) {
    return this.root.querySelector(`.lab-${name}`);
  }

  // `weights` is a .npy file in base64, or null.
  async show(weights, name) {
    this.#weights = weights;
    this.part("owner").textContent = weights ? `These are the weights of ${name}.` : "Train a model first, above.";
    this.part("trained").hidden = !weights;
    this.part("score").textContent = "";
    this.part("errors").replaceChildren();
    if (!weights) return;
    this.#draw(this.#strokes);
    const { images, labels, answers, message } = await this.ask({ action: "errors", weights });
    if (weights !== this.#weights) return;
    const pictures = images?.map((image, k) => digitPicture(image, labels[k], answers[k]));
    this.part("errors").replaceChildren(...(pictures ?? [message]));
  }

  #paint() {
    const context = this.pad.getContext("2d");
    context.clearRect(0, 0, PAD, PAD);
    drawStrokes(context, this.#strokes, PEN);
    return context;
  }

  // One reading at a time, and always a last one of the finished drawing.
  async #draw(strokes) {
    this.#strokes = strokes;
    this.#paint();
    if (this.#isReading) return;
    this.#isReading = true;
    const weights = this.#weights;
    const reply = strokes.length
      ? await this.ask({ action: "read", weights, pixels: strokesToPixels(strokes) })
      : { message: "Draw a digit on the pad." };
    this.#isReading = false;
    if (!this.#weights) return;
    if (strokes !== this.#strokes || weights !== this.#weights) return this.#draw(this.#strokes);
    const { probabilities = [], digit, message } = reply;
    this.part("reading").textContent =
      message ?? `Read as ${digit}, with probability ${probabilities[digit].toFixed(3)}.`;
    this.part("bars").replaceChildren(...probabilities.map((value, k) =>
      element("label", {}, `${k} `, element("progress", { value }))));
  }

  async #test() {
    const weights = this.#weights;
    this.part("score").textContent = "Testing…";
    const { accuracy, message } = await this.ask({ action: "test", weights });
    if (weights !== this.#weights) return;
    this.part("score").textContent = message ?? `Test accuracy: ${(100 * accuracy).toFixed(1)}%`;
  }
}
