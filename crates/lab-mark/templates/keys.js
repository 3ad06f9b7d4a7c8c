// The keyboard. Letters and digits are shortcuts only while no box has the focus.

import { all, one, onKey } from "./dom.js";
import { save } from "./entries.js";
import { goTo, goToUnmarked, isMoving } from "./moving.js";
import { neighbour } from "./roster.js";
import { moveLine, nextNote, startComment } from "./source.js";
import { panel, showTab } from "./student.js";

const BOXES = "input, textarea, select";

/** @param {string} selector */
function focus(selector) {
  const box = /** @type {HTMLInputElement | null} */ (one(selector));
  box?.focus();
  box?.setSelectionRange(box.matches("textarea") ? box.value.length : 0, box.value.length);
}

/** @param {number} step */
function turnTab(step) {
  const tabs = all('[role="tab"]');
  const shown = tabs.findIndex((tab) => tab.ariaSelected === "true");
  tabs.at((shown + step) % tabs.length)?.click();
}

/** @param {number} pages */
function scrollWork(pages) {
  const frame = /** @type {HTMLIFrameElement | null} */ (one("iframe", panel()));
  if (frame?.contentDocument?.contentType === "text/html") {
    // Two similar programs each have a scroll bar of their own.
    const sides = all(".sides [tabindex]", frame.contentDocument);
    for (const part of sides.length > 0 ? sides : [frame.contentWindow]) {
      part?.scrollBy(0, pages * frame.clientHeight);
    }
  } else if (frame) {
    // The browser's PDF viewer scrolls only when it has the focus.
    frame.focus();
  } else {
    panel().scrollBy(0, pages * panel().clientHeight);
  }
}

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  n: () => goToUnmarked(),
  j: () => goTo(neighbour(1)),
  k: () => goTo(neighbour(-1)),
  m: () => focus(one("[data-step]:placeholder-shown") ? "[data-step]:placeholder-shown" : "[name=mark]"),
  c: () => focus(".overall textarea"),
  l: () => startComment(panel()),
  f: () => nextNote(panel()),
  r: () => showTab(one('[role="tab"][data-tab=":report"]')?.dataset.tab),
  d: () => showTab(one('[role="tab"][data-tab=":defence"]')?.dataset.tab),
  a: () => one("#attention a").click(),
  "/": () => focus("#search"),
  "?": () => /** @type {HTMLDialogElement} */ (one("#help")).showModal(),
  arrowleft: () => turnTab(-1),
  arrowright: () => turnTab(1),
  arrowdown: () => moveLine(panel(), 1) || scrollWork(0.1),
  arrowup: () => moveLine(panel(), -1) || scrollWork(-0.1),
};

/**
 * Saves an entry, and goes on to the next box that needs a mark.
 * @param {HTMLElement} box
 * @param {HTMLElement} entry
 */
async function finishEntry(box, entry) {
  if (box.matches("input") && one('[name="appeal"]:checked', entry)) {
    one("textarea", entry).focus();
    return;
  }
  // The focus moves first, so that a fast typist's next key does not land in this box.
  const isAfter = (/** @type {HTMLElement} */ it) =>
    entry.compareDocumentPosition(it) === Node.DOCUMENT_POSITION_FOLLOWING;
  const next = entry.closest("#rubric") ? all("[data-step], #next").find(isAfter) : panel();
  const saving = save(entry);
  next?.focus();
  if (next instanceof HTMLInputElement) {
    next.select();
  }
  if (!(await saving)) {
    box.focus();
  }
}

/**
 * @param {HTMLElement} target
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function actionFor(target, event) {
  const { key, ctrlKey, metaKey, altKey, shiftKey, repeat } = event;
  const entry = /** @type {HTMLElement | null} */ (target.closest(".entry"));
  if (key === "Enter" && (repeat || isMoving())) {
    return () => {};
  }
  if (key === "Enter" && (ctrlKey || metaKey)) {
    return () => goToUnmarked(true);
  }
  if (ctrlKey || metaKey || altKey) {
    return undefined;
  }
  if (key === "Escape") {
    return () => panel().focus();
  }
  if ((key === "PageDown" || key === "PageUp") && !target.matches("select")) {
    return () => scrollWork(key === "PageDown" ? 0.85 : -0.85);
  }
  if (target.matches(BOXES)) {
    return key === "Enter" && !shiftKey && entry ? () => finishEntry(target, entry) : undefined;
  }
  if (/^[1-9]$/.test(key)) {
    return () => all('[role="tab"]')[Number(key) - 1]?.click();
  }
  return key === "Enter" && target === panel() ? SHORTCUTS.l : SHORTCUTS[key.toLowerCase()];
}

/**
 * @param {HTMLElement} target
 * @param {KeyboardEvent} event
 */
function handleKey(target, event) {
  const action = one("dialog[open]") || !panel() ? undefined : actionFor(target, event);
  if (action) {
    event.preventDefault();
    action();
  }
}

onKey("*", handleKey);

// A document in a frame gets its own events. Its links would lead nowhere, so they do nothing.
document.addEventListener(
  "load",
  ({ target }) => {
    const inner = target instanceof HTMLIFrameElement ? target.contentDocument : null;
    inner?.body?.classList.add("framed");
    inner?.addEventListener("keydown", (event) => handleKey(panel(), event));
    inner?.addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest('a:not([href^="#"])')) {
        event.preventDefault();
      }
    });
  },
  { capture: true },
);
