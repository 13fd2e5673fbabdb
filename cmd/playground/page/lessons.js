// The tutorial beside the graph. Its lessons are already in the page, and their commands are plain links.

import { parse } from "./address.js";
import { byId } from "./dom.js";

/** @import {State} from "./types.js" */

const tutorial = byId("tutorial");
const lessons = [...tutorial.querySelectorAll("article")];
const steps = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (tutorial.querySelectorAll("nav a"))];
let lastOpen = 0;

/** @param {State} state */
export function showLesson(state) {
  const index = Number(state.lesson) - 1;
  const open = lessons[index];
  const turned = open?.hidden;
  const wasReading = lessons.some((lesson) => lesson.contains(document.activeElement));
  tutorial.hidden = !open;
  byId("learn").ariaExpanded = String(Boolean(open));
  lessons.forEach((lesson, i) => {
    lesson.hidden = i !== index;
    steps[i].ariaCurrent = i === index ? "step" : null;
  });
  if (!open) return;
  lastOpen = index;
  for (const link of open.querySelectorAll("a")) {
    link.ariaCurrent = link.matches(".try") && parse(link.hash, "").cmd === state.cmd ? "true" : null;
  }
  if (turned) tutorial.scrollTop = 0;
  if (turned && wasReading) open.focus({ preventScroll: true });
}

/** Opens the lesson that was read last, at its first command. */
export function resume() {
  steps[lastOpen].click();
}
