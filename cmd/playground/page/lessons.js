// The tutorial beside the graph. Its lessons are already in the page, and their commands are plain links.

import { parse } from "./address.js";
import { byId } from "./dom.js";

/** @import {State} from "./types.js" */

const tutorial = byId("tutorial");
const lessons = [...tutorial.querySelectorAll("article")];
const steps = [...tutorial.querySelectorAll("nav button")];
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
    link.ariaCurrent = link.matches(".try") && parse(link.hash).cmd === state.cmd ? "true" : null;
  }
  if (turned) tutorial.scrollTop = 0;
  if (turned && wasReading) open.focus({ preventScroll: true });
}

/**
 * Makes the tutorial's buttons turn to their lessons.
 * @param {() => State} current
 * @param {(change: Partial<State>) => void} go
 */
export function watchLessons(current, go) {
  const turn = (/** @type {number} */ number) => {
    const tries = [...tutorial.querySelectorAll("a.try")].map((link) => parse(link.getAttribute("href") ?? ""));
    const { cmd } = current();
    // The user's own text stays. An empty box, or a lesson's command, gives way to this lesson's first.
    const isFree = !byId("cmd").hidden && (cmd === "" || tries.some((state) => state.cmd === cmd));
    go((isFree && tries.find((state) => state.lesson === String(number))) || { lesson: String(number) });
  };
  for (const button of tutorial.querySelectorAll("button")) button.onclick = () => turn(Number(button.value));
  byId("learn").onclick = () => (tutorial.hidden ? turn(lastOpen + 1) : go({ lesson: "" }));
}
