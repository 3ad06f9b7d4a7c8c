// Goes from one student to another. The address names the student, so Back and Reload work.

import { on, one, word } from "./dom.js";
import { inTurn, saveAll } from "./entries.js";
import { notify, showUnsaved } from "./notices.js";
import { nextUnmarked, refreshRoster } from "./roster.js";
import { panel, showAttention, showStudent } from "./student.js";

const ATTENTION = "#attention";
const STUDENT = "#student=";

let moves = 0;

export function isMoving() {
  return moves > 0;
}

/**
 * @param {string} hash
 * @param {string} [tab]
 */
async function show(hash, tab) {
  moves += 1;
  // Otherwise a key that is meant for the next student could change this student's mark.
  panel()?.focus();
  await saveAll();
  try {
    const student = decodeURIComponent(hash.slice(STUDENT.length));
    await inTurn(() => (hash === ATTENTION ? showAttention() : showStudent(student, tab)));
    if (location.hash !== hash) {
      history[location.hash ? "pushState" : "replaceState"](null, "", hash);
    }
    notify("moving", "");
    panel().focus();
  } catch (error) {
    notify("moving", /** @type {Error} */ (error).message);
  }
  showUnsaved();
  moves -= 1;
}

/**
 * @param {string | undefined} student
 * @param {string} [tab]
 */
export async function goTo(student, tab) {
  if (student !== undefined) {
    await show(STUDENT + encodeURIComponent(student), tab);
  }
}

/** Goes on only if everything on the page is saved. */
export async function goToUnmarked(startsTyping = false) {
  moves += 1;
  panel().focus();
  const unsaved = await saveAll();
  await refreshRoster().catch(() => {});
  moves -= 1;
  if (unsaved) {
    one("[name]", unsaved).focus();
  } else if (nextUnmarked() === undefined) {
    notify("moving", word("all-marked"), "good");
  } else {
    await goTo(nextUnmarked());
    if (startsTyping) {
      one("input[data-step]:placeholder-shown")?.focus();
    }
  }
}

/** Shows what the address names, or else the first student who needs marking. */
export async function start() {
  if (location.hash) {
    await show(location.hash);
  }
  if (!panel()) {
    const first = nextUnmarked() ?? one("#students a")?.dataset.student;
    await (first === undefined ? show(ATTENTION) : goTo(first));
  }
}

on("click", 'a[href^="#"]', (link, event) => {
  if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    show(/** @type {HTMLAnchorElement} */ (link).hash, link.dataset.tab);
  }
});

on("click", "#next", () => goToUnmarked(true));

addEventListener("popstate", () => show(location.hash));
