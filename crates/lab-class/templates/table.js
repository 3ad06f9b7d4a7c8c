// Sorts and filters the table of students. Without scripts, the table is still complete.

const table = /** @type {HTMLTableElement} */ (document.querySelector("table.sheet"));
const tools = /** @type {HTMLElement} */ (document.querySelector(".tools"));
const search = /** @type {HTMLInputElement} */ (tools.querySelector("input"));
const kind = /** @type {HTMLSelectElement} */ (tools.querySelector("select"));
const count = /** @type {HTMLOutputElement} */ (tools.querySelector("output"));
const headers = [...table.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    const isOfKind = kind.value === "" || row.classList.contains(kind.value);
    row.hidden = !(isOfKind && words.every((word) => text.includes(word)));
  }
  count.value = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`;
}

/**
 * Sorts by a column, and reverses the order the second time. Empty cells always come last.
 * @param {HTMLTableCellElement} header
 */
function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of headers) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const sorted = [...rows].sort((...pair) => {
    const [a, b] = pair.map((row) => row.cells[header.cellIndex]);
    const [first, second] = [a.textContent ?? "", b.textContent ?? ""];
    if (a.dataset.number && b.dataset.number) {
      return sign * (Number(a.dataset.number) - Number(b.dataset.number));
    }
    if (first === "" || second === "") return second.length - first.length;
    return sign * collator.compare(first, second);
  });
  table.tBodies[0].append(...sorted);
}

for (const header of headers) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}
tools.addEventListener("input", filter);
tools.hidden = false;
filter();
