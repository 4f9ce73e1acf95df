// Turns each starter cell of a chapter into an editor with a Check button.

import { SavedAnswer, onStorageChange } from "./answers.js";
import { element } from "./dom.js";
import { Trainer } from "./lab/trainer.js";
import { Panel } from "./panel.js";
import { Python } from "./python.js";

const STATIC = new URL(".", document.currentScript.src);
const BOOK_PATH = new URL("..", STATIC).pathname;
const FROM_A_FILE =
  "To run code here, run <code>make serve</code> and open the address that it prints.";

const lab = document.getElementById("lab-trainer");

class Chapter {
  constructor(cells, exercises) {
    this.python = new Python(new URL("python/worker.js", STATIC), (share) => this.showLoading(share));
    this.panels = exercises.map(({ name, variable, marking, starter, like }, place) => {
      const earlier = like && new SavedAnswer(BOOK_PATH, like, starter);
      const answer = new SavedAnswer(BOOK_PATH, name, starter, earlier);
      return new Panel(cells[place], { name, variable, marking }, answer, this);
    });
    if (lab) {
      const model = document.getElementById("lab-model");
      this.trainer = new Trainer(lab, model, this, exercises, new URL("mnist/", STATIC));
    }
    this.count = element("p", { className: "exercise-count" });
    cells[0].closest("section").before(this.count);
    this.refresh();
    onStorageChange(() => this.refresh());
  }

  start(panel) {
    this.active = panel;
    this.showLoading(this.loaded ?? null);
    this.python.start();
  }

  // An answer may call the functions of the earlier ones, as they last passed.
  passedBefore(panel) {
    const earlier = this.panels.slice(0, this.panels.indexOf(panel));
    return earlier.map(({ answer }) => answer.read().passed).filter((code) => code !== null);
  }

  showLoading(share) {
    this.loaded = share;
    this.trainer?.showLoading(share);
    for (const panel of this.panels) {
      const loading = panel.part("loading");
      loading.hidden = share === null || panel !== this.active;
      loading.firstChild.textContent = share < 1 ? "Loading Python" : "Starting Python";
      if (share < 1) loading.lastChild.value = share ?? 0;
      else loading.lastChild.removeAttribute("value");
    }
  }

  refresh() {
    const done = this.panels.filter(({ answer }) => answer.isDone).length;
    const count = `${done} of ${this.panels.length} done`;
    this.count.textContent = `${count}. Your answers are kept in this browser.`;
    for (const panel of this.panels) panel.refresh(count);
  }
}

const cells = [...document.querySelectorAll(".tag_starter")];
if (location.protocol === "file:") {
  for (const cell of [...cells, lab]) cell?.after(element("p", { className: "exercise-note", innerHTML: FROM_A_FILE }));
} else {
  new Chapter(cells, JSON.parse(document.getElementById("exercise-data").textContent));
}
