// Draws the lines between jobs, from where the browser has put their boxes.

/** @import {Job} from "./types.js" */
/** @typedef {{job: Job, left: number, right: number, top: number, bottom: number, y: number}} Box */
/** @typedef {{from: Box, to: Box}} Edge */
/** @typedef {[number, number]} Point */

/**
 * Returns an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {Job} job
 * @param {HTMLElement} node
 * @returns {Box}
 */
export function measure(job, { offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) {
  return { job, left, top, right: left + offsetWidth, bottom: top + offsetHeight, y: Math.round(top + offsetHeight / 2) };
}

/**
 * Returns the lines of lanes that run from left to right. A line follows its
 * source's track, and changes track in the gap before its end.
 * @param {Box[]} boxes By job ID.
 * @param {number} gap The width between two ranks.
 */
export function acrossLanes(boxes, gap) {
  const edges = edgesOf(boxes);
  const turnOf = turns(edges, gap);
  return edges.map((edge) => {
    const { from, to } = edge;
    const blocked = boxes.some((b) => b.y === from.y && b.left > from.left && b.left < to.left);
    const [y, turn, end] = [blocked ? from.bottom + 3 : from.y, turnOf(edge), to.left - 1];
    const dip = from.right + 8;
    const line = rounded([[from.right, from.y], [dip, from.y], [dip, y], [turn, y], [turn, to.y], [end, to.y]]);
    return path(edge, `${line} m -4 -3.5 l 4 3.5 l -4 3.5`);
  });
}

/**
 * Returns the lines and dots of lanes that run down beside a list of the jobs.
 * @param {Box[]} boxes By job ID.
 * @param {number} lanes
 */
export function downRails(boxes, lanes) {
  const pitch = ((boxes[0]?.left ?? 0) - 12) / lanes;
  const x = (/** @type {Box} */ box) => Math.round(8 + pitch * (box.job.lane + 0.5));
  const lines = edgesOf(boxes).map((edge) => {
    const { from, to } = edge;
    return path(edge, rounded([[x(from), from.y], [x(from), to.y], [x(to), to.y]]));
  });
  return [...lines, ...boxes.map((box) => shape("circle", { cx: x(box), cy: box.y, r: 4.5, "data-job": box.job.id }))];
}

/** @param {Box[]} boxes */
function edgesOf(boxes) {
  return boxes.flatMap((to) => (to.job.needs ?? []).map((id) => ({ from: boxes[id], to })));
}

/**
 * @param {Edge} edge
 * @param {string} d
 */
function path({ from, to }, d) {
  return shape("path", { d, "data-from": from.job.id, "data-to": to.job.id });
}

/**
 * Returns where each line changes track. Lines that fan in to one job, or out from
 * one, share a place; others in the same gap stand apart, so that they do not seem joined.
 * @param {Edge[]} edges
 * @param {number} gap
 * @returns {(edge: Edge) => number}
 */
function turns(edges, gap) {
  const turning = edges.filter((e) => e.from.y !== e.to.y);
  const [out, into] = [Map.groupBy(turning, (e) => e.from), Map.groupBy(turning, (e) => e.to)];
  const hub = (/** @type {Edge} */ e) => ((out.get(e.from)?.length ?? 0) > (into.get(e.to)?.length ?? 0) ? e.from : e.to);
  const inGap = Map.groupBy(turning, (e) => e.to.left);
  const hubs = new Map([...inGap].map(([left, list]) => [left, [...new Set(list.map(hub))]]));
  return (edge) => {
    const list = hubs.get(edge.to.left) ?? [];
    const share = (Math.max(0, list.indexOf(hub(edge))) + 0.5) / Math.max(1, list.length);
    return Math.round(edge.to.left - 8 - (gap - 14) * share);
  };
}

/**
 * Returns path data that joins points by level and upright lines, with round corners.
 * @param {Point[]} all
 */
function rounded(all) {
  const points = all.filter((p, i) => i === 0 || distance(p, all[i - 1]) > 0);
  const steps = points.map((p, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after) return `${before ? "L" : "M"} ${p}`;
    const radius = Math.min(8, distance(p, before) / 2, distance(p, after) / 2);
    const toward = (/** @type {Point} */ q) => p.map((v, axis) => v + Math.sign(q[axis] - v) * radius);
    return `L ${toward(before)} Q ${p} ${toward(after)}`;
  });
  return steps.join(" ");
}

/**
 * @param {Point} p
 * @param {Point} q
 */
function distance(p, q) {
  return Math.hypot(p[0] - q[0], p[1] - q[1]);
}
