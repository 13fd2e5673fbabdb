// Ties the page together: a change of state becomes a question, and its answer is drawn.

import * as address from "./address.js";
import { byId, copies } from "./dom.js";
import { download, Engine } from "./engine.js";
import { showFile, showProgress, watchFiles } from "./files.js";
import { Frame } from "./frame.js";
import { showLesson, watchLessons } from "./lessons.js";

/** @import {Answer, Choose, Line, State} from "./types.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const box = /** @type {HTMLTextAreaElement} */ (byId("cmd"));

let state = address.parse(location.hash);
/** @type {File | undefined} It takes the place of the text, and has no place in the address. */
let file;
/** @type {Line | undefined} The last line that had a graph. */
let older;
/** @type {Answer | undefined} */
let answer;
/** @type {Engine | undefined} */
let engine;

/** What was chosen in an answer, and means nothing for another subject. */
const unchosen = { view: "", command: "", job: "", option: "" };

/** @type {Choose} */
const choose = {
  job: (id) => (answer?.job?.id === id ? choose.nothing() : go({ job: answer?.graph?.jobs?.[id].key ?? "", option: "", view: "details" })),
  option: (key) => (answer?.option?.key === key ? choose.nothing() : go({ job: "", option: key, view: "details" })),
  command: (command) => go({ ...unchosen, command }),
  nothing: () => go({ job: "", option: "" }),
};
const frame = new Frame(choose, go);

export async function start() {
  listen();
  ask();
  engine = new Engine(await download(), { reply: show, progress: showProgress });
  ask();
}

function listen() {
  address.watch(() => {
    [state, file, older] = [address.parse(location.hash), undefined, undefined];
    ask();
  });
  box.oninput = (event) => {
    const pasted = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
    go({ ...(pasted && unchosen), cmd: box.value }, !pasted);
  };
  box.onkeydown = (event) => {
    // The answer is already there. A line break belongs only after a backslash, or in a log.
    const continues = box.value[box.selectionStart - 1] === "\\" || box.value.includes("\n");
    if (event.key === "Enter" && !event.isComposing && !continues) event.preventDefault();
  };
  watchFiles(hold);
  watchLessons(() => state, go);
  addEventListener("keydown", ({ key }) => key === "Escape" && (state.job || state.option) && choose.nothing());
  addEventListener("resize", fitBox);
  copies(byId("copy-link"), () => address.format(state));
}

/** @param {File | undefined} chosen */
function hold(chosen) {
  [file, older] = [chosen, undefined];
  // The answer on the screen is about something else, and reading may take a while.
  frame.clear();
  showProgress(file && "Reading");
  go(unchosen);
}

/**
 * @param {Partial<State>} change
 * @param {boolean} typed
 */
function go(change, typed = false) {
  state = { ...state, ...change };
  address.record(state, typed);
  ask();
}

/** Shows what the state alone settles, and asks for the rest. */
function ask() {
  if (box.value !== state.cmd) box.value = state.cmd;
  byId("start").hidden = Boolean(file ?? (state.cmd.trim() || state.view === "cover"));
  showFile(file);
  showLesson(state);
  fitBox();
  main.ariaBusy = String(byId("status").className !== "failed" || engine !== undefined);
  engine?.ask({ ...state, file: file?.name ?? "", older }, file);
}

function fitBox() {
  box.style.height = "0";
  box.style.height = `${box.scrollHeight}px`;
}

/** @param {Answer | Error} reply */
function show(reply) {
  showProgress(undefined);
  byId("status").hidden = !(reply instanceof Error);
  if (reply instanceof Error) {
    byId("status").className = "failed";
    byId("status").textContent = `offdrv could not ${answer ? "answer" : "load"}: ${reply.message}`;
    frame.clear();
  } else {
    [answer, older] = [reply, reply.planned];
    frame.show(reply, state);
  }
  main.ariaBusy = "false";
}
