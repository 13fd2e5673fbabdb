// Makes a group of buttons one stop for Tab, within which the arrow keys move.

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} group
 * @param {(button: HTMLButtonElement) => void} [arrive]
 */
export function useArrows(group, arrive) {
  group.addEventListener("focusin", () => placeStop(group));
  group.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = destination([...group.querySelectorAll("button")], event);
    if (!next) return;
    event.preventDefault();
    next.focus();
    arrive?.(next);
  });
}

/**
 * Gives the group's stop to the button with the focus, or the chosen one, or the first.
 * @param {HTMLElement} group
 */
export function placeStop(group) {
  const buttons = [...group.querySelectorAll("button")];
  const stop =
    buttons.find((b) => b === document.activeElement) ??
    buttons.find((b) => b.ariaPressed === "true" || b.ariaSelected === "true") ??
    buttons[0];
  for (const b of buttons) b.tabIndex = b === stop ? 0 : -1;
}

/**
 * Returns the nearest button in the key's direction. Past an edge it is the next
 * in order, so that every button can be reached.
 * @param {HTMLButtonElement[]} buttons
 * @param {KeyboardEvent} event
 */
function destination(buttons, { key, target }) {
  if (key === "Home" || key === "End") return buttons.at(key === "Home" ? 0 : -1);
  if (!(key in directions) || !(target instanceof HTMLButtonElement)) return undefined;
  const [dx, dy] = directions[key];
  const from = target.getBoundingClientRect();
  let best = buttons[buttons.indexOf(target) + dx + dy];
  let least = Infinity;
  for (const b of buttons) {
    const to = b.getBoundingClientRect();
    const [x, y] = [to.left - from.left, to.top - from.top];
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    if (ahead > 1 && ahead + 4 * aside < least) [best, least] = [b, ahead + 4 * aside];
  }
  return best;
}
