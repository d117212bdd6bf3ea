"use strict";
// Sorts and searches every student, but lays out only the first few, which keeps a large class quick.
const STEP = 100;
const section = document.getElementById("students");
const table = section.querySelector("table");
const search = section.querySelector("input");
const more = document.getElementById("more");
const headings = [...table.tHead.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const students = [...table.tBodies[0].rows].map((row) => ({
  row,
  words: folded([row.cells[0].textContent, row.cells[2].textContent, row.dataset.causes].join(" ")),
}));
let limit = STEP;

function show() {
  const terms = folded(search.value).split(/\s+/);
  const found = students.filter(({ words }) => terms.every((term) => words.includes(term)));
  const shown = found.slice(0, limit);
  table.tBodies[0].replaceChildren(...shown.map(({ row }) => row));
  section.querySelector("output").value = `Showing ${shown.length} of ${found.length}`;
  more.textContent = `Show ${Math.min(limit, found.length - shown.length)} more`;
  more.hidden = shown.length === found.length;
}

function sortBy(heading) {
  const descending = heading.ariaSort === "ascending";
  const numeric = heading.classList.contains("number");
  for (const student of students) {
    const cell = student.row.cells[heading.cellIndex];
    const text = cell.dataset.value ?? cell.textContent;
    student.empty = text === "";
    student.key = numeric ? parseFloat(text) || 0 : text;
  }
  const compare = numeric ? (a, b) => a - b : collator.compare;
  // No score is not a low score, so empty cells go last either way.
  students.sort((a, b) => a.empty - b.empty || (descending ? -1 : 1) * compare(a.key, b.key));
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
  show();
}

function showUpTo(count) {
  limit = count;
  show();
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
search.addEventListener("input", () => showUpTo(STEP));
more.addEventListener("click", () => showUpTo(2 * limit));
addEventListener("beforeprint", () => showUpTo(Infinity));
addEventListener("afterprint", () => showUpTo(STEP));
search.parentElement.hidden = false;
show();
table.classList.add("ready");
