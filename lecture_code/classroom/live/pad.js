// The drawing pad, for the live figure and the lab.
const SIDE = 28;
const BOX = 20;
const STROKE_WIDTH = 2.3;
export const PAD = 224;
export const PEN = 10;

export function drawStrokes(context, strokes, width) {
  Object.assign(context, { strokeStyle: "white", lineWidth: width, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const stroke of strokes) {
    const [u, v] = stroke[0];
    context.moveTo(u - 0.01, v); // so that a single point leaves a dot
    for (const point of stroke) context.lineTo(...point);
  }
  context.stroke();
}

// The rule of digits/pictures/_framing.py, which a browser test holds this to: widen a thin stroke,
// fit the ink into 20 x 20, then move it by whole pixels to centre its mass.
export function strokesToPixels(strokes) {
  const points = strokes.flat();
  if (!points.length) return Array(SIDE * SIDE).fill(0);
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1].map((axis) => pick(...points.map((point) => point[axis]))));
  const spans = high.map((value, axis) => value - low[axis]);
  const pen = Math.max(PEN, (Math.max(...spans) * STROKE_WIDTH) / (BOX - STROKE_WIDTH));
  const sizes = spans.map((span) => Math.round((BOX * (span + pen)) / (Math.max(...spans) + pen)));
  const render = (corner) => {
    const context = new OffscreenCanvas(SIDE, SIDE).getContext("2d");
    context.translate(...corner);
    context.scale(...sizes.map((size, axis) => size / (spans[axis] + pen)));
    context.translate(...low.map((value) => pen / 2 - value));
    drawStrokes(context, strokes, pen);
    const { data } = context.getImageData(0, 0, SIDE, SIDE);
    return Array.from({ length: SIDE * SIDE }, (_, i) => data[4 * i + 3] / 255);
  };
  const ink = render([0, 0]);
  const centre = [(i) => i % SIDE, (i) => Math.floor(i / SIDE)].map((position) =>
    ink.reduce((total, value, i) => total + value * position(i), 0) / ink.reduce((a, b) => a + b));
  return render(centre.map((value, axis) =>
    Math.min(SIDE - sizes[axis], Math.max(0, Math.round(SIDE / 2 - value)))));
}

// Pointer events cover mouse, pen and touch. Arrow keys move a pen that Space lifts and lowers.
export function listenForStrokes(pad, { begin, extend, hover }) {
  const onPad = (v) => Math.min(PAD, Math.max(0, v));
  const at = (event) => {
    const { left, top, width } = pad.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top].map((v) => onPad((v * PAD) / width));
  };
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pad.setPointerCapture(event.pointerId);
    begin(at(event));
  });
  pad.addEventListener("pointermove", (event) => {
    if (pad.hasPointerCapture(event.pointerId)) extend(at(event));
  });
  const moves = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let [pen, down] = [[PAD / 2, PAD / 4], false];
  pad.addEventListener("blur", () => (down = false));
  pad.addEventListener("keydown", (event) => {
    if (event.key === " ") {
      down = !down;
      if (down) begin(pen);
    } else if (event.key in moves) {
      pen = pen.map((v, axis) => onPad(v + 14 * moves[event.key][axis]));
      if (down) extend(pen);
    } else return;
    event.preventDefault();
    event.stopPropagation(); // or the book turns the page
    hover(pen);
  });
}
