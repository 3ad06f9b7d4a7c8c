// Offers comments that were used before, under the box that is being typed in.

import { all, on, one, onKey } from "./dom.js";
import { savedOf } from "./entries.js";
import { getJson } from "./server.js";

const MOST_SHOWN = 6;

const list = one("#phrases");

/** For the box that has the focus, the most used first. @type {string[]} */
let phrases = [];

/** @param {HTMLTextAreaElement} box */
function offer(box) {
  const lines = box.value.split("\n").map((line) => line.trim());
  const typed = (lines.at(-1) ?? "").toLowerCase();
  const fitting = phrases.filter((it) => it.toLowerCase().includes(typed) && !lines.includes(it));
  const options = fitting.slice(0, MOST_SHOWN).map((phrase, index) => {
    const option = document.createElement("li");
    return Object.assign(option, { id: `phrase-${index}`, role: "option", textContent: phrase });
  });
  one("ul", list).replaceChildren(...options);
  box.removeAttribute("aria-activedescendant");
  list.hidden = options.length === 0;
  const { left, top, bottom } = box.getBoundingClientRect();
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.top = `${fitsBelow ? bottom : top - list.offsetHeight}px`;
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 8)}px`;
}

/**
 * Replaces the last line, and starts a new one so that another comment can follow.
 * @param {HTMLElement} option
 */
function pick(option) {
  const box = /** @type {HTMLTextAreaElement} */ (document.activeElement);
  box.value = `${box.value.slice(0, box.value.lastIndexOf("\n") + 1)}${option.textContent}\n`;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

on("focusin", ".entry textarea", async (box) => {
  const { item } = savedOf(/** @type {HTMLElement} */ (box.closest(".entry")));
  phrases = [];
  const used = await getJson("comments", String(item ?? "")).catch(() => []);
  if (box === document.activeElement) {
    phrases = used;
    offer(/** @type {HTMLTextAreaElement} */ (box));
  }
});

on("input", ".entry textarea", (box) => offer(/** @type {HTMLTextAreaElement} */ (box)));

on("focusout", ".entry textarea", () => {
  list.hidden = true;
});

on("mousedown", "#phrases li", (option, event) => {
  // This keeps the focus in the box.
  event.preventDefault();
  pick(option);
});

onKey(".entry textarea", (box, event) => {
  const { selectionStart, value } = /** @type {HTMLTextAreaElement} */ (box);
  const options = list.hidden ? [] : all("li", list);
  const chosen = options.findIndex((option) => option.ariaSelected === "true");
  const isDown = event.key === "ArrowDown" && options.length > 0 && selectionStart === value.length;
  if (isDown || (event.key === "ArrowUp" && chosen >= 0)) {
    const next = options[isDown ? Math.min(chosen + 1, options.length - 1) : chosen - 1];
    for (const option of options) {
      option.ariaSelected = String(option === next);
    }
    box.setAttribute("aria-activedescendant", next?.id ?? "");
    event.preventDefault();
  } else if (event.key === "Enter" && chosen >= 0) {
    pick(options[chosen]);
    event.preventDefault();
  }
});
