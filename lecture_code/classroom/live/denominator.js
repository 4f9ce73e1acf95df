// Both sides share one fixed scale, wide enough for every setting of the sliders.
const LOG_SCALE = { place: (value) => (Math.log10(value) + 6) / 12, marks: ["10⁻⁶", "1", "10⁶"] };

defineFigure("live-denominator", (root, { scores }) => {
  root.innerHTML = `${scoreSliders(scores)}<div class="panels"></div>
    <div class="buttons"><button type="button" id="step">Step</button><button type="reset">Reset</button></div>
    <p role="status"></p><input type="hidden" name="counter" value="1">`;
  const { counter } = root.elements;

  function redraw() {
    const steps = Number(counter.value);
    const z = shiftedScores(root);
    const [exponentials, right] = [z.map(Math.exp), softmax(z)];
    let p = z.map(() => 1 / z.length);
    const sums = [sum(p)];
    for (let step = 0; step < steps; step++) {
      p = exponentials.map((value) => value / sum(p));
      sums.push(sum(p));
    }
    const panel = (id, title, values, denominator) =>
      bars(id, title, values, {
        scale: LOG_SCALE, show: formatPositive, wrong: id === "mistaken",
        foot: `denominator: ${formatPositive(denominator)}<br>sum: <b>${formatPositive(sum(values))}</b>`,
      });
    root.querySelector(".panels").innerHTML =
      panel("mistaken", "mistaken: divide by the sum of p", p, sums.at(-2)) +
      panel("right", "right: divide by Z", right, sum(exponentials));
    root.querySelector("[role=status]").textContent =
      `Step ${steps}, from equal probabilities. Sums so far: ${steps > 5 ? "… " : ""}` +
      sums.slice(-6).map((total) => (total < 0.1 ? formatPositive(total) : format(total, 2))).join(" → ");
  }
  root.querySelector("#step").addEventListener("click", () => {
    counter.value++;
    redraw();
  });
  // New scores start a new loop. Its even steps are softmax, and would hide a shift.
  for (const change of ["input", "reset"]) root.addEventListener(change, () => (counter.value = 1));
  return redraw;
});
