// The list of students, with the class's progress.

import { all, on, one, onKey } from "./dom.js";
import { getPart } from "./server.js";

const search = /** @type {HTMLInputElement} */ (one("#search"));

/** @type {string | undefined} */
let current;

function filter() {
  const wanted = search.value.trim().toLowerCase();
  for (const row of all("#students a")) {
    row.hidden = !row.dataset.search?.toLowerCase().includes(wanted);
    row.ariaCurrent = row.dataset.student === current ? "page" : null;
  }
}

export async function refreshRoster() {
  for (const part of all(":scope > *", one("div", await getPart("class")))) {
    one(`#${part.id}`).replaceChildren(...part.childNodes);
  }
  filter();
}

/** @param {string | undefined} student */
export function markCurrent(student) {
  current = student;
  filter();
  one("#students [aria-current]")?.scrollIntoView({ block: "nearest" });
}

/**
 * The student who is `step` places further down the list.
 * @param {number} step
 */
export function neighbour(step) {
  const rows = all("#students a:not([hidden])");
  return rows[rows.findIndex((row) => row.ariaCurrent) + step]?.dataset.student;
}

/** The next student who has no total. The search starts again from the top if it must. */
export function nextUnmarked() {
  const rows = all("#students a");
  const after = rows.findIndex((row) => row.ariaCurrent) + 1;
  return [...rows.slice(after), ...rows].find((row) => row.matches(".unmarked"))?.dataset.student;
}

on("input", "#search", filter);

onKey("#search", (_, event) => {
  if (event.key === "Enter" || event.key === "Escape") {
    const found = event.key === "Enter" ? one("#students a:not([hidden])") : null;
    search.value = "";
    filter();
    found?.click();
  }
});
