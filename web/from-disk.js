// A browser starts no module from a file on disk, so this plain script says why nothing happens there.

if (location.protocol === "file:") {
  addEventListener("DOMContentLoaded", () => {
    const message = /** @type {HTMLElement} */ (document.getElementById("message"));
    message.textContent =
      "A browser runs the game only from a web server, and this page was opened from disk. Put the folder on a " +
      "server, or run “python3 -m http.server” in it. A replay also opens if you drop it on the desktop game's window.";
    document.getElementById("progress")?.remove();
  });
}
