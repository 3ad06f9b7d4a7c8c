// What has been typed and not saved. The browser keeps it, so it survives closing the tab.

/**
 * An entry as the server takes it: a mark with its comment, or a comment on a line.
 * @typedef {Record<string, string | number | boolean>} Entry
 * @typedef {{typed: Entry, saved: Entry, label: string}} Draft
 */

const prefix = `cardlab ${document.body.dataset.folder} `;

/** The drafts of this tab, for a browser that allows no storage. @type {Map<string, Draft>} */
const unstored = new Map();

/**
 * Says what an entry is about, whatever it holds.
 * @param {Entry} entry
 */
export function keyOf({ student, item, topic, file, line }) {
  return prefix + JSON.stringify([student, item, topic, file, line]);
}

/** @param {Draft} draft */
export function keep(draft) {
  try {
    localStorage.setItem(keyOf(draft.saved), JSON.stringify(draft));
  } catch {
    unstored.set(keyOf(draft.saved), draft);
  }
}

/** @param {Entry} entry */
export function forget(entry) {
  unstored.delete(keyOf(entry));
  if (stored().some(([key]) => key === keyOf(entry))) {
    localStorage.removeItem(keyOf(entry));
  }
}

/** @returns {Map<string, Draft>} */
export function drafts() {
  return new Map([...stored(), ...unstored]);
}

/** @returns {[string, Draft][]} */
function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return ours.map(([key, text]) => [key, JSON.parse(text)]);
  } catch {
    return [];
  }
}
