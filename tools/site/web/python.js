// The page's side of the worker that runs Python.

const TIME_LIMIT_SECONDS = 10;
// How long loading may go with no progress: while files arrive, and then while Python starts.
const DOWNLOAD_SECONDS = 20;
const START_SECONDS = 60;

export class Python {
  #worker;
  #ready;
  #hasFiles = false;
  #queue = Promise.resolve();

  constructor(workerUrl, onProgress) {
    this.workerUrl = workerUrl;
    this.onProgress = onProgress;
  }

  // Resolves to null, or to the reason that Python could not start.
  start() {
    this.#ready ??= new Promise((resolve) => {
      let timer;
      const settle = (failure) => {
        clearTimeout(timer);
        this.onProgress(null);
        if (failure) this.#stop();
        resolve(failure);
      };
      const advance = (share) => {
        clearTimeout(timer);
        const seconds = share < 1 ? DOWNLOAD_SECONDS : START_SECONDS;
        timer = setTimeout(settle, 1000 * seconds, `nothing arrived for ${seconds} seconds`);
        this.onProgress(share);
      };
      advance(0);
      this.#worker = new Worker(this.workerUrl, { type: "module" });
      this.#worker.onerror = () => settle("a file did not arrive");
      this.#worker.onmessage = ({ data }) =>
        "progress" in data ? advance(data.progress) : settle(data.failure ?? null);
    });
    return this.#ready;
  }

  // Resolves to { passed, message }, or to a message alone if Python could not start.
  check(request, onOutput) {
    return this.#inTurn(() => this.#run({ request }, onOutput), "Check");
  }

  // `files` are MNIST's. Each new worker needs them once.
  lab(request, files) {
    return this.#inTurn(() => {
      const unsent = this.#hasFiles ? {} : files;
      this.#hasFiles = true;
      return this.#run({ request, files: unsent }, () => {});
    }, "Train");
  }

  #inTurn(run, button) {
    this.#queue = this.#queue.then(async () => {
      const failure = await this.start();
      if (!failure) return run();
      const message = `Python could not start: ${failure}. Check your connection, and press ${button} to try again.`;
      return { message, wasCutOff: true };
    });
    return this.#queue;
  }

  #run(request, onOutput) {
    return new Promise((resolve) => {
      let held = "";
      const giveUp = (message) => {
        clearTimeout(timer);
        onOutput(held);
        this.#stop();
        this.start();
        resolve({ passed: false, message, wasCutOff: true });
      };
      const timer = setTimeout(
        giveUp,
        1000 * TIME_LIMIT_SECONDS,
        `Stopped after ${TIME_LIMIT_SECONDS} seconds. Is there a loop that never ends?`,
      );
      this.#worker.onmessage = ({ data }) => {
        if ("output" in data) return onOutput(data.output);
        if ("held" in data) return (held += data.held);
        if ("failure" in data) return giveUp(`Your code made Python crash: ${data.failure}`);
        clearTimeout(timer);
        resolve(data);
      };
      this.#worker.postMessage(request);
    });
  }

  #stop() {
    this.#worker.terminate();
    this.#ready = undefined;
    this.#hasFiles = false;
  }
}
