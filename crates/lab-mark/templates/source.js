// Moving through a student's source, and commenting on a line.

import { all, on, one } from "./dom.js";
import { drafts, keyOf } from "./drafts.js";
import { isChanged, savedOf } from "./entries.js";

/** @param {HTMLElement} line */
function choose(line) {
  one(".line.chosen", line.closest(".panel") ?? document)?.classList.remove("chosen");
  line.classList.add("chosen");
  line.scrollIntoView({ block: "nearest" });
}

/**
 * The chosen line if it can be seen, or else the first line that can.
 * @param {HTMLElement} panel
 */
function lineInView(panel) {
  const { top, bottom } = panel.getBoundingClientRect();
  const isInView = (/** @type {HTMLElement} */ line) => {
    const place = line.getBoundingClientRect();
    return place.top >= top && place.top < bottom;
  };
  const lines = all(".line", panel);
  return [...all(".line.chosen", panel), ...lines].find(isInView) ?? lines.at(0);
}

/**
 * Returns whether the panel has any source.
 * @param {HTMLElement} panel
 * @param {number} step
 */
export function moveLine(panel, step) {
  const [lines, line] = [all(".line", panel), lineInView(panel)];
  if (line) {
    choose(line.matches(".chosen") ? (lines[lines.indexOf(line) + step] ?? line) : line);
  }
  return Boolean(line);
}

/**
 * @param {HTMLElement} panel
 * @param {string} file
 * @param {string} number
 */
export function showLine(panel, file, number) {
  const section = all(".file", panel).find((it) => it.dataset.file === file);
  const line = section && one(`.line[data-number="${CSS.escape(number)}"]`, section);
  if (line) {
    choose(line);
    line.scrollIntoView({ block: "center" });
    panel.focus();
  }
}

/**
 * Goes to the next line that has a finding or a comment.
 * @param {HTMLElement} panel
 */
export function nextNote(panel) {
  const lines = all(".line.chosen, .line:has(+ .notes)", panel);
  const after = lines.findIndex((line) => line.matches(".chosen")) + 1;
  const line = [...lines.slice(after), ...lines].find((it) => it.matches(":has(+ .notes)"));
  if (line) {
    choose(line);
    line.scrollIntoView({ block: "center" });
  }
}

/**
 * The entry for a comment on `line`, which is added if there is none.
 * @param {HTMLElement} line
 */
function commentOn(line) {
  const file = /** @type {HTMLElement} */ (line.closest(".file"));
  if (!line.nextElementSibling?.matches(".notes")) {
    line.after(Object.assign(document.createElement("div"), { className: "notes" }));
  }
  const notes = /** @type {HTMLElement} */ (line.nextElementSibling);
  if (!one(".entry", notes)) {
    notes.append(/** @type {HTMLTemplateElement} */ (one("template", file)).content.cloneNode(true));
    const [entry, number] = [one(".entry", notes), Number(line.dataset.number)];
    const code = (file.dataset.text ?? "").split("\n")[number - 1];
    entry.dataset.saved = JSON.stringify({ ...savedOf(entry), line: number, code });
    entry.dataset.label += `:${number}`;
  }
  return one(".entry", notes);
}

/** @param {HTMLElement} panel */
export function startComment(panel) {
  const line = lineInView(panel);
  if (line?.closest(".file")?.querySelector("template")) {
    choose(line);
    one("textarea", commentOn(line)).focus();
  }
}

/**
 * Adds a box for each comment that was started and never saved.
 * @param {HTMLElement} panel
 */
export function addUnsavedComments(panel) {
  for (const template of /** @type {HTMLTemplateElement[]} */ (all(".file template", panel))) {
    const blank = savedOf(one(".entry", template.content));
    const lines = all(".line", template.parentElement ?? panel);
    for (const [key, { saved }] of drafts()) {
      if (key === keyOf({ ...blank, line: saved.line }) && saved.text === "") {
        commentOn(lines[Math.min(Number(saved.line), lines.length) - 1]);
      }
    }
  }
}

/** Removes the boxes that were opened and left empty. */
export function removeEmptyComments() {
  for (const entry of all(".notes .entry:not(:focus-within)")) {
    if (savedOf(entry).text === "" && !isChanged(entry)) {
      (entry.matches(":only-child") ? entry.parentElement : entry)?.remove();
    }
  }
}

on("click", ".line", (line, event) => {
  choose(line);
  // The number is not an element of its own, so a click on it has the line as its target.
  if (event.target === line) {
    startComment(/** @type {HTMLElement} */ (line.closest(".panel")));
  }
});
