// The lab's pictures: curves of every run, and images of weights and digits.

import { element } from "../dom.js";

const WIDTH = 320;
const HEIGHT = 200;
const FRAME = { left: 44, right: WIDTH - 10, top: 24, bottom: HEIGHT - 38 };
const DASHES = ["", "7 3", "2 3"];
const COLOURS = ["#2b8cce", "#dd6b16", "#009e73", "#cc79a7", "#b08900"];

// Both scales stretch the part where good runs differ, and leave room for bad ones.
const LOSS = {
  title: "validation loss",
  values: "losses",
  stretch: (loss) => Math.asinh(loss / 0.2),
  range: [0, 2.5],
  ticks: [-1000, -100, -10, -1, 0, 0.3, 1, 3, 10, 100, 1000],
  label: (loss) => String(loss).replace("-", "−"),
};
const ACCURACY = {
  title: "validation accuracy",
  values: "accuracies",
  stretch: (accuracy) => -Math.log(1.002 - accuracy),
  range: [0, 0.95],
  ticks: [0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99],
  label: (accuracy) => `${100 * accuracy}%`,
};

const look = (number) =>
  `fill="none" stroke="${COLOURS[number % COLOURS.length]}" stroke-width="2.5"
   stroke-dasharray="${DASHES[number % DASHES.length]}"`;
const text = (x, y, anchor, words) => `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;

export const swatch = (number) =>
  `<svg width="28" height="8" aria-hidden="true"><path d="M0 4H28" ${look(number)}/></svg>`;

function chart(runs, { title, values, stretch, range, ticks, label }) {
  const all = [...range, ...runs.flatMap((run) => run[values])];
  const low = Math.min(...all);
  const high = Math.max(...all);
  const epochs = Math.max(1, ...runs.map((run) => run.settings.epochs));
  const x = (epoch) => FRAME.left + ((FRAME.right - FRAME.left) * epoch) / epochs;
  const y = (value) =>
    FRAME.bottom + ((FRAME.top - FRAME.bottom) * (stretch(value) - stretch(low))) / (stretch(high) - stretch(low));
  const grid = ticks.filter((tick) => low <= tick && tick <= high).map((tick) =>
    `<path d="M${FRAME.left} ${y(tick)}H${FRAME.right}" stroke="#8885"/>` +
    text(FRAME.left - 5, y(tick) + 4, "end", label(tick)));
  const every = Math.ceil(epochs / 6);
  const marks = Array.from({ length: Math.floor(epochs / every) + 1 }, (_, k) =>
    text(x(k * every), FRAME.bottom + 16, "middle", k * every));
  const curves = runs.map((run, number) =>
    `<polyline points="${run.epochs.map((epoch, k) => [x(epoch), y(run[values][k])])}" ${look(number)}/>`);
  return `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The ${title} of each run, against epochs">
    ${text(FRAME.left, 12, "start", title)}${text(x(epochs / 2), HEIGHT - 4, "middle", "epochs")}
    ${[...grid, ...marks, ...curves].join("")}</svg>`;
}

export const charts = (runs) => chart(runs, LOSS) + chart(runs, ACCURACY);

// `colours` holds red, green and blue for each pixel, row by row.
function picture(colours, width, caption, description) {
  const height = colours.length / width;
  const canvas = element("canvas", { width, height, role: "img", ariaLabel: description });
  const bytes = Uint8ClampedArray.from(colours.flatMap((colour) => [...colour, 255]));
  canvas.getContext("2d").putImageData(new ImageData(bytes, width), 0, 0);
  return element("div", {}, canvas, element("span", {}, caption));
}

export function weightPicture(rows, digit) {
  const colours = rows.flat().map((percent) =>
    (percent > 0 ? [5, 80, 160] : [180, 20, 30]).map((full) => 255 + ((full - 255) * Math.abs(percent)) / 100));
  return picture(colours, rows[0].length, digit, `The weights of the digit ${digit}`);
}

export const digitPicture = (pixels, label, answer) =>
  picture(pixels.map((grey) => [grey, grey, grey]), 28, `${label}→${answer}`, `A ${label}, read as ${answer}`);
