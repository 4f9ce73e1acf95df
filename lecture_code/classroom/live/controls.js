// Sliders, bars and the custom element that every figure is built from.
function format(value, places) {
  const text = Math.abs(value) >= 1e5 ? value.toExponential(3) : value.toFixed(places);
  return text.replace(/^-/, Number(text) === 0 ? "" : "−");
}

// For a number that is never 0, and so must not look it.
const formatPositive = (value) => (value < 1e-3 ? value.toExponential(2) : format(value, 4));

const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function slider(name, label, min, max, step, value) {
  const nudge = (by, sign, word) =>
    `<button type="button" data-by="${by}" tabindex="-1" aria-label="${word}">${sign}</button>`;
  return `<div class="slider"><label for="${name}">${label}</label><span aria-hidden="true"></span>
    ${nudge(-1, "−", "less")}
    <input type="range" id="${name}" name="${name}" min="${min}" max="${max}" step="${step}" value="${value}">
    ${nudge(1, "+", "more")}</div>`;
}

const scoreSliders = (scores) =>
  scores.map((z, k) => slider(`z${k}`, `score of class ${k}`, -6, 6, 0.1, z)).join("") +
  slider("shift", "shift all", -6, 6, 0.1, 0);

const sliderValue = (root, name) => root.querySelector(`[name=${name}]`).valueAsNumber;
const shiftedScores = (root) =>
  [0, 1, 2].map((k) => sliderValue(root, `z${k}`) + sliderValue(root, "shift"));

// A scale gives a value's place along a track, from 0 to 1, and names both ends.
const linearScale = (low, high) => ({
  place: (value) => (value - low) / (high - low),
  marks: [low, high].map((end) => format(end, 0)),
});

// A titled list of bars, with their scale and a line of text under them.
function bars(id, title, values, options) {
  const { scale = linearScale(0, 1), show = (value) => format(value, 4), foot = "", wrong, names } = options;
  const percent = (value) => 100 * Math.min(1, Math.max(0, scale.place(value)));
  const rows = values.map((value, k) => {
    const [from, to] = [Math.min(value, 0), Math.max(value, 0)].map(percent);
    const look = `${wrong || value < 0 ? "warm" : ""} ${scale.place(value) > 1 ? "over" : ""}`;
    return `<div class="row"><span>${names?.[k] ?? k}</span><span class="track">
      <span class="bar ${look}" style="margin-left:${from}%;width:${to - from}%"></span></span>
      <span class="value">${show(value)}</span></div>`;
  });
  const marks = scale.marks.map((mark) => `<span>${mark}</span>`).join("");
  return `<div id="${id}" role="group" aria-label="${title}"><b>${title}</b>${rows.join("")}
    <div class="row"><span></span><span class="scale">${marks}</span></div>
    <div class="foot">${foot}</div></div>`;
}

const svgText = (u, v, anchor, words) =>
  `<text x="${u}" y="${v}" text-anchor="${anchor}">${words}</text>`;
const svgPath = (points, style) => `<polyline points="${points}" fill="none" ${style}/>`;

// build(root, settings) fills the figure and returns the function that redraws it.
// The values of its controls, hidden ones too, must be its whole state: a deck copies them.
function defineFigure(name, build) {
  if (customElements.get(name)) return;
  customElements.define(name, class extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return;
      this.attachShadow({ mode: "open" }).innerHTML =
        `<style>${STYLE}</style><form></form><slot></slot>`;
      const root = this.shadowRoot.querySelector("form");
      const redraw = build(root, JSON.parse(this.dataset.settings));
      this.update = () => {
        for (const input of root.querySelectorAll("[type=range]")) {
          const places = input.step.split(".")[1].length;
          input.parentElement.querySelector("span").textContent = format(input.valueAsNumber, places);
        }
        redraw();
      };
      root.addEventListener("input", this.update);
      root.addEventListener("click", ({ target }) => {
        if (!target.dataset.by) return;
        const input = target.parentElement.querySelector("input");
        input.stepUp(Number(target.dataset.by));
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
      root.addEventListener("reset", () => setTimeout(this.update));
      // A notebook or a page would take plain keys as shortcuts. Shift+Enter stays the notebook's.
      this.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
          this.shadowRoot.activeElement.blur();
          this.closest("[tabindex]")?.focus();
        } else if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
      });
      this.update();
    }
  });
}
