const SIDE = 28;
const BOX = 20;
const STROKE_WIDTH = 2.3;
const PAD = 224;
const PEN = 10;
const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function drawStrokes(context, strokes, width) {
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
function strokesToPixels(strokes) {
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
    sum(ink.map((value, i) => value * position(i))) / sum(ink));
  return render(centre.map((value, axis) =>
    Math.min(SIDE - sizes[axis], Math.max(0, Math.round(SIDE / 2 - value)))));
}

const greys = (pixels) => pixels.map((value) => Array(3).fill(255 * value));

function paint(canvas, colours) {
  const context = canvas.getContext("2d");
  const cell = canvas.width / SIDE;
  colours.forEach((colour, i) => {
    context.fillStyle = `rgb(${colour})`;
    context.fillRect((i % SIDE) * cell, Math.floor(i / SIDE) * cell, cell, cell);
  });
}

// Pointer events cover mouse, pen and touch. Arrow keys move a pen that Space lifts and lowers.
function listenForStrokes(pad, { begin, extend, hover }) {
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

defineFigure("live-digit", (root, settings) => {
  const [weights, images] = [new Float32Array(bytes(settings.weights).buffer), bytes(settings.images)];
  const digits = [...Array(10).keys()];
  const W = digits.map((k) => weights.subarray(785 * k, 785 * (k + 1)));
  const options = (names) => names.map((name, i) => `<option value="${i}">${name}</option>`).join("");
  root.innerHTML = `<div class="panels">
    <div><b>draw here</b>
      <div class="buttons"><canvas id="pad" width="${PAD}" height="${PAD}" tabindex="0" role="application"
        aria-label="Drawing pad. Arrow keys move the pen, and Space lowers or lifts it."></canvas>
        <canvas id="seen" part="detail" width="${SIDE}" height="${SIDE}" role="img"
          aria-label="The 28 by 28 pixels that the model is given"></canvas></div>
      <p role="status"></p>
      <div class="buttons"><button type="button">Clear</button>
        <select name="image" aria-label="test image"><option value="" hidden>pick an image</option>
        ${options(settings.labels.map((label, i) => `test image ${i}: ${label}`))}</select></div></div>
    <div id="answer"></div>
    <div><b>votes: blue for, red against</b>
      <canvas id="votes" width="${SIDE}" height="${SIDE}" role="img"
        aria-label="Each pixel times its weight, for the chosen digit"></canvas>
      <div class="buttons"><select name="digit" aria-label="digit whose votes are shown">
        <option value="">votes for the winner</option>${options(digits.map((k) => `votes for ${k}`))}
      </select></div></div>
    <div id="totals" part="detail"></div></div>`;
  const [pad, image, digit] = ["#pad", "[name=image]", "[name=digit]"].map((s) => root.querySelector(s));
  const context = pad.getContext("2d");
  let strokes = [];
  image.value = 0;

  function redraw() {
    context.clearRect(0, 0, PAD, PAD);
    let x;
    if (image.value === "") {
      x = strokesToPixels(strokes);
      drawStrokes(context, strokes, PEN);
    } else {
      strokes = [];
      x = Array.from(images.subarray(784 * image.value).subarray(0, 784), (value) => value / 255);
      paint(pad, greys(x));
    }
    paint(root.querySelector("#seen"), greys(x));
    const votes = W.map((w) => x.map((value, i) => value * w[i + 1]));
    const z = digits.map((k) => W[k][0] + sum(votes[k]));
    const p = softmax(z);
    const strongest = Math.max(1e-9, ...votes.flat().map(Math.abs));
    paint(root.querySelector("#votes"), votes[digit.value || argmax(z)].map((vote) =>
      (vote > 0 ? [5, 80, 160] : [180, 20, 30]).map((channel) =>
        255 + (channel - 255) * Math.sqrt(Math.abs(vote) / strongest))));
    const reach = Math.ceil(Math.max(...z.map(Math.abs)));
    root.querySelector("#answer").innerHTML = bars("probabilities", "probabilities", p, {});
    root.querySelector("#totals").innerHTML = bars("scores", "scores", z, {
      scale: linearScale(-reach, reach), show: (score) => format(score, 2),
    });
    root.querySelector("[role=status]").textContent = sum(x)
      ? `Read as ${argmax(p)}, with probability ${format(p[argmax(p)], 3)}.`
      : "Blank: the scores are the intercepts.";
  }

  listenForStrokes(pad, {
    begin(point) {
      image.value = "";
      strokes.push([point]);
      redraw();
    },
    extend(point) {
      strokes.at(-1)?.push(point);
      redraw();
    },
    hover([u, v]) {
      redraw();
      context.fillStyle = "#dd6b16";
      context.fillRect(u - 4, v - 4, 8, 8);
    },
  });
  root.querySelector("button").addEventListener("click", () => {
    [strokes, image.value] = [[], ""];
    redraw();
  });
  return redraw;
});
