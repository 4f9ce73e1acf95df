const greys = (pixels) => pixels.map((value) => Array(3).fill(255 * value));

function paint(canvas, colours) {
  const context = canvas.getContext("2d");
  const cell = canvas.width / SIDE;
  colours.forEach((colour, i) => {
    context.fillStyle = `rgb(${colour})`;
    context.fillRect((i % SIDE) * cell, Math.floor(i / SIDE) * cell, cell, cell);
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
    <div id="totals" part="detail"></div></div><input type="hidden" name="drawing" value="[]">`;
  const [pad, image, digit] = ["#pad", "[name=image]", "[name=digit]"].map((s) => root.querySelector(s));
  const context = pad.getContext("2d");
  const { drawing } = root.elements;
  image.value = 0;

  function redraw() {
    context.clearRect(0, 0, PAD, PAD);
    let x;
    if (image.value === "") {
      const strokes = JSON.parse(drawing.value);
      x = strokesToPixels(strokes);
      drawStrokes(context, strokes, PEN);
    } else {
      drawing.value = "[]";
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

  function draw(change) {
    const strokes = JSON.parse(drawing.value);
    change(strokes);
    drawing.value = JSON.stringify(strokes);
    image.value = "";
    redraw();
  }

  listenForStrokes(pad, {
    begin: (point) => draw((strokes) => strokes.push([point])),
    extend: (point) => draw((strokes) => strokes.at(-1)?.push(point)),
    hover([u, v]) {
      redraw();
      context.fillStyle = "#dd6b16";
      context.fillRect(u - 4, v - 4, 8, 8);
    },
  });
  root.querySelector("button").addEventListener("click", () => draw((strokes) => strokes.splice(0)));
  return redraw;
});
