// The lab's Train button, its settings and its charts. The training itself is Python's.

import { element } from "../dom.js";
import { charts, swatch, weightPicture } from "./charts.js";
import { fetchMnist } from "./mnist.js";
import { Model } from "./model.js";

const field = (label, name, value, limits) =>
  `<label>${label}<input type="number" name="${name}" value="${value}" ${limits} required></label>`;
const PANEL = `
  <form>
    <div class="lab-settings">
      ${field("step size", "step_size", 0.5, 'min="1e-9" step="any"')}
      ${field("batch size", "batch_size", 100, 'min="1" max="5000"')}
      ${field("penalty", "l2", 0, 'min="0" step="any"')}
      ${field("epochs", "epochs", 5, 'min="1" max="100"')}
      <label>inputs<select name="features"><option value="0">pixels<option value="1">features</select></label>
      <label>images<select name="images"><option value="50000">all<option value="20000">20,000</select></label>
    </div>
    <div class="exercise-controls">
      <button class="lab-train exercise-check">Train</button>
      <button type="button" class="lab-stop" disabled>Stop</button>
      <button type="button" class="lab-fill">Use the book's code</button>
      <button type="button" class="lab-forget" hidden>Clear the chart</button>
      <progress class="lab-progress" aria-label="Progress" hidden></progress>
    </div>
  </form>
  <p class="lab-status" role="status"></p>
  <div class="lab-advice"></div>
  <div class="lab-charts"></div>
  <ol class="lab-runs"></ol>
  <div class="lab-weights lab-pictures"></div>`;

const results = ({ losses, accuracies }) => losses.length
  ? `loss ${losses.at(-1).toFixed(3).replace("-", "−")}, accuracy ${(100 * accuracies.at(-1)).toFixed(1)}%`
  : "no result yet";

export class Trainer {
  #runs = [];
  #files = null;
  // Aborts the run that is under way. It is null between runs.
  #running = null;

  // `exercises` gives, for each editor, the book's code and the chapter's exercise that is like it.
  constructor(root, modelRoot, chapter, exercises, mnistFolder) {
    Object.assign(this, { root, chapter, mnistFolder });
    root.innerHTML = PANEL;
    this.form = root.querySelector("form");
    if (matchMedia("(pointer: coarse)").matches) this.form.images.value = "20000";
    this.model = new Model(modelRoot, (request) => this.#ask(request));
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (!this.#running) this.#train();
    };
    // Python takes some seconds to start, so begin as soon as the reader reaches for the controls.
    for (const event of ["pointerover", "focusin"]) this.form.addEventListener(event, () => chapter.python.start());
    this.part("stop").onclick = () => this.#running?.abort();
    this.part("fill").onclick = () => {
      chapter.panels.forEach((panel, k) => panel.replace(exercises[k].book));
      this.#say("The book's code is in the three editors. Each has an Undo button.");
      this.part("train").focus();
    };
    this.part("forget").onclick = () => {
      this.#runs = [];
      this.#draw();
      this.part("train").focus();
    };
  }

  part(name) {
    return this.root.querySelector(`.lab-${name}`);
  }

  // While Python loads, `share` is how much of it has arrived.
  showLoading(share) {
    if (this.#running && this.#files && share !== null) this.#say("Loading Python…", share);
  }

  #ask(request) {
    return this.chapter.python.lab(request, this.#files);
  }

  #say(words, share) {
    // Writing the same words again would make a screen reader repeat them.
    if (this.part("status").textContent !== words) this.part("status").textContent = words;
    this.part("progress").hidden = share === undefined;
    this.part("progress").value = share ?? 0;
  }

  async #train() {
    const { panels, python } = this.chapter;
    const blank = panels.find(({ answer }) => answer.read().code === answer.starter);
    if (blank) return this.#say(`Write ${blank.title} first, or press “Use the book's code”.`);
    const { signal } = (this.#running = new AbortController());
    this.#showButtons();
    this.part("advice").replaceChildren();
    python.start();
    try {
      this.#files ??= await fetchMnist(this.mnistFolder, (share) => this.#say("Fetching MNIST…", share), signal);
    } catch (error) {
      this.#say(signal.aborted ? "Stopped." : `MNIST could not be fetched: ${error.message}. Press Train to try again.`);
    }
    if (this.#files) this.#say(await this.#run(signal));
    this.#running = null;
    this.#showButtons();
  }

  // Resolves to the words that end the run.
  async #run(signal) {
    const { panels } = this.chapter;
    const settings = Object.fromEntries([...new FormData(this.form)].map(([name, value]) => [name, Number(value)]));
    const answers = panels.map(({ title, answer, exercise }) =>
      ({ title, code: answer.read().code, variable: exercise.variable }));
    const run = { settings, epochs: [], losses: [], accuracies: [] };
    this.#say("Starting…", 0);
    this.model.show(null);
    let reply = await this.#ask({ action: "start", answers, settings });
    if (!reply.wasCutOff) this.#advise();
    while (reply.weights) {
      if (!this.#runs.includes(run)) this.#runs.push(run);
      Object.assign(run, reply);
      this.#draw(run);
      if (!run.epochs.length) this.#say("Working out the features…", run.prepared);
      else this.#say("Training…", run.epochs.at(-1) / settings.epochs);
      if (reply.message || signal.aborted) break;
      reply = await this.#ask({ action: "advance" });
    }
    if (run.epochs.length > 1) this.model.show(run.weights, `run ${this.#runs.length}`);
    return reply.message ?? `${signal.aborted ? "Stopped" : "Finished"}: ${results(run)}.`;
  }

  // Wrong code may train. What Check says of it goes beside the chart.
  #advise() {
    for (const panel of this.chapter.panels.filter(({ answer }) => !answer.isDone)) {
      panel.check(false).then((verdict) => {
        if (!verdict || verdict.passed) return;
        const advice = `${panel.title}: ${verdict.message.split("\n")[0]}`;
        this.part("advice").append(element("p", {}, advice));
      });
    }
  }

  #showButtons() {
    const hadFocus = document.activeElement === this.part("stop");
    this.part("stop").disabled = !this.#running;
    this.part("train").ariaDisabled = Boolean(this.#running);
    this.part("forget").hidden = Boolean(this.#running) || !this.#runs.length;
    if (hadFocus) this.part("train").focus();
  }

  #draw(latest) {
    this.part("charts").innerHTML = latest ? charts(this.#runs) : "";
    this.part("runs").innerHTML = this.#runs.map((run, number) => {
      const { step_size, batch_size, l2, features } = run.settings;
      const inputs = features ? "features" : "pixels";
      return `<li>${swatch(number)} ${inputs}, step ${step_size}, batch ${batch_size}, penalty ${l2}:
        <b>${results(run)}</b></li>`;
    }).join("");
    this.part("weights").replaceChildren(...(latest?.percent.map(weightPicture) ?? []));
    this.#showButtons();
  }
}
