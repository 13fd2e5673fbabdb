// Ties the page together: a change of state becomes a question, and its answer is drawn.

import * as address from "./address.js";
import { byId, copies, el, fill } from "./dom.js";
import { download, Engine } from "./engine.js";
import { GraphView } from "./graph.js";
import { placeStop, useArrows } from "./keys.js";
import { resume, showLesson } from "./lessons.js";
import { diagnostic, showChips } from "./parts.js";
import { view } from "./views.js";

/** @import {Answer, Line, State} from "./types.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const box = /** @type {HTMLTextAreaElement} */ (byId("cmd"));
const release = /** @type {HTMLSelectElement} */ (byId("release"));
const fields = { with: /** @type {HTMLInputElement} */ (byId("with")), gpu: /** @type {HTMLInputElement} */ (byId("gpu")) };

let state = address.parse(location.hash, box.defaultValue);
/** @type {Line | undefined} The last line that had a plan. */
let older;
/** @type {Engine | undefined} */
let engine;
let shown = "";

/** @type {import("./views.js").Choose} */
const choose = {
  job: (id) => (state.job === String(id) && shownView() === "details" ? choose.nothing() : go({ job: String(id), option: "", view: "details" })),
  option: (key) => (state.option === key && shownView() === "details" ? choose.nothing() : go({ job: "", option: key, view: "details" })),
  nothing: () => go({ job: "", option: "" }),
};
const graph = new GraphView(choose.job);

export async function start() {
  listen();
  ask();
  engine = new Engine(await download(), (reply) => (reply instanceof Error ? showFailure(reply) : show(reply)));
  ask();
}

function listen() {
  address.watch(() => {
    [state, older] = [address.parse(location.hash, box.defaultValue), undefined];
    ask();
  });
  box.oninput = () => go({ cmd: box.value }, true);
  box.onkeydown = (event) => {
    // The answer is already there. A line break belongs only after a backslash.
    if (event.key === "Enter" && !event.isComposing && box.value[box.selectionStart - 1] !== "\\") event.preventDefault();
  };
  release.onchange = () => go({ release: release.value });
  for (const [key, field] of Object.entries(fields)) field.oninput = () => go({ [key]: field.value }, true);
  for (const tab of byId("tabs").querySelectorAll("button")) tab.onclick = () => go({ view: tab.value });
  useArrows(byId("tabs"), (tab) => tab.click());
  for (const id of ["options", "other-releases", "gpus"]) useArrows(byId(id));
  addEventListener("keydown", ({ key }) => key === "Escape" && (state.job || state.option) && choose.nothing());
  addEventListener("resize", fitBox);
  byId("learn").onclick = () => (byId("tutorial").hidden ? resume() : go({ lesson: "" }));
  copies(byId("copy-link"), () => address.format(state));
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
  showLesson(state);
  fitBox();
  main.ariaBusy = String(byId("status").className !== "failed" || engine !== undefined);
  engine?.ask({ ...state, older });
}

function fitBox() {
  box.style.height = "0";
  box.style.height = `${box.scrollHeight}px`;
}

function shownView() {
  return byId("panel").dataset.view;
}

/** @param {Error} error */
function showFailure(error) {
  main.ariaBusy = "false";
  byId("status").className = "failed";
  byId("status").textContent = `offdrv could not ${shown ? "answer" : "load"}: ${error.message}`;
  byId("status").hidden = false;
  fill(byId("diagnostics"), []);
  showStale(older);
}

/** @param {Answer} answer */
function show(answer) {
  older = answer.planned;
  byId("status").hidden = true;
  byId("plan").hidden = !answer.graph;
  byId("panel").hidden = !answer.graph && !answer.report;
  box.ariaInvalid = String(answer.diagnostics?.some((d) => d.severity === "error") ?? false);
  fill(byId("diagnostics"), (answer.diagnostics ?? []).map(diagnostic));
  showReleases(answer);
  showStale(answer.stale ? answer.planned : undefined);
  showCaption(answer);
  showView(answer);
  graph.show(answer);
  main.ariaBusy = "false";
}

/** @param {Line | undefined} line The older line whose plan is shown, if that is so. */
function showStale(line) {
  main.classList.toggle("stale", line !== undefined);
  byId("stale").hidden = !line;
  byId("stale").children[0].textContent = line?.cmd.slice(0, 500) ?? "";
}

/** @param {Answer} answer */
function showReleases(answer) {
  if (release.length === 1) {
    for (const { family, releases } of answer.releases) {
      const group = el("optgroup", "", ...releases.map(({ text, value }) => new Option(text, value)));
      release.append(Object.assign(group, { label: family }));
    }
  }
  release.options[0].text = answer.release ? `${answer.release} (auto)` : "Automatic";
  release.value = answer.releases.flatMap((family) => family.releases).find((r) => r.chosen)?.value ?? "";
}

/** @param {Answer} answer */
function showCaption({ graph, job }) {
  byId("title").textContent = graph?.title ?? "";
  byId("count").textContent = graph?.count ?? "";
  showChips(byId("options"), graph?.options, choose.option);
  for (const chip of byId("options").querySelectorAll("button")) {
    const reaches = job?.options?.includes(chip.value) ?? false;
    chip.classList.toggle("reached", reaches);
    chip.classList.toggle("missed", job !== undefined && !reaches);
  }
}

/** @param {Answer} answer */
function showView(answer) {
  const { view: name, job, option, report } = answer;
  byId("panel").dataset.view = name;
  byId("panel").classList.toggle("chosen", name === "details" && Boolean(job ?? option));
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaSelected = String(tab.value === name);
  placeStop(byId("tabs"));
  byId("view").setAttribute("aria-labelledby", `tab-${name}`);
  showQuestion("compare", "with", "other-releases", answer);
  showQuestion("runs-on", "gpu", "gpus", answer);
  fill(byId("content"), view(answer, choose));
  const subject = JSON.stringify([name, job?.id, option?.key, report?.subject]);
  if (subject !== shown) byId("view").scrollTo(0, 0);
  shown = subject;
}

/**
 * Shows the field and the suggestions of a view that asks for something.
 * @param {string} name
 * @param {keyof fields} key
 * @param {string} toolbar
 * @param {Answer} answer
 */
function showQuestion(name, key, toolbar, { view, report }) {
  byId(`ask-${name}`).hidden = view !== name;
  if (view !== name) return;
  const text = document.activeElement === fields[key] ? state[key] : state[key] || (report?.subject ?? "");
  if (fields[key].value !== text) fields[key].value = text;
  showChips(byId(toolbar), report?.choices, (value) => go({ [key]: value }));
}
