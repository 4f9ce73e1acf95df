// Sliders, bars and the custom element that every figure is built from.
function format(value, places) {
  const text = Math.abs(value) >= 1e5 ? value.toExponential(3) : value.toFixed(places);
  return text.replace(/^-/, Number(text) === 0 ? "" : "−");
}

function slider(name, label, min, max, step, value) {
  return `<label class="slider"><span>${label}</span>
    <input type="range" name="${name}" min="${min}" max="${max}" step="${step}" value="${value}">
    <span aria-hidden="true">${format(value, 1)}</span></label>`;
}

const scoreSliders = (scores) =>
  scores.map((z, k) => slider(`z${k}`, `score of class ${k}`, -6, 6, 0.1, z)).join("") +
  slider("shift", "shift all", -6, 6, 0.1, 0);

const sliderValue = (root, name) => root.querySelector(`[name=${name}]`).valueAsNumber;
const shiftedScores = (root) =>
  [0, 1, 2].map((k) => sliderValue(root, `z${k}`) + sliderValue(root, "shift"));

// A titled list of bars on a scale from low to high, with a line of text under it.
function bars(id, title, values, { low = 0, high = 1, places = 4, foot = "", wrong = false }) {
  const percent = (value) => (100 * (value - low)) / (high - low);
  const rows = values.map((value, k) => {
    const [from, to] = [Math.min(value, 0), Math.max(value, 0)].map(percent);
    return `<div class="row"><span>${k}</span><span class="track">
      <span class="bar ${wrong || value < 0 ? "warm" : ""}"
        style="margin-left:${from}%;width:${to - from}%"></span></span>
      <span class="value">${format(value, places)}</span></div>`;
  });
  return `<div id="${id}" role="group" aria-label="${title}"><b>${title}</b>${rows.join("")}
    <div class="foot">${foot}</div></div>`;
}

// build(root, settings) fills the figure and returns the function that redraws it.
function defineFigure(name, build) {
  if (customElements.get(name)) return;
  customElements.define(name, class extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return;
      this.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
      this.attachShadow({ mode: "open" }).innerHTML =
        `<style>${STYLE}</style><form></form><slot></slot>`;
      const root = this.shadowRoot.querySelector("form");
      const redraw = build(root, JSON.parse(this.dataset.settings));
      const update = () => {
        for (const input of root.querySelectorAll("[type=range]")) {
          input.nextElementSibling.textContent = format(input.valueAsNumber, 1);
        }
        redraw();
      };
      root.addEventListener("input", update);
      root.addEventListener("reset", () => setTimeout(update));
      update();
    }
  });
}
