// MNIST's four files, from this site. The browser keeps them, so that they are fetched once.
// The build defines MNIST_FILES: each file's name and size.

const SILENT_SECONDS = 20;

// Resolves to the bytes of each file, by its name.
export async function fetchMnist(folder, onProgress, signal) {
  const total = Object.values(MNIST_FILES).reduce((sum, size) => sum + size);
  // A page that is not served securely has no cache, and a private window may refuse one.
  const cache = await globalThis.caches?.open("lecture-code:mnist").catch(() => null);
  const silence = new AbortController();
  let received = 0;
  let timer;
  const count = (length) => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(new Error("nothing arrived for a while")), 1000 * SILENT_SECONDS);
    onProgress((received += length) / total);
  };
  signal.addEventListener("abort", () => silence.abort());

  async function fetchOne([name, size]) {
    const url = new URL(`${name}.bin`, folder);
    const kept = await cache?.match(url);
    const response = kept ?? await fetch(url, { signal: silence.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({ transform: (chunk, out) => (count(chunk.length), out.enqueue(chunk)) });
    const bytes = new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    if (bytes.length !== size) throw new Error("a file arrived damaged");
    if (!kept) await cache?.put(url, new Response(bytes)).catch(() => null);
    return [name, bytes];
  }

  try {
    count(0);
    return Object.fromEntries(await Promise.all(Object.entries(MNIST_FILES).map(fetchOne)));
  } finally {
    clearTimeout(timer);
    silence.abort(); // if one file failed, the others must stop too
  }
}
