// Runs offdrv off the page's thread. The first message is the compiled module. Each
// later one is a file to hold, or a question. Every message gets one reply, and
// while a file is read there are reports of progress before it.

/**
 * @typedef {object} Scope
 * @property {(url: string) => void} importScripts
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @property {new () => {readAsArrayBuffer(blob: Blob): ArrayBuffer}} FileReaderSync
 * @property {(question: string) => string | undefined} answer Set by the Go program; undefined if that crashed.
 * @property {(name: string, size: number, read: (start: number, length: number) => Uint8Array | string) => void} hold Likewise.
 * @property {(done: string) => void} progress Called by the Go program.
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** The bytes that are read at once, since each read is slow to start and offdrv asks for small pieces. */
const sliceSize = 2 << 20;
/** The milliseconds between two reports of progress. */
const reportEvery = 100;

let reported = 0;
scope.progress = (/** @type {string} */ done) => {
  if (performance.now() - reported < reportEvery) return;
  reported = performance.now();
  postMessage({ progress: done });
};

/** @param {WebAssembly.Module} module */
async function launch(module) {
  scope.importScripts("wasm_exec.js");
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(module, go.importObject));
}

/**
 * Lets offdrv read a file in slices, so that it is never all in memory.
 * @param {File} file
 */
function offer(file) {
  const reader = new scope.FileReaderSync();
  let [first, slice] = [0, new Uint8Array()];
  scope.hold(file.name, file.size, (start, length) => {
    try {
      if (start < first || start + length > first + slice.length) {
        slice = new Uint8Array(reader.readAsArrayBuffer(file.slice(start, start + Math.max(length, sliceSize))));
        first = start;
      }
      return slice.subarray(start - first, start - first + length);
    } catch (error) {
      return `the browser cannot read it: ${error}`;
    }
  });
}

/** @param {WebAssembly.Module | File | string} message */
async function reply(message) {
  if (typeof message === "string") return scope.answer(message);
  if (message instanceof File) offer(message);
  else await launch(message);
  return "";
}

self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module | File | string>} */ { data }) => {
  try {
    const text = await reply(data);
    postMessage(text === undefined ? { error: "it stopped, perhaps for lack of memory" } : { text });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
