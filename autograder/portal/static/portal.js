// Conveniences only: every page works without this file.
"use strict";

function signInFromLink(form) {
  if (!location.hash) return;
  form.elements.link.value = location.hash;
  history.replaceState(null, "", location.pathname);
  form.submit();
}

function acceptDrops(form) {
  const input = form.elements.files;
  const megabytes = Number(form.dataset.megabytes);
  const checkSize = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const advice = `That is more than the limit of ${megabytes} MB. Clear the notebook's outputs, and leave out data.`;
    input.setCustomValidity(size > megabytes * 2 ** 20 ? advice : "");
  };
  input.addEventListener("change", checkSize);
  // On the whole page, since a near miss would make the browser open the file.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    input.files = event.dataTransfer.files;
    checkSize();
    // Replacing earlier work with late work deserves a click.
    if (!("late" in form.dataset)) form.requestSubmit();
  });
}

function watch(element) {
  const eager = "eager" in element.dataset;
  let pause = eager ? 100 : 3000;
  let touched = -Infinity;
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (touched = performance.now()));

  function isInUse() {
    const typed = [...document.querySelectorAll("input:not([type=hidden])")].some((input) => input.value);
    return typed || (!eager && performance.now() - touched < 30000);
  }

  async function look() {
    const reply = await fetch(element.dataset.watch).then((answer) => answer.json()).catch(() => null);
    if (reply && reply.state !== element.dataset.state) {
      if (!isInUse()) return location.reload();
      element.querySelector("[data-news]").hidden = false;
    }
    pause = Math.min(2 * pause, 3000);
    setTimeout(look, pause);
  }
  setTimeout(look, pause);
}

for (const form of document.querySelectorAll("#sign-in")) {
  signInFromLink(form);
  addEventListener("hashchange", () => signInFromLink(form));
}
document.querySelectorAll(".drop").forEach(acceptDrops);
document.querySelectorAll("[data-watch]").forEach(watch);
document.querySelector("input[type=number][autofocus]")?.select();
for (const button of document.querySelectorAll("[data-back]")) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}
for (const link of document.querySelectorAll("[data-key]")) {
  addEventListener("keydown", (event) => {
    if (event.key !== link.dataset.key || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    link.click();
  });
}
