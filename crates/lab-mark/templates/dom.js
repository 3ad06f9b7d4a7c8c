// Small helpers for the page's elements.

/**
 * An element that the templates always have.
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement}
 */
export function one(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Handles an event for every element that matches `selector`, now or later.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement && !event.defaultPrevented) {
      handle(element, event);
    }
  });
}

/**
 * Handles a key press, unless it belongs to an input method that is composing a word.
 * @param {string} selector
 * @param {(element: HTMLElement, event: KeyboardEvent) => void} handle
 */
export function onKey(selector, handle) {
  on("keydown", selector, (element, event) => {
    // Safari ends the composition before the last key press, which then has only this code.
    if (!event.isComposing && event.keyCode !== 229) {
      handle(element, event);
    }
  });
}

/**
 * A message in the page's language. The messages are in page.html.
 * @param {string} name
 */
export function word(name) {
  return one(`#words [data-word="${name}"]`).textContent ?? "";
}
