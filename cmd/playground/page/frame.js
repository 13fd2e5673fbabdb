// Draws an answer: the diagnostics, the tabs, the open view and the graph.

import { button, byId, el, fill } from "./dom.js";
import { GraphView } from "./graph.js";
import { placeStop, useArrows } from "./keys.js";
import { diagnostic, showChips } from "./parts.js";
import { view } from "./views.js";

/** @import {Answer, Choose, State} from "./types.js" */

const release = /** @type {HTMLSelectElement} */ (byId("release"));

/** The fields that views have, by their key in the state. */
const fields = /** @type {const} */ ([
  { key: "with", toolbar: "other-releases", views: ["compare"] },
  { key: "gpu", toolbar: "gpus", views: ["runs-on", "cover"] },
]);

export class Frame {
  #choose;
  #go;
  #graph;
  #shown = "";

  /**
   * @param {Choose} choose
   * @param {(change: Partial<State>, typed?: boolean) => void} go
   */
  constructor(choose, go) {
    this.#choose = choose;
    this.#go = go;
    this.#graph = new GraphView(choose.job);
    release.onchange = () => go({ release: release.value });
    for (const { key, toolbar } of fields) {
      const field = /** @type {HTMLInputElement} */ (byId(key));
      field.oninput = () => go({ [key]: field.value }, true);
      useArrows(byId(toolbar));
    }
    byId("gpu").onpaste = (event) => {
      // A field of one line would lose the line ends of nvidia-smi's output.
      const text = event.clipboardData?.getData("text/plain").trim() ?? "";
      if (!text.includes("\n")) return;
      event.preventDefault();
      go({ gpu: text });
    };
    useArrows(byId("tabs"), (tab) => tab.click());
    useArrows(byId("options"));
  }

  /** Takes the last answer off the screen. */
  clear() {
    for (const id of ["tabs", "panel", "plan"]) byId(id).hidden = true;
    for (const id of ["diagnostics", "content"]) fill(byId(id), []);
  }

  /**
   * @param {Answer} answer
   * @param {State} state
   */
  show(answer, state) {
    byId("cmd").ariaInvalid = String(answer.diagnostics?.some((d) => d.severity === "error") ?? false);
    fill(byId("diagnostics"), (answer.diagnostics ?? []).map(diagnostic));
    showReleases(answer);
    this.#showTabs(answer);
    this.#showCaption(answer);
    this.#showView(answer, state);
    this.#graph.show(answer);
  }

  /** @param {Answer} answer */
  #showTabs({ tabs = [] }) {
    byId("tabs").hidden = tabs.length === 0;
    fill(byId("tabs"), tabs.map(({ value, text, chosen = false }) =>
      Object.assign(button("", value, () => this.#go({ view: value }), text), { id: `tab-${value}`, role: "tab", ariaSelected: String(chosen) })));
    placeStop(byId("tabs"));
  }

  /** @param {Answer} answer */
  #showCaption({ graph, job, stale, planned }) {
    byId("plan").hidden = !graph;
    byId("plan").classList.toggle("stale", stale);
    byId("stale").hidden = !stale;
    byId("stale").children[0].textContent = stale ? (planned?.cmd.slice(0, 500) ?? "") : "";
    byId("title").textContent = graph?.title ?? "";
    byId("count").textContent = graph?.count ?? "";
    showChips(byId("options"), graph?.options, this.#choose.option);
    for (const chip of byId("options").querySelectorAll("button")) {
      const reaches = job?.options?.includes(chip.value) ?? false;
      chip.classList.toggle("reached", reaches);
      chip.classList.toggle("missed", job !== undefined && !reaches);
    }
  }

  /**
   * @param {Answer} answer
   * @param {State} state
   */
  #showView(answer, state) {
    const { view: name, job, option } = answer;
    const panel = byId("panel");
    panel.hidden = !name;
    panel.dataset.view = name;
    panel.classList.toggle("chosen", Boolean(job ?? option));
    panel.setAttribute("aria-labelledby", `tab-${name}`);
    // Details follow the graph that they are about. Any other view stands first, where it is seen at once.
    const [first, second] = name === "details" ? [byId("plan"), panel] : [panel, byId("plan")];
    if (first.nextElementSibling !== second) {
      const focused = document.activeElement;
      first.after(second);
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    }
    for (const field of fields) this.#showField(field, answer, state);
    fill(byId("content"), name ? view(answer, this.#choose) : []);
    const subject = JSON.stringify([name, job?.id, option?.key]);
    if (subject !== this.#shown) panel.scrollTo(0, 0);
    this.#shown = subject;
  }

  /**
   * Shows the field and the suggestions of a view that asks for something.
   * @param {(typeof fields)[number]} field
   * @param {Answer} answer
   * @param {State} state
   */
  #showField({ key, toolbar, views }, { view, report }, state) {
    const input = /** @type {HTMLInputElement} */ (byId(key));
    byId(`ask-${key}`).hidden = !views.some((name) => name === view);
    input.disabled = report?.named ?? false;
    input.title = input.disabled ? "The line in the box names this; change it there." : "";
    const typed = document.activeElement === input && !input.disabled;
    const text = (typed ? state[key] : (report?.subject ?? "")).replaceAll("\n", " ");
    if (input.value !== text) input.value = text;
    showChips(byId(toolbar), report?.choices, (value) => this.#go({ [key]: value }));
  }
}

/** @param {Answer} answer */
function showReleases(answer) {
  if (release.length === 1) {
    for (const { family, releases } of answer.releases) {
      const group = el("optgroup", "", ...releases.map(({ text, value }) => new Option(text, value)));
      release.append(Object.assign(group, { label: family }));
    }
  }
  // The release that the line settles is the one to show, even if another was chosen before.
  release.options[0].text = answer.release ? `${answer.release} (auto)` : "Any release";
  release.value = answer.release ? "" : (answer.releases.flatMap((family) => family.releases).find((r) => r.chosen)?.value ?? "");
}
