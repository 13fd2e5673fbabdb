// The views under the graph. Each turns its part of an answer into elements.

import { button, copies, el } from "./dom.js";
import { placeStop, useArrows } from "./keys.js";
import { chip, diagnostic, outcome } from "./parts.js";

/** @import {Child} from "./dom.js" */
/** @import {Answer, Graph, JobDetails, OptionDetails, Report, Story, Table, Words} from "./types.js" */
/** @typedef {{job(id: number): void, option(key: string): void, nothing(): void}} Choose */

/**
 * @param {Answer} answer
 * @param {Choose} choose
 * @returns {Child[]}
 */
export function view({ view, graph, job, option, images, targets = [], table, report }, choose) {
  if (report) return view === "listing" ? listing(report) : finding(report);
  if (table) return [optionsTable(table, choose), el("p", "hint", table.cut), stories(targets)];
  if (job) return jobDetails(job, choose);
  if (option && graph) return optionDetails(option, graph, choose);
  return [
    el("p", "hint", "Choose a job to see its command and what it is for, or an option to see where it went."),
    stories(images ? [{ name: "builds", kind: "devices", lines: images }, ...targets] : targets),
  ];
}

/** @param {Story[]} targets */
function stories(targets) {
  const rows = targets.flatMap(({ name, kind, lines }) => [el("dt", kind, name), el("dd", "", ...lines.map((line) => el("p", "", line)))]);
  return el("dl", "stories", ...rows);
}

/**
 * @param {Choose} choose
 * @param {...Child} children
 */
function heading(choose, ...children) {
  const close = button("button", "close", choose.nothing, "Close");
  close.ariaKeyShortcuts = "Escape";
  return el("div", "heading", ...children, close);
}

/**
 * @param {string} label
 * @param {string} text
 */
function copyButton(label, text) {
  return copies(el("button", "button", label), () => text);
}

/**
 * @param {string} label
 * @param {HTMLElement} group
 */
function arrowed(label, group) {
  useArrows(Object.assign(group, { role: "group", ariaLabel: label }));
  placeStop(group);
  return group;
}

/**
 * @param {JobDetails} job
 * @param {Choose} choose
 */
function jobDetails(job, choose) {
  const words = (/** @type {Words} */ { text, option }, /** @type {number} */ i) =>
    option ? button("word", `word ${i}`, () => choose.option(option), text) : el("span", i ? "" : "program", text);
  return [
    heading(choose, el("h3", "", job.title), copyButton("Copy", job.command)),
    el("p", "purpose", job.purpose),
    arrowed("Command", el("p", "command", ...job.words.flatMap((w, i) => [words(w, i), " "]))),
    job.options && el("p", "hint", "The marked words come from your options. Choose one to follow it."),
  ];
}

/**
 * @param {OptionDetails} option
 * @param {Graph} graph
 * @param {Choose} choose
 */
function optionDetails({ text, outcomes = [], notes = [], uses = [] }, { lanes, jobs = [] }, choose) {
  const jobChip = (/** @type {number} */ id) =>
    button(`chip ${lanes[jobs[id].lane].kind}`, `job ${id}`, () => choose.job(id), `#${id} ${lanes[jobs[id].lane].name} ${jobs[id].tool}`);
  const rows = uses.flatMap((use) => [
    arrowed("In these jobs", el("dt", "chips", ...use.jobs.map(jobChip))),
    el("dd", "command", ...use.words.flatMap((words) => [el("mark", "", words), " "])),
  ]);
  return [
    heading(choose, el("h3", "", el("code", "", text))),
    el("p", "outcomes", ...outcomes.map((o) => el("span", "", outcome(o.outcome), ` ${o.targets}`))),
    ...notes.map((note) => el("p", "purpose", note)),
    uses.length ? el("dl", "uses", el("dt", "hint", "In"), el("dd", "hint", "it became"), ...rows) : el("p", "hint", "It adds no word to any job."),
  ];
}

/**
 * @param {Table} table
 * @param {Choose} choose
 */
function optionsTable({ targets, rows = [] }, choose) {
  if (rows.length === 0) return el("p", "hint", "The command has no options.");
  const head = el("tr", "", ...["Option", ...targets, "Notes"].map((name) => el("th", "", name)));
  const body = rows.map(({ option, outcomes, notes = [] }) =>
    el("tr", "", el("th", "", chip(option, choose.option)), ...outcomes.map((text) => el("td", "", outcome(text))),
      el("td", "notes", ...notes.map((note) => el("p", "", note)))));
  return el("table", "", el("thead", "", head), el("tbody", "", ...body));
}

/** @param {Report} report */
function listing({ title, diagnostics = [], text = [], cut }) {
  const plain = text.map((span) => span.text).join("");
  return [
    el("div", "heading", el("h3", "", title), copyButton("Copy listing", plain)),
    ...diagnostics.map(diagnostic),
    cut && el("p", "hint", cut),
    el("pre", "listing", plain),
  ];
}

/** @param {Report} report */
function finding({ title, diagnostics = [], text = [], cut }) {
  return [
    ...diagnostics.map(diagnostic),
    title && el("p", "hint", title),
    el("pre", "finding", ...text.map((span) => el("span", span.style ?? "", span.text))),
    cut && el("p", "hint", cut),
  ];
}
