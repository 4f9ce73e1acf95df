defineFigure("live-denominator", (root, { scores }) => {
  root.innerHTML = `${scoreSliders(scores)}<div class="panels"></div>
    <div class="buttons"><button type="button">Step</button><button type="reset">Reset</button></div>
    <p role="status"></p>`;
  let steps = 1;

  function redraw() {
    const z = shiftedScores(root);
    const [exponentials, right] = [z.map(Math.exp), softmax(z)];
    let p = z.map(() => 1 / z.length);
    const sums = [sum(p)];
    for (let step = 0; step < steps; step++) {
      p = exponentials.map((value) => value / sum(p));
      sums.push(sum(p));
    }
    const high = Math.max(1, ...p);
    const foot = (denominator, values) =>
      `denominator: ${format(denominator, 4)}<br>sum: <b>${format(sum(values), 4)}</b>`;
    root.querySelector(".panels").innerHTML =
      bars("mistaken", "mistaken: divide by the sum of p", p, {
        high, wrong: true, foot: foot(sums.at(-2), p),
      }) +
      bars("right", "right: divide by Z", right, { high, foot: foot(sum(exponentials), right) });
    root.querySelector("[role=status]").textContent =
      `Step ${steps}, from equal probabilities. Sums so far: ${steps > 5 ? "… " : ""}` +
      sums.slice(-6).map((total) => format(total, 2)).join(" → ");
  }
  root.querySelector("button").addEventListener("click", () => {
    steps += 1;
    redraw();
  });
  root.addEventListener("reset", () => (steps = 1));
  return redraw;
});
