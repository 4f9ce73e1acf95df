const SYMBOLS = [...".abcdefghijklmnopqrstuvwxyz"];
const MOST_SHOWN = 6;
// At a low temperature the model can repeat itself for ever.
const LONGEST_NAME = 20;

defineFigure("live-letters", (root, settings) => {
  const weights = new Float32Array(bytes(settings.weights).buffer);
  const width = weights.length / SYMBOLS.length;
  const context = (width - 1) / SYMBOLS.length;
  root.innerHTML = `<div class="buttons"><label for="start">start of the name</label>
      <input id="start" name="start" value="ma" size="12" maxlength="${LONGEST_NAME}"
        autocomplete="off" autocapitalize="off" spellcheck="false"></div>
    ${slider("T", "temperature", 0.1, 3, 0.1, 1)}<div class="panels"></div>
    <input type="hidden" name="sampled">
    <div class="buttons"><button>Sample a name</button><button type="reset">Reset</button></div>
    <p role="status"></p>`;
  const { start, sampled } = root.elements;
  const typed = () => start.value.normalize("NFD").toLowerCase().replace(/[^a-z]/g, "");

  function next(name) {
    const last = [...name.padStart(context, ".").slice(-context)];
    const columns = last.map((symbol, place) => 1 + SYMBOLS.length * place + SYMBOLS.indexOf(symbol));
    const scores = SYMBOLS.map((_, k) => sum([0, ...columns].map((j) => weights[k * width + j])));
    return softmax(scores.map((score) => score / sliderValue(root, "T")));
  }

  function sample(name) {
    let left = Math.random();
    const symbol = SYMBOLS[next(name).findIndex((p) => (left -= p) < 0)] ?? ".";
    return symbol === "." || name.length >= LONGEST_NAME ? name : sample(name + symbol);
  }

  function redraw() {
    const p = next(typed());
    const likeliest = [...p.keys()].sort((j, k) => p[k] - p[j]).slice(0, MOST_SHOWN);
    const shown = likeliest.map((k) => p[k]);
    root.querySelector(".panels").innerHTML =
      bars("letters", typed() ? `the next letter after “${typed()}”` : "the first letter", shown, {
        names: likeliest.map((k) => SYMBOLS[k]),
        foot: `A dot ends the name. The other ${SYMBOLS.length - MOST_SHOWN} share ${format(1 - sum(shown), 4)}.`,
      });
    const latest = sampled.value.trim().split(" ").slice(-5).join(", ");
    root.querySelector("[role=status]").textContent = `Sampled: ${latest || "nothing yet"}.`;
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    sampled.value += ` ${sample(typed()) || "(empty)"}`;
    redraw();
  });
  root.addEventListener("reset", () => (sampled.value = ""));
  return redraw;
});
