// The views of one command. Each turns its part of an answer into elements.

import { button, el } from "./dom.js";
import { placeStop, useArrows } from "./keys.js";
import { chip, copyButton, outcome, table } from "./parts.js";
import { buildView, reportView } from "./reports.js";

/** @import {Child} from "./dom.js" */
/** @import {Answer, Choose, Graph, JobDetails, OptionDetails, Story, Table, Words} from "./types.js" */

/**
 * @param {Answer} answer
 * @param {Choose} choose
 * @returns {Child[]}
 */
export function view({ graph, job, option, images, targets = [], table: options, build, report }, choose) {
  if (build && report) return buildView(build, report, choose);
  if (report) return reportView(report);
  if (options) return [optionsTable(options, choose), el("p", "hint", options.cut), stories(targets)];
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
function optionDetails({ text, outcomes = [], notes = [], uses = [], jobs: reached = [] }, { lanes, jobs = [] }, choose) {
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
    uses.length > 0 && el("dl", "uses", el("dt", "hint", "In"), el("dd", "hint", "it became"), ...rows),
    uses.length === 0 && el("p", "hint", reached.length ? "It adds no word of its own. It decides what the marked jobs are." : "It changes no job."),
  ];
}

/**
 * @param {Table} table
 * @param {Choose} choose
 */
function optionsTable({ targets, rows = [] }, choose) {
  if (rows.length === 0) return el("p", "hint", "The command has no options.");
  return table(["Option", ...targets, "Notes"], rows.map(({ option, outcomes, notes = [] }) => [
    chip(option, choose.option),
    ...outcomes.map(outcome),
    el("div", "notes", ...notes.map((note) => el("p", "", note))),
  ]));
}
