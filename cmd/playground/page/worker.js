// Runs offdrv off the page's thread. The first message is the compiled module,
// and each later one a question. Every message gets one reply.

/**
 * @typedef {object} Scope
 * @property {(url: string) => void} importScripts
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @property {(question: string) => string | undefined} answer Set by the Go program; undefined if that crashed.
 */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (self));

/** @param {WebAssembly.Module} module */
async function launch(module) {
  scope.importScripts("wasm_exec.js");
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(module, go.importObject));
  return "";
}

self.onmessage = async (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  try {
    const text = typeof data === "string" ? scope.answer(data) : await launch(data);
    postMessage(text === undefined ? { error: "it stopped, perhaps for lack of memory" } : { text });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
