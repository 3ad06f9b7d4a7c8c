// Goes from one student to another. The address names the student, so Back and Reload work.

import { on, one, word } from "./dom.js";
import { inTurn, saveAll } from "./entries.js";
import { notify } from "./notices.js";
import { nextUnmarked, refreshRoster } from "./roster.js";
import { panel, showAttention, shownStudent, showStudent } from "./student.js";

const ATTENTION = "#attention";
const STUDENT = "#student=";

let moves = 0;

export function isMoving() {
  return moves > 0;
}

/**
 * Saves what is being typed, and then takes the `steps`. They get an entry that could not be saved.
 * @param {(unsaved: HTMLElement | undefined) => Promise<void>} steps
 */
async function move(steps) {
  moves += 1;
  // Otherwise a key that is meant for the next student could change this student's mark.
  panel()?.focus();
  try {
    await steps(await saveAll());
  } catch (error) {
    notify("moving", /** @type {Error} */ (error).message);
  }
  moves -= 1;
  document.dispatchEvent(new Event("moved"));
}

/**
 * @param {string} hash
 * @param {string} [tab]
 */
function show(hash, tab) {
  return move(async () => {
    const student = decodeURIComponent(hash.slice(STUDENT.length));
    await inTurn(() => (hash === ATTENTION ? showAttention() : showStudent(student, tab)));
    if (location.hash !== hash) {
      history[location.hash ? "pushState" : "replaceState"](null, "", hash);
    }
    notify("moving", "");
    panel().focus();
  });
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
export function goToUnmarked(startsTyping = false) {
  return move(async (unsaved) => {
    if (unsaved) {
      one("[name]", unsaved).focus();
      return;
    }
    // The list may not know yet that the last student has just been marked.
    if (nextUnmarked() === shownStudent()) {
      await inTurn(refreshRoster);
    }
    if (nextUnmarked() === undefined) {
      notify("moving", word("all-marked"), "good");
      return;
    }
    await goTo(nextUnmarked());
    if (startsTyping) {
      one("input[data-step]:placeholder-shown")?.focus();
    }
  });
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
