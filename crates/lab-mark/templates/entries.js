// Saves what is typed. An `.entry` element has the boxes of one entry. Its `data-saved` is that
// entry as this tab last saw it, which lets the server notice a change made somewhere else.

import { all, on, one, word } from "./dom.js";
import { drafts, forget, keep, keyOf } from "./drafts.js";
import { post } from "./server.js";

/** @typedef {import("./drafts.js").Entry} Entry */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs `task` after the earlier ones, so that an old answer never replaces a newer one.
 * @template T
 * @param {() => Promise<T>} task
 */
export function inTurn(task) {
  const result = queue.then(task);
  queue = result.catch(() => {});
  return result;
}

/**
 * @param {HTMLElement} element
 * @returns {Entry}
 */
export function savedOf(element) {
  return JSON.parse(element.dataset.saved ?? "{}");
}

/** @param {HTMLElement} element */
function boxesOf(element) {
  return /** @type {HTMLInputElement[]} */ (all("[name]", element));
}

/** @param {HTMLElement} element */
function typedOf(element) {
  const entry = savedOf(element);
  for (const box of boxesOf(element)) {
    entry[box.name] = box.type === "checkbox" ? box.checked : box.value.trim();
  }
  return entry;
}

/**
 * @param {HTMLElement} element
 * @param {Entry} entry
 */
function fill(element, entry) {
  for (const box of boxesOf(element)) {
    if (box.type === "checkbox") {
      box.checked = entry[box.name] === true;
    } else if (box.value.trim() !== (entry[box.name] ?? "")) {
      box.value = String(entry[box.name] ?? "");
    }
  }
}

/** @param {HTMLElement} element */
export function isChanged(element) {
  const saved = savedOf(element);
  const texts = boxesOf(element).filter((box) => box.type !== "checkbox");
  return texts.some((box) => box.value.trim() !== String(saved[box.name] ?? "").trim());
}

/**
 * Says why an entry is not saved. Until it is edited, only Enter or its button saves it.
 * @param {HTMLElement} element
 * @param {string} message
 */
function hold(element, message) {
  element.dataset.state = "held";
  one(".problem span", element).textContent = message;
}

/** @param {HTMLElement} element */
function keepDraft(element) {
  element.dataset.state = isChanged(element) ? "changed" : "saved";
  if (isChanged(element)) {
    keep({ typed: typedOf(element), saved: savedOf(element), label: element.dataset.label ?? "" });
  } else {
    forget(savedOf(element));
  }
}

/**
 * Returns whether the entry is saved now.
 * @param {HTMLElement} element
 */
async function send(element) {
  if (!isChanged(element)) {
    return true;
  }
  const typed = typedOf(element);
  const answer = await post("enter", { new: typed, old: savedOf(element) }).catch((error) => ({
    refusal: error.message,
  }));
  if (!answer.refusal) {
    element.dataset.saved = JSON.stringify(typed.appeal ? { ...typed, appeal: false } : typed);
    if (typed.appeal) {
      fill(element, { ...typedOf(element), appeal: false });
    }
  } else if (answer.present) {
    element.dataset.saved = JSON.stringify(answer.present);
  }
  keepDraft(element);
  if (answer.refusal) {
    hold(element, answer.refusal);
  }
  document.dispatchEvent(new Event("entered"));
  return !answer.refusal;
}

/**
 * Returns whether the entry is saved now. If it is refused while this call waits for its turn, it is
 * not sent again: that would replace another tab's mark before the instructor had seen it.
 * @param {HTMLElement} element
 */
export function save(element) {
  const isHeld = () => element.dataset.state === "held";
  const wasHeld = isHeld();
  return inTurn(async () => (wasHeld || !isHeld()) && send(element));
}

/** Saves what is being typed, and returns an entry that is still not saved, if there is one. */
export async function saveAll() {
  await Promise.all(all('.entry[data-state="changed"]').map(save));
  return all('.entry[data-state="held"]').at(0);
}

/**
 * Puts back what was typed earlier. It may be half a mark, so it is not saved without asking.
 * @param {HTMLElement} element
 */
export function restore(element) {
  const draft = drafts().get(keyOf(savedOf(element)));
  if (!draft) {
    return;
  }
  fill(element, draft.typed);
  if (isChanged(element)) {
    element.dataset.saved = JSON.stringify(draft.saved);
    hold(element, word("restored"));
  } else {
    forget(draft.saved);
  }
}

/**
 * Shows what the server now has, unless something else is being typed.
 * @param {HTMLElement} element
 * @param {Entry} saved
 */
export function update(element, saved) {
  if (!isChanged(element) && !typedOf(element).appeal) {
    element.dataset.saved = JSON.stringify(saved);
    fill(element, saved);
  }
}

// An appeal needs a reason of its own. The earlier comment stays in the history.
on("input", '[name="appeal"]', (checkbox) => {
  const element = /** @type {HTMLElement} */ (checkbox.closest(".entry"));
  const typed = typedOf(element);
  fill(element, { ...typed, reason: typed.appeal ? "" : savedOf(element).reason });
  boxesOf(element)[0].select();
});

on("input", ".entry", keepDraft);

on("focusout", '.entry[data-state="changed"]', (element, event) => {
  const staysInside = event.relatedTarget instanceof Node && element.contains(event.relatedTarget);
  // Switching to another window does not mean that the entry is finished.
  if (!staysInside && document.hasFocus()) {
    save(element);
  }
});

on("click", ".problem button", (button) => {
  const element = /** @type {HTMLElement} */ (button.closest(".entry"));
  boxesOf(element)[0].focus();
  if (button.dataset.choice === "save") {
    save(element);
  } else {
    fill(element, { ...savedOf(element), appeal: false });
    keepDraft(element);
    document.dispatchEvent(new Event("entered"));
  }
});

addEventListener("beforeunload", (event) => {
  if (all(".entry").some(isChanged)) {
    event.preventDefault();
  }
});
