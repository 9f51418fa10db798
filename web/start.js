// Loads the game with a progress bar, and starts it.

import { fetchReplay, listen, loadKeptFiles, showFailure, showProgress } from "./host.js";

const GAME = new URL("myrmex_bg.wasm", import.meta.url);

/**
 * Passes the response on, and moves the bar as it comes in. A compressed response doesn't say how long it will be, so
 * the build writes that into a file.
 * @param {Response} response
 * @param {number} size
 */
function withProgress(response, size) {
  let loaded = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      showProgress(loaded / size);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {URL} url */
async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) {
    throw new Error(`the server answers ${response.status} for ${url.pathname}`);
  }
  return response;
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    showFailure("This browser has no WebGL 2, which the game needs. It may be switched off in the browser's settings.");
    return;
  }
  listen();
  const [game, size, bindings] = await Promise.all([
    fetched(GAME),
    fetched(new URL("size.txt", GAME)).then((response) => response.text()),
    import(new URL("myrmex.js", GAME).href),
    loadKeptFiles(),
    fetchReplay(),
  ]);
  await bindings.default({ module_or_path: withProgress(game, Number(size)) });
}

start().catch((error) => showFailure(`The game could not be started: ${error.message}.`));
