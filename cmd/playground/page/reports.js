// The views that show a verb's answer: its text, and the tables, bars and lists that go with it.

import { button, el } from "./dom.js";
import { copyButton, diagnostic, outcome, table } from "./parts.js";

/** @import {Child} from "./dom.js" */
/** @import {Build, Choose, Command, Failure, Matrix, Report, Size, Spelling} from "./types.js" */

/**
 * @param {Report} report
 * @returns {Child[]}
 */
export function reportView({ title, copies, diagnostics = [], text = [], cut, matrix, sizes, spellings }) {
  const plain = text.map((span) => span.text).join("");
  const printed = el("pre", copies ? "listing" : "finding", ...text.map((span) => el("span", span.style ?? "", span.text)));
  return [
    copies ? el("div", "heading", el("h3", "", title), copyButton("Copy", plain)) : title && el("p", "hint", title),
    ...diagnostics.map(diagnostic),
    matrix?.rows && verdicts(matrix),
    spellings && spellingList(spellings),
    sizes ? el("div", "beside", printed, bars(sizes)) : printed,
    cut && el("p", "hint", cut),
  ];
}

/** @param {Matrix} matrix */
function verdicts({ gpus, rows = [], cut }) {
  const body = rows.map(({ name, cells }) => [
    el("code", "", name),
    ...cells.map(({ verdict, jit, reason }) => el("span", "", Object.assign(outcome(verdict), { title: reason }), jit && el("small", "", " by JIT"))),
  ]);
  return el("div", "verdicts", table(["Library", ...gpus], body), el("p", "hint", cut));
}

/** @param {Size[]} sizes */
function bars(sizes) {
  const rows = sizes.flatMap(({ target, kind, text, share }) => {
    const bar = el("span", `bar ${kind}`);
    bar.style.setProperty("--share", String(share));
    return [el("dt", "", target), el("dd", "", bar, text)];
  });
  return el("div", "", el("h3", "", "Size by arch, as stored"), el("dl", "sizes", ...rows));
}

/** @param {Spelling[]} spellings */
function spellingList(spellings) {
  const rows = spellings.flatMap(({ name, text, gaps }) => [
    el("dt", "", name),
    el("dd", "", el("code", "", text), gaps && el("p", "gap", gaps)),
    el("dd", "", text && Object.assign(copyButton("Copy", text), { ariaLabel: `Copy for ${name}` })),
  ]);
  return el("dl", "spellings", ...rows);
}

/**
 * @param {Build} build
 * @param {Report} check
 * @param {Choose} choose
 * @returns {Child[]}
 */
export function buildView({ failures = [], commands = [], cut }, check, choose) {
  return [
    ...failures.map((f) => failure(f, choose)),
    commands.length > 0 && el("h3", "", "Commands for GPU code ", el("small", "hint", "Choose one to see its graph.")),
    commands.length > 0 && el("div", "commands", ...commands.map((c) => command(c, choose))),
    el("p", "hint", cut),
    el("h3", "", "What check finds"),
    ...reportView(check),
  ];
}

/**
 * @param {Failure} failure
 * @param {Choose} choose
 */
function failure({ place, message, cause, fixes = [], command }, choose) {
  const row = (/** @type {string} */ name, /** @type {Child[]} */ ...content) => [el("dt", "", name), el("dd", "", ...content)];
  return el("dl", "failure",
    ...row("What failed", el("code", "", message), " ", el("small", "hint", place), " ",
      command && button("button", `failure ${command}`, () => choose.command(command), "Show its command")),
    ...row("Why", cause),
    ...fixes.flatMap((fix) => row("Fix", fix)));
}

/**
 * @param {Command} command
 * @param {Choose} choose
 */
function command({ value, text, place, words, failed, chosen = false }, choose) {
  const element = button(failed ? "failed" : "", `command ${value}`, () => choose.command(value),
    el("b", "", text), el("small", "", failed ? `failed, ${place}` : place), el("code", "", words));
  element.ariaPressed = String(chosen);
  return element;
}
