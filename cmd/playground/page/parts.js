// The pieces that several views are made of.

import { button, copies, el, fill } from "./dom.js";
import { placeStop } from "./keys.js";

/** @import {Choice, Diagnostic} from "./types.js" */

/** @param {Diagnostic} diagnostic */
export function diagnostic({ severity, text, notes = [] }) {
  const body = el("div", "", el("p", "", text), ...notes.map((note) => el("p", "note", note)));
  return el("div", `diagnostic ${severity}`, el("b", "", severity), body);
}

/**
 * @param {Choice} choice
 * @param {(value: string) => void} choose
 */
export function chip({ value, text, chosen = false }, choose) {
  const element = button("chip", value, () => choose(value), text);
  element.ariaPressed = String(chosen);
  return element;
}

/**
 * @param {HTMLElement} toolbar
 * @param {Choice[] | undefined} choices
 * @param {(value: string) => void} choose
 */
export function showChips(toolbar, choices, choose) {
  fill(toolbar, (choices ?? []).map((choice) => chip(choice, choose)));
  placeStop(toolbar);
}

/** @param {string} text One of the cells of explain's table, or a verdict. */
export function outcome(text) {
  const element = el("span", "outcome", text);
  element.dataset.outcome = text;
  return element;
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  return copies(el("button", "button", label), () => text);
}

/**
 * Makes a table whose rows start with their heading. Each cell knows its column, so
 * that a narrow screen can stack the cells and still name them.
 * @param {string[]} columns
 * @param {Node[][]} rows
 */
export function table(columns, rows) {
  const cell = (/** @type {Node} */ content, /** @type {number} */ i) => {
    const element = el(i === 0 ? "th" : "td", "", content);
    element.dataset.column = columns[i];
    return element;
  };
  const head = el("tr", "", ...columns.map((name) => el("th", "", name)));
  return el("div", "table", el("table", "", el("thead", "", head), el("tbody", "", ...rows.map((row) => el("tr", "", ...row.map(cell))))));
}
