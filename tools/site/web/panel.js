// One exercise: its editor, its buttons and its verdict. All marking is done in Python.

import { element } from "./dom.js";
import { createEditor } from "./editor.js";

const PANEL = `
  <div class="highlight"></div>
  <div class="exercise-controls">
    <button type="button" class="exercise-check">Check</button>
    <button type="button" class="exercise-reset">Reset</button>
    <button type="button" class="exercise-undo" hidden>Undo</button>
    <button type="button" class="exercise-restore" hidden>Restore what passed</button>
    <span class="exercise-state"></span>
    <label class="exercise-loading" hidden><span></span><progress></progress></label>
  </div>
  <pre class="exercise-output" hidden></pre>
  <div role="status"><pre class="exercise-verdict" hidden></pre></div>
  <p class="exercise-keys">Shift+Enter checks. Tab indents; Esc and then Tab leaves the editor.</p>`;

function write(box, text) {
  box.textContent = text;
  box.hidden = !text;
}

export class Panel {
  // Names the Check whose verdict may still be shown. Any edit withdraws it.
  #awaited = null;
  #beforeReplacing = null;

  // `exercise` holds name, variable and marking, which Python needs to judge an answer.
  constructor(cell, exercise, answer, chapter) {
    Object.assign(this, { exercise, answer, chapter });
    const title = cell.closest("section").querySelector("h3").textContent.split(":")[0];
    this.title = title;
    this.element = element("div", { className: "exercise", innerHTML: PANEL, role: "group", ariaLabel: title });
    this.element.dataset.name = exercise.name;
    this.part("keys").id = `keys-${exercise.name}`;
    cell.replaceChildren(this.element);
    this.editor = createEditor({
      parent: this.element.querySelector(".highlight"),
      code: answer.read().code,
      attributes: { "aria-label": `Your answer to ${title}`, "aria-describedby": this.part("keys").id },
      onChange: (code) => this.#edited(code),
      onFocus: () => chapter.start(this),
      onRun: () => this.check(),
    });
    this.part("check").onclick = () => this.check();
    this.part("reset").onclick = () => this.replace(answer.starter);
    this.part("restore").onclick = () => this.replace(answer.read().passed);
    this.part("undo").onclick = () => {
      this.editor.replace(this.#beforeReplacing);
      this.part("check").focus();
    };
  }

  part(name) {
    return this.element.querySelector(`.exercise-${name}`);
  }

  // Show what storage holds now.
  refresh(count) {
    const { code, passed } = this.answer.read();
    this.editor.replace(code);
    const state = code === passed ? [`✓ Passed (${count})`] : [];
    if (!this.answer.isSaved) state.push("This browser would not save your answer.");
    this.part("state").textContent = state.join(" ");
    this.part("restore").hidden = passed === null || code === passed;
  }

  #edited(code) {
    this.#awaited = null;
    this.#showVerdict("", "");
    write(this.part("output"), "");
    this.part("undo").hidden = true;
    if (code === this.answer.read().code) return;
    this.answer.update({ code });
    this.chapter.refresh();
  }

  replace(code) {
    const before = this.answer.read().code;
    if (code === before) return;
    this.editor.replace(code);
    this.#beforeReplacing = before;
    this.part("undo").hidden = false;
    this.part("undo").focus({ preventScroll: true });
  }

  // Resolves to the verdict, unless an edit has withdrawn it.
  async check(mayScroll = true) {
    if (this.#awaited) return;
    const { code } = this.answer.read();
    const check = (this.#awaited = {});
    const output = this.part("output");
    write(output, "");
    this.#showVerdict("Checking…", "waiting");
    this.chapter.start(this);
    const { passed, message } = await this.chapter.python.check(
      { ...this.exercise, code, earlier: this.chapter.passedBefore(this) },
      (text) => check === this.#awaited && write(output, output.textContent + text),
    );
    if (passed) this.answer.update({ passed: code });
    this.chapter.refresh();
    if (check !== this.#awaited) return;
    this.#awaited = null;
    this.#showVerdict(message, passed ? "right" : "wrong");
    const { top, bottom } = this.element.getBoundingClientRect();
    const hasMovedOn = bottom < 0 || top > innerHeight;
    if (mayScroll && !hasMovedOn) this.part("verdict").scrollIntoView({ block: "nearest" });
    return { passed, message };
  }

  #showVerdict(message, outcome) {
    write(this.part("verdict"), message);
    this.part("verdict").dataset.outcome = outcome;
  }
}
