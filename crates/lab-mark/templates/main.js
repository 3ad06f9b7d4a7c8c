// Starts the page, and keeps it in step with the server.

// The list of comments comes before the shortcuts, so that it has the first choice of each key.
import "./phrases.js";
import "./keys.js";
import "./attention.js";
import { on, one, word } from "./dom.js";
import { drafts } from "./drafts.js";
import { inTurn, saveAll } from "./entries.js";
import { isMoving, start } from "./moving.js";
import { notify, showUnsaved } from "./notices.js";
import { refreshRoster } from "./roster.js";
import { getJson, post } from "./server.js";
import { removeEmptyComments } from "./source.js";
import { refreshRubric, refreshWork } from "./student.js";

const POLL_MILLISECONDS = 1000;

/**
 * @typedef {object} Status
 * @property {number} revision Changes with any mark.
 * @property {number} grading Changes when grading again has ended.
 * @property {"grading" | "publishing" | "idle"} activity
 * @property {string | null} problem
 * @property {string[]} backups
 */

/** @type {Status} */
let seen;

let hasFinished = false;

/** Shows what has changed: here, in another tab, in Excel, or by grading again. */
async function catchUp() {
  try {
    /** @type {Status} */
    const status = await getJson("status");
    // This comes first, so that a new total is never shown beside "up to date" too early.
    one("#activity").textContent = word(status.problem ? "behind" : status.activity);
    document.body.dataset.activity = status.activity;
    if (status.revision !== seen?.revision) {
      await Promise.all([refreshRoster(), refreshRubric()]);
    }
    if (seen && status.grading !== seen.grading) {
      await refreshWork();
    }
    seen = status;
    notify("server", status.problem ?? "");
    notify("backups", status.backups.length > 0 ? word("backups") + status.backups.join(", ") : "", "warning");
  } catch (error) {
    one("#activity").textContent = "";
    notify("server", /** @type {Error} */ (error).message);
  }
  removeEmptyComments();
  showUnsaved();
}

async function poll() {
  if (!hasFinished) {
    await inTurn(catchUp);
    setTimeout(poll, POLL_MILLISECONDS);
  }
}

// While the instructor is waiting for the next student, the totals and the list can wait.
for (const type of ["entered", "moved"]) {
  document.addEventListener(type, () => isMoving() || inTurn(catchUp));
}

on("click", "#show-help", () => /** @type {HTMLDialogElement} */ (one("#help")).showModal());

on("click", "#finish", async () => {
  await saveAll();
  if (drafts().size > 0 && !confirm(word("finish-anyway"))) {
    return;
  }
  try {
    await inTurn(() => post("finish"));
    hasFinished = true;
    document.body.replaceChildren(Object.assign(one("#finished"), { hidden: false }));
  } catch (error) {
    notify("moving", /** @type {Error} */ (error).message);
  }
});

await poll();
await start();
