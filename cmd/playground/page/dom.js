// Builds elements. Strings become text nodes, so that nothing typed is ever markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function el(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} className
 * @param {string} key Tells it from its neighbours when they are drawn again.
 * @param {() => void} action
 * @param {...Child} children
 */
export function button(className, key, action, ...children) {
  const element = el("button", className, ...children);
  element.value = key;
  element.onclick = action;
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces the children of an element. The focus passes to the button with the
 * same key, or else to the nearest thing around it that takes it.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...children.flatMap((child) => child || []));
  if (!(focused instanceof HTMLButtonElement)) return;
  const twin = [...parent.querySelectorAll("button")].find((b) => b.value === focused.value);
  (twin ?? /** @type {HTMLElement | null} */ (parent.closest("[tabindex]")))?.focus({ preventScroll: true });
}

/**
 * Makes a button copy a text, and say for a moment that it did.
 * @param {HTMLElement} element
 * @param {() => string} text
 */
export function copies(element, text) {
  const label = element.textContent;
  element.ariaLive = "polite";
  element.onclick = () => {
    // navigator.clipboard is missing on hosts that serve plain HTTP.
    document.oncopy = (event) => {
      event.clipboardData?.setData("text/plain", text());
      event.preventDefault();
    };
    element.textContent = document.execCommand("copy") ? "Copied" : "Cannot copy";
    document.oncopy = null;
    setTimeout(() => (element.textContent = label), 1500);
  };
  return element;
}
