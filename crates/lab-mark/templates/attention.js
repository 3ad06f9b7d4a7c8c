// The decisions on the attention list. Each is saved as soon as it is made.

import { on, one } from "./dom.js";
import { inTurn } from "./entries.js";
import { notify } from "./notices.js";
import { post } from "./server.js";

/**
 * Returns whether the decision was saved.
 * @param {() => Promise<{refusal?: string}[]>} send
 */
async function decide(send) {
  const answers = await inTurn(send).catch((error) => [{ refusal: error.message }]);
  const refusal = answers.find((answer) => answer.refusal)?.refusal;
  notify("moving", refusal ?? "");
  document.dispatchEvent(new Event("entered"));
  return !refusal;
}

/**
 * The case of this `control` is then dimmed, until the class has been graded again.
 * @param {HTMLElement} control
 * @param {string[]} paths
 * @param {string | null} name An empty name leaves the files out, and null undoes a decision.
 * @param {string | null} earlier
 */
async function rename(control, paths, name, earlier) {
  const enter = (/** @type {string} */ path) =>
    post("enter", { new: { kind: "rename", path, name }, old: { kind: "rename", path, name: earlier } });
  const element = /** @type {HTMLElement} */ (control.closest(".case"));
  element.inert = true;
  element.inert = await decide(() => Promise.all(paths.map(enter)));
}

on("click", "button[data-rename]", (button) => {
  const { paths, name = null, earlier = null } = JSON.parse(button.dataset.rename ?? "");
  rename(button, paths, name, earlier);
});

on("submit", "form[data-path]", (form, event) => {
  event.preventDefault();
  const { value } = /** @type {HTMLSelectElement} */ (one("select", form));
  rename(form, [form.dataset.path ?? ""], value, null);
});

on("change", "input[data-subject]", async (checkbox) => {
  const [subject, done] = [checkbox.dataset.subject, checkbox.matches(":checked")];
  const entry = { kind: "looked-at", subject, done };
  const send = async () => [await post("enter", { new: entry, old: { ...entry, done: !done } })];
  if (!(await decide(send))) {
    Object.assign(checkbox, { checked: !done });
  }
});

on("click", "#grade-again", () => decide(async () => [await post("grade")]));
