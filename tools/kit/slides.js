const SMALLEST_TEXT = 18;

const isInLiveFigure = () => Boolean(document.activeElement.shadowRoot);
const leaveLiveFigure = () => document.activeElement.shadowRoot?.activeElement?.blur();

// A clicker sends PageUp and PageDown, which a focused slider would take for itself.
addEventListener("keydown", (event) => {
  const action = { PageDown: Reveal.next, PageUp: Reveal.prev, Escape() {} }[event.key];
  if (!action || !isInLiveFigure()) return;
  event.preventDefault();
  event.stopPropagation();
  leaveLiveFigure();
  action();
}, { capture: true });

// The speaker's window copies the notes without MathJax's styles, so they need plain MathML.
function useMathMlInNotes() {
  for (const formula of document.querySelectorAll(".notes mjx-container")) {
    formula.replaceWith(formula.querySelector("math"));
  }
}

// The speaker's window holds copies of this deck, in frames. Each copy tells the projector's
// window what is done to its live figures, and hears what is done to the projector's.
function shareLiveFigures(figures) {
  const projector = parent === window ? null : parent.opener;
  const others = new Set(projector ? [projector] : []);
  const controls = (figure) => [...figure.shadowRoot.querySelector("form").elements];
  const send = (number, to = others) => {
    const values = controls(figures[number]).map((control) => control.value);
    for (const other of to) other.postMessage({ liveFigure: number, values }, "*");
  };
  figures.forEach((figure, number) => {
    // A reset takes effect only after its event.
    const sendSoon = () => setTimeout(send, 0, number);
    for (const type of ["input", "click", "keyup", "pointerdown"]) figure.addEventListener(type, sendSoon, true);
    figure.addEventListener("pointermove", (event) => event.buttons && sendSoon(), true);
  });
  addEventListener("message", ({ data, source }) => {
    if (data === "a copy has opened" && source.parent.opener === window) {
      others.add(source);
      figures.forEach((_, number) => send(number, [source]));
    } else if (data.values && others.has(source)) {
      const figure = figures[data.liveFigure];
      controls(figure).forEach((control, i) => (control.value = data.values[i]));
      figure.update();
    }
  });
  projector?.postMessage("a copy has opened", "*");
}

const ready = (async () => {
  await new Promise((resolve) => addEventListener("load", resolve));
  await MathJax.startup.promise;
  useMathMlInNotes();
  await Reveal.initialize({
    width: 1024, height: 768, margin: 0, center: false, hash: true, slideNumber: "c/t",
    transition: "none", controls: false, display: "grid", scrollActivationWidth: 0,
    keyboardCondition: () => !isInLiveFigure(), plugins: [RevealNotes],
  });
  const figures = [...document.querySelectorAll("[data-settings]")];
  for (const figure of figures) figure.dataset.preventSwipe = "";
  shareLiveFigures(figures);
  Reveal.on("slidechanged", leaveLiveFigure);
})();

// The size on screen of each text under `root`. Exponents and subscripts are let off.
function* textSizes(root) {
  for (const element of root.querySelectorAll(":not(sub, sup, mjx-container *)")) {
    if (element.shadowRoot) yield* textSizes(element.shadowRoot);
    if (!element.checkVisibility()) continue;
    if (element.dataset.smallestText) {
      const { width, height } = element.getBoundingClientRect();
      const drawn = Math.min(width, (height * element.naturalWidth) / element.naturalHeight);
      yield drawn * element.dataset.smallestText;
    } else if ([...element.childNodes].some((node) => node.data?.trim())) {
      yield parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
    }
  }
}

// For the build, at 1024 x 768.
async function findFaults() {
  await ready;
  const faults = [];
  for (const [number, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(number, 0, 99);
    await document.fonts.ready;
    const body = slide.querySelector(".body");
    const name = `slide ${number + 1}, "${slide.querySelector("h2").textContent}",`;
    const over = Math.max(body.scrollHeight - body.clientHeight, body.scrollWidth - body.clientWidth);
    if (over > 1) faults.push(`${name} is too full by ${over} px`);
    const smallest = Math.min(...textSizes(slide));
    if (smallest.toFixed(1) < SMALLEST_TEXT) faults.push(`${name} has text of ${smallest.toFixed(1)} px`);
  }
  return faults;
}
