// A classic script, so that it runs and can say why where modules cannot load.
import("./main.js")
  .then((main) => main.start())
  .catch((/** @type {Error} */ error) => {
    const reason = location.protocol === "file:" ? "browsers run it only from a web server, not from a file" : error.message;
    const status = /** @type {HTMLElement} */ (document.getElementById("status"));
    status.textContent = `offdrv could not load: ${reason}`;
    status.className = "failed";
    document.querySelector("main")?.setAttribute("aria-busy", "false");
  });
