// The file that the user drops or chooses. It is handed to the worker, and goes nowhere else.

import { byId } from "./dom.js";

const picker = /** @type {HTMLInputElement} */ (byId("file"));

/** @param {(file: File | undefined) => void} hold Is told of each new file, and of none when it is removed. */
export function watchFiles(hold) {
  for (const button of document.querySelectorAll(".picks-file")) button.addEventListener("click", () => picker.click());
  picker.onchange = () => {
    if (picker.files?.length) hold(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  };
  byId("drop-file").onclick = byId("cancel").onclick = () => hold(undefined);
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    hold(event.dataTransfer?.files[0]);
  });
}

/**
 * Shows the file in the place of the box.
 * @param {File | undefined} file
 */
export function showFile(file) {
  byId("held").hidden = !file;
  byId("cmd").hidden = Boolean(file);
  byId("held").children[0].textContent = file?.name ?? "";
}

/** @param {string | undefined} done How much has been read, or nothing once the reading is over. */
export function showProgress(done) {
  byId("progress").hidden = done === undefined;
  byId("progress").children[1].textContent = done ?? "";
}
