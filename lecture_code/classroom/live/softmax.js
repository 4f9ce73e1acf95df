defineFigure("live-softmax", (root, { scores }) => {
  root.innerHTML = `${scoreSliders(scores)}${slider("T", "temperature", 0.1, 10, 0.1, 1)}
    <div class="panels"></div><p role="status"></p><button type="reset">Reset</button>`;

  return () => {
    const z = shiftedScores(root).map((score) => score / sliderValue(root, "T"));
    const [exponentials, p] = [z.map(Math.exp), softmax(z)];
    const reach = Math.max(6, ...z.map(Math.abs));
    const oneHot = z.map((_, k) => Number(k === argmax(z)));
    root.querySelector(".panels").innerHTML =
      bars("scores", "scores, shifted and divided by T", z, { low: -reach, high: reach, places: 2 }) +
      bars("exponentials", "exponentials", exponentials, {
        high: sum(exponentials), foot: `their sum is the denominator: ${format(sum(exponentials), 4)}`,
      }) +
      bars("probabilities", "softmax", p, { foot: `sum: ${format(sum(p), 4)}` }) +
      bars("one-hot", "one-hot argmax", oneHot, { places: 0, foot: "sum: 1" });
    root.querySelector("[role=status]").textContent =
      `Class ${argmax(z)} leads, with probability ${format(p[argmax(z)], 4)}.`;
  };
});
