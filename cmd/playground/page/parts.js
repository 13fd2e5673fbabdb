// The pieces that several views are made of.

import { button, el, fill } from "./dom.js";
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

/** @param {string} text One of the cells of explain's table. */
export function outcome(text) {
  const element = el("span", "outcome", text);
  element.dataset.outcome = text;
  return element;
}
