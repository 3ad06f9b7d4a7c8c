// The messages under the page's header.

import { all, one } from "./dom.js";
import { drafts, keyOf } from "./drafts.js";
import { savedOf } from "./entries.js";

/**
 * Replaces the message that has this `name`. An empty one is not shown.
 * @param {"server" | "moving" | "backups"} name
 * @param {string} message
 * @param {"bad" | "warning" | "good"} className
 */
export function notify(name, message, className = "bad") {
  const notice = one(`#notice-${name}`);
  if (notice.textContent !== message) {
    Object.assign(notice, { textContent: message, className });
  }
}

/** Lists the entries that are not saved, apart from the one that is being typed. */
export function showUnsaved() {
  const typing = all('.entry[data-state="changed"]').map((it) => keyOf(savedOf(it)));
  const unsaved = [...drafts()].filter(([key]) => !typing.includes(key));
  const links = unsaved.map(([, { saved, label }]) => {
    const link = document.createElement("a");
    link.href = `#student=${encodeURIComponent(saved.student)}`;
    link.textContent = label;
    if (saved.topic) {
      link.dataset.tab = String(saved.topic);
    }
    return link;
  });
  const list = one("#unsaved span");
  if (list.textContent !== links.map((link) => link.textContent).join("")) {
    list.replaceChildren(...links);
  }
  one("#unsaved").hidden = links.length === 0;
}
