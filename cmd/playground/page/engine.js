// Asks the Go program, which runs in a worker, one question at a time.

/** @import {Answer, Question} from "./types.js" */

/** How many milliseconds a newer question waits before the running one is abandoned. */
const patience = 1000;

/** Downloads and compiles the program. */
export async function download() {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly, or it is turned off");
  const response = await fetch("offdrv.wasm.gzip");
  if (!response.ok) throw new Error(`the server answered ${response.status} for offdrv.wasm.gzip`);
  const inflated = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(inflated, { headers: { "Content-Type": "application/wasm" } }));
}

/**
 * @typedef {object} Listener Hears of the newest question only.
 * @property {(reply: Answer | Error) => void} reply
 * @property {(done: string) => void} progress
 */

export class Engine {
  #module;
  #listener;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {File | undefined} The file that the worker holds. */
  #held;
  /** @type {{question: Question, file?: File} | undefined} */
  #waiting;
  #running = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #deadline;

  /**
   * @param {WebAssembly.Module} module
   * @param {Listener} listener
   */
  constructor(module, listener) {
    this.#module = module;
    this.#listener = listener;
  }

  /**
   * @param {Question} question
   * @param {File} [file] The file that the question names.
   */
  ask(question, file) {
    this.#waiting = { question, file };
    if (!this.#running) this.#drain();
  }

  async #drain() {
    this.#running = true;
    while (this.#waiting) {
      const { question, file } = this.#waiting;
      this.#waiting = undefined;
      const reply = await this.#answer(question, file).catch((/** @type {Error} */ error) => {
        this.#worker?.terminate();
        this.#worker = this.#held = undefined;
        return error;
      });
      clearInterval(this.#deadline);
      if (!this.#waiting) queueMicrotask(() => this.#listener.reply(reply));
    }
    this.#running = false;
  }

  /**
   * @param {Question} question
   * @param {File} [file]
   * @returns {Promise<Answer>}
   */
  async #answer(question, file) {
    if (!this.#worker) {
      this.#worker = new Worker("worker.js");
      await this.#exchange(this.#worker, this.#module);
    }
    if (file && file !== this.#held) await this.#exchange(this.#worker, (this.#held = file));
    const abandoned = new Promise((_, reject) => {
      // A newer question about the same file waits, since it needs all that is being read.
      const isOutdated = () => this.#waiting && !(file && this.#waiting.file === file);
      this.#deadline = setInterval(() => isOutdated() && reject(new Error("a newer question came")), file ? patience / 10 : patience);
    });
    return JSON.parse(await Promise.race([this.#exchange(this.#worker, JSON.stringify(question)), abandoned]));
  }

  /**
   * Sends a message to a worker and returns its reply.
   * @param {Worker} worker
   * @param {WebAssembly.Module | File | string} message
   * @returns {Promise<string>}
   */
  #exchange(worker, message) {
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if ("progress" in data) this.#listener.progress(data.progress);
        else if ("error" in data) reject(new Error(data.error));
        else resolve(data.text);
      };
      worker.onerror = (event) => reject(new Error(event.message ?? "worker.js did not load"));
      worker.postMessage(message);
    });
  }
}
