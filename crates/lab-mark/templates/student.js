// Shows one student: their work in the middle, and the rubric on the right.

import { all, on, one } from "./dom.js";
import { keyOf } from "./drafts.js";
import { inTurn, restore, savedOf, update } from "./entries.js";
import { markCurrent } from "./roster.js";
import { getPart } from "./server.js";
import { addUnsavedComments, showLine } from "./source.js";

const [work, rubric] = [one("#work"), one("#rubric")];

/** An instructor who is reading reports gets the next student's report, too. */
let wantedTab = "";

/** The handle of the student who is shown. Undefined on the attention list. */
export function shownStudent() {
  return one("header", work)?.dataset.student;
}

/** The panel of the tab that is shown. */
export function panel() {
  return one(".panel:not([hidden])", work);
}

/** @param {HTMLElement} element */
function prepare(element) {
  addUnsavedComments(element);
  for (const entry of all(".entry", element)) {
    restore(entry);
  }
}

/**
 * @param {string} student
 * @param {string} tab
 */
export async function showStudent(student, tab = wantedTab) {
  const parts = await Promise.all([getPart("work", student, tab), getPart("rubric", student)]);
  work.replaceChildren(parts[0]);
  rubric.replaceChildren(parts[1]);
  prepare(work);
  prepare(rubric);
  markCurrent(student);
}

export async function showAttention() {
  const scrolled = shownStudent() ? 0 : (panel()?.scrollTop ?? 0);
  work.replaceChildren(await getPart("attention"));
  rubric.replaceChildren();
  panel().scrollTop = scrolled;
  markCurrent(undefined);
}

/**
 * A panel is fetched when it is first wanted, and then keeps its place.
 * @param {string | undefined} tab
 */
export function showTab(tab) {
  return inTurn(async () => {
    const student = shownStudent();
    if (!tab || !student) {
      return;
    }
    wantedTab = tab;
    if (!all(".panel", work).some((it) => it.dataset.tab === tab)) {
      const added = one(".panel", await getPart("work", student, tab));
      work.append(added);
      prepare(added);
    }
    for (const button of all('[role="tab"]', work)) {
      button.ariaSelected = String(button.dataset.tab === tab);
    }
    for (const each of all(".panel", work)) {
      each.hidden = each.dataset.tab !== tab;
    }
    panel().focus();
  });
}

/** Shows the results of grading again, and leaves the rubric's boxes as they are. */
export async function refreshWork() {
  const student = shownStudent();
  const hadFocus = work.matches(":focus-within") || document.activeElement === document.body;
  if (student) {
    const { scrollTop, dataset } = panel();
    work.replaceChildren(await getPart("work", student, dataset.tab ?? ""));
    prepare(work);
    panel().scrollTop = scrollTop;
  } else {
    await showAttention();
  }
  if (hadFocus) {
    panel().focus();
  }
}

/** Updates the totals and histories, without disturbing what is being typed. */
export async function refreshRubric() {
  const student = shownStudent();
  if (!student) {
    return;
  }
  const fresh = await getPart("rubric", student);
  const [entries, freshEntries] = [all(".entry", rubric), all(".entry", fresh)];
  const keysOf = (/** @type {HTMLElement[]} */ list) => list.map((it) => keyOf(savedOf(it))).join();
  if (keysOf(entries) !== keysOf(freshEntries)) {
    rubric.replaceChildren(fresh);
    prepare(rubric);
    return;
  }
  for (const [index, entry] of entries.entries()) {
    update(entry, savedOf(freshEntries[index]));
  }
  const freshParts = all("[data-live]", fresh);
  for (const [index, part] of all("[data-live]", rubric).entries()) {
    part.replaceWith(freshParts[index]);
  }
}

on("click", '[role="tab"]', (button) => showTab(button.dataset.tab));

on("click", "button[data-line]", async (button) => {
  const { topic, file = "", line = "" } = button.dataset;
  await showTab(topic);
  showLine(panel(), file, line);
});

// A tab with several documents shows one at a time. A new frame adds nothing to the history.
on("click", "button[data-show]", (button) => {
  for (const other of all("button[data-show]", panel())) {
    other.ariaPressed = String(other === button);
  }
  const frame = one("iframe", panel());
  frame.replaceWith(Object.assign(frame.cloneNode(), { src: button.dataset.show }));
});

on("click", ".entry .more", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
});
