// The job graph: a lane for each target, and a column for each rank.

import { button, byId, el, fill } from "./dom.js";
import { acrossLanes, downRails, measure, shape } from "./edges.js";
import { placeStop, useArrows } from "./keys.js";

/** @import {Answer, Graph, Job, Lane} from "./types.js" */

const canvas = byId("canvas");
const grid = byId("graph");
const narrow = matchMedia("(width < 720px)");

/** The classes of graph.css, from the most room for a job to the least. Each shows the names of its files. */
const densities = ["airy", "", "close", "slim"];

export class GraphView {
  #choose;
  /** @type {Answer | undefined} */
  #answer;
  #drawn = "";
  #width = 0;
  /** @type {HTMLButtonElement[]} */
  #nodes = [];
  #lines = shape("svg", { "aria-hidden": "true" });

  /** @param {(job: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    useArrows(grid);
    addEventListener("resize", () => this.#arrange(true));
  }

  /** @param {Answer} answer */
  show(answer) {
    const chosenBefore = this.#answer?.job?.id;
    this.#answer = answer;
    const picture = JSON.stringify([answer.graph?.lanes, answer.graph?.jobs]);
    const changed = picture !== this.#drawn;
    if (answer.graph && changed) this.#build(answer.graph);
    this.#drawn = picture;
    // Choosing a job or making a typing mistake takes some height. Fitting again would move the jobs under the pointer.
    this.#arrange(changed || canvas.offsetWidth !== this.#width);
    if (answer.job && answer.job.id !== chosenBefore) this.#nodes[answer.job.id]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Graph} graph */
  #build({ lanes, jobs = [] }) {
    let row = 1;
    const firstRows = lanes.map((lane) => (row += lane.tracks) - lane.tracks);
    this.#nodes = jobs.map((job) => {
      const node = jobNode(job, lanes[job.lane], () => this.#choose(job.id));
      node.style.setProperty("--row", String(firstRows[job.lane] + job.track));
      node.style.setProperty("--column", String(job.rank + 2));
      return node;
    });
    grid.style.setProperty("--ranks", String(Math.max(0, ...jobs.map((job) => job.rank)) + 1));
    grid.style.setProperty("--lanes", String(lanes.length));
    const bands = lanes.map((lane, i) => laneBand(lane, firstRows[i], !jobs.some((job) => job.lane === i)));
    fill(grid, [...bands, this.#lines, ...this.#nodes]);
  }

  /**
   * Draws the lines and the marks.
   * @param {boolean} fit Whether first to fit the graph to the room that it has.
   */
  #arrange(fit) {
    const graph = this.#answer?.graph;
    if (!graph) return;
    this.#lines.replaceChildren();
    if (fit) grid.className = narrow.matches ? "rails" : fittingDensity();
    const onRails = grid.className === "rails";
    this.#width = canvas.offsetWidth;
    const boxes = (graph.jobs ?? []).map((job) => measure(job, this.#nodes[job.id]));
    const gap = parseFloat(getComputedStyle(grid).columnGap);
    for (const line of onRails ? downRails(boxes, graph.lanes.length) : acrossLanes(boxes, gap)) this.#lines.append(line);
    this.#mark(graph);
  }

  /**
   * Marks the chosen job with its lines, or the jobs that the chosen option reached.
   * @param {Graph} graph
   */
  #mark({ lanes, jobs = [] }) {
    const { job, option } = this.#answer ?? {};
    const reached = new Set(option?.jobs);
    this.#nodes.forEach((node, id) => {
      node.ariaPressed = String(id === job?.id);
      node.classList.toggle("reached", reached.has(id));
      node.classList.toggle("missed", option !== undefined && !reached.has(id));
    });
    for (const line of this.#lines.querySelectorAll("path")) {
      if (!job || ![line.dataset.from, line.dataset.to].includes(String(job.id))) continue;
      line.classList.add("chosen");
      this.#lines.append(line); // above the lines that it runs along
    }
    for (const dot of this.#lines.querySelectorAll("circle")) {
      dot.classList.add(lanes[jobs[Number(dot.dataset.job)].lane].kind);
      this.#lines.append(dot);
    }
    placeStop(grid);
  }
}

/** Returns the roomiest density at which the graph fits the page's width. The page itself scrolls down. */
function fittingDensity() {
  const fits = (/** @type {string} */ density) => {
    grid.className = density;
    const isTall = density === "airy" && canvas.scrollHeight > innerHeight / 2;
    return canvas.scrollWidth <= canvas.clientWidth && !isTall;
  };
  return densities.find(fits) ?? "rails";
}

/**
 * @param {Lane} lane
 * @param {number} row
 * @param {boolean} idle
 */
function laneBand(lane, row, idle) {
  const name = el("div", "name", el("b", "", lane.name), el("small", "", lane.detail));
  name.title = lane.detail ?? "";
  const band = el("div", `lane ${lane.kind}`, name, idle && el("span", "idle", "no job of its own"));
  band.style.setProperty("--rows", `${row} / span ${lane.tracks}`);
  return band;
}

/**
 * @param {Job} job
 * @param {Lane} lane
 * @param {() => void} choose
 */
function jobNode(job, lane, choose) {
  const files = el("span", "files", el("span", "reads", job.reads), el("span", job.kept ? "writes kept" : "writes", `→ ${job.writes}`));
  const node = button(`job ${lane.kind}`, String(job.id), choose,
    el("span", "id", `#${job.id}`), el("span", "target", lane.name), el("span", "step", job.step), el("span", "tool", job.tool), files);
  node.title = node.ariaLabel = `#${job.id} ${lane.name} ${job.step}, ${job.tool}: ${job.reads ?? ""} → ${job.writes}`;
  return node;
}
