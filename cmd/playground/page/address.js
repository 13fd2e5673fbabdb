// Keeps the page's state in the fragment of its address.

/** @import {State} from "./types.js" */

/** @type {State} */
const blank = { cmd: "", release: "", view: "", command: "", job: "", option: "", with: "", gpu: "", lesson: "" };

/**
 * Returns what a fragment says. URLSearchParams would read clang++ as "clang  ".
 * @param {string} fragment
 * @returns {State}
 */
export function parse(fragment) {
  const state = { ...blank };
  for (const pair of fragment.slice(1).split("&")) {
    const [key, ...value] = pair.split("=");
    if (Object.hasOwn(blank, key)) state[/** @type {keyof State} */ (key)] = decode(value.join("="));
  }
  return state;
}

/**
 * Undoes the escapes that are whole, since links get cut short and typed by hand.
 * @param {string} text
 */
function decode(text) {
  return text.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16))),
  );
}

/**
 * Returns the whole address of a state.
 * @param {State} state
 */
export function format(state) {
  const pairs = Object.entries(state).filter(([, value]) => value !== "");
  const fragment = pairs.map(([key, value]) => `${key}=${encodeURIComponent(value.toWellFormed())}`).join("&");
  return `${location.href.split("#")[0]}#${fragment}`;
}

/** How many milliseconds of rest end a run of typing. */
const pause = 1500;
let lastTyped = -Infinity;

/**
 * Writes a state to the address. A run of typing is one step of the history.
 * @param {State} state
 * @param {boolean} typed
 */
export function record(state, typed) {
  const continues = typed && performance.now() - lastTyped < pause;
  lastTyped = typed ? performance.now() : -Infinity;
  const address = format(state);
  if (address === location.href) return;
  try {
    history[continues ? "replaceState" : "pushState"](null, "", address);
  } catch (error) {
    // Browsers limit the length of an address and the rate of changes. The plan matters more.
    console.warn(error);
  }
}

/**
 * Calls a function when a link, Back or Forward changes the address.
 * @param {() => void} listener
 */
export function watch(listener) {
  addEventListener("popstate", () => {
    lastTyped = -Infinity;
    listener();
  });
}
