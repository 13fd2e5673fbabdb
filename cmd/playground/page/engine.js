// Asks the Go program, which runs in a worker, one question at a time.

/** @import {Answer, Question} from "./types.js" */

/** How many milliseconds a newer question waits before the running one is abandoned. */
const patience = 1000;

/** Downloads and compiles the program. */
export async function download() {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly, or it is turned off");
  const response = await fetch("offdrv.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status} for offdrv.wasm`);
  // Not compileStreaming, which fails on hosts that do not know the file's media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  #module;
  #listener;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Question | undefined} */
  #waiting;
  #running = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #deadline;

  /**
   * @param {WebAssembly.Module} module
   * @param {(reply: Answer | Error) => void} listener Hears of the newest question only.
   */
  constructor(module, listener) {
    this.#module = module;
    this.#listener = listener;
  }

  /** @param {Question} question */
  ask(question) {
    this.#waiting = question;
    if (!this.#running) this.#drain();
  }

  async #drain() {
    this.#running = true;
    while (this.#waiting) {
      const reply = await this.#answer().catch((/** @type {Error} */ error) => {
        this.#worker?.terminate();
        this.#worker = undefined;
        return error;
      });
      clearInterval(this.#deadline);
      if (!this.#waiting) queueMicrotask(() => this.#listener(reply));
    }
    this.#running = false;
  }

  /** @returns {Promise<Answer>} */
  async #answer() {
    const question = JSON.stringify(this.#waiting);
    this.#waiting = undefined;
    if (!this.#worker) {
      this.#worker = new Worker("worker.js");
      await exchange(this.#worker, this.#module);
    }
    const abandoned = new Promise((_, reject) => {
      this.#deadline = setInterval(() => this.#waiting && reject(new Error("a newer question came")), patience);
    });
    return JSON.parse(await Promise.race([exchange(this.#worker, question), abandoned]));
  }
}

/**
 * Sends a message to a worker and returns its reply.
 * @param {Worker} worker
 * @param {WebAssembly.Module | string} message
 * @returns {Promise<string>}
 */
function exchange(worker, message) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => ("error" in data ? reject(new Error(data.error)) : resolve(data.text));
    worker.onerror = (event) => reject(new Error(event.message ?? "worker.js did not load"));
    worker.postMessage(message);
  });
}
