// Loads Pyodide, NumPy and the package, then hands each request to in_page.py or lab.py.
// The build defines NUMPY_WHEEL and TOTAL_BYTES.

const MNIST_FOLDER = "lecture_code/digits/data";
const here = (name) => new URL(name, import.meta.url).href;

function reportDownloads() {
  const plainFetch = fetch;
  let received = 0;
  const count = (chunk) => {
    received += chunk.length;
    postMessage({ progress: Math.min(1, received / TOTAL_BYTES) });
  };
  self.fetch = (...request) => {
    const arriving = plainFetch(...request);
    arriving
      .then((response) => {
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return response.clone().body.pipeTo(new WritableStream({ write: count }));
      })
      // Pyodide only logs some failed downloads, and then waits for ever.
      .catch((error) => postMessage({ failure: error.message }));
    return arriving;
  };
  return () => (self.fetch = plainFetch);
}

async function load() {
  const stopReporting = reportDownloads();
  const { loadPyodide } = await import(here("pyodide.mjs"));
  const [pyodide, ours] = await Promise.all([
    loadPyodide({ packages: [here(NUMPY_WHEEL)], stdout() {} }),
    fetch(here("course.zip")).then((response) => response.arrayBuffer()),
  ]);
  stopReporting();
  pyodide.unpackArchive(ours, "zip");
  pyodide.setStdin({ error: true });
  return pyodide;
}

function runLab(pyodide, request, files) {
  pyodide.FS.mkdirTree(`${pyodide.FS.cwd()}/${MNIST_FOLDER}`);
  for (const [name, bytes] of Object.entries(files)) pyodide.FS.writeFile(`${MNIST_FOLDER}/${name}`, bytes);
  return pyodide.pyimport("tools.answers.lab").respond(request);
}

try {
  const pyodide = await load();
  const inPage = pyodide.pyimport("tools.answers.in_page");
  onmessage = ({ data }) => {
    try {
      const show = (output) => postMessage({ output });
      const hold = (held) => postMessage({ held });
      const request = JSON.stringify(data.request);
      postMessage(JSON.parse(data.files ? runLab(pyodide, request, data.files) : inPage.respond(request, show, hold)));
    } catch (error) {
      postMessage({ failure: error.message.trim().split("\n").at(-1) });
    }
  };
  postMessage({});
} catch (error) {
  postMessage({ failure: error.message });
}
