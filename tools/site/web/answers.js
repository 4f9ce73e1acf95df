// A reader's answer, kept in their browser. This is a stored format: see docs/exercises.md.
// Storage is the only copy: every read and every change goes to it, so tabs cannot disagree.

export class SavedAnswer {
  // Holds the answer only while the browser refuses to store it.
  #unsaved = null;

  // Until this answer is edited, it shows what passed in `earlier`, if that is given.
  constructor(bookPath, name, starter, earlier) {
    this.key = `lecture-code:answer:${bookPath}:${name}`;
    this.starter = starter;
    this.earlier = earlier;
  }

  // The editor's text, and the last text that passed, or null.
  read() {
    if (this.#unsaved) return this.#unsaved;
    try {
      const { code, passed } = JSON.parse(localStorage.getItem(this.key));
      if (typeof code === "string") return { code, passed: typeof passed === "string" ? passed : null };
    } catch {
      // There is no entry, it is damaged, or the browser forbids storage.
    }
    const passed = this.earlier?.read().passed ?? null;
    return { code: passed ?? this.starter, passed };
  }

  update(change) {
    const answer = { ...this.read(), ...change };
    try {
      localStorage.setItem(this.key, JSON.stringify({ version: 1, ...answer }));
      this.#unsaved = null;
    } catch {
      this.#unsaved = answer;
    }
  }

  get isSaved() {
    return !this.#unsaved;
  }

  // A pass belongs to the text that earned it.
  get isDone() {
    const { code, passed } = this.read();
    return code === passed;
  }
}

// Another tab may change an answer at any time. A page that was asleep misses the event.
export function onStorageChange(follow) {
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, follow);
}
