// What the game asks of its page. `src/platform/page` is the other side of these functions.

/** No file of the game's may be this large, so no more of one is read. The game then names its own limit. */
const MOST_FILE_BYTES = 512 << 20;
const STORE = "files";

const canvas = /** @type {HTMLCanvasElement} */ (element("game"));

/**
 * The files that the game can read: those that it has kept, and those that were picked, dropped or fetched.
 * @type {Map<string, Uint8Array>}
 */
const files = new Map();
/** @type {string[]} */
const handedNames = [];
/**
 * Without storage, as in some private windows, files are kept only until the page is left.
 * @type {IDBDatabase | undefined}
 */
let database;
let wasHidden = false;
let hasFailed = false;
let hasWarnedOfStorage = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

// The cover

/** @param {number} share */
export function showProgress(share) {
  element("progress").setAttribute("value", String(share));
}

export function showGame() {
  element("cover").hidden = !hasFailed;
  canvas.focus();
}

/**
 * Only the first failure is shown, as the others follow from it.
 * @param {string} text
 */
export function showFailure(text) {
  if (hasFailed) {
    return;
  }
  hasFailed = true;
  element("message").textContent = text;
  element("progress").hidden = true;
  element("afresh").hidden = false;
  element("cover").hidden = false;
}

/** @param {string | undefined} json */
export function showResult(json) {
  if (json === undefined) {
    delete document.body.dataset.result;
  } else {
    document.body.dataset.result = json;
  }
}

// The address

export function addressWords() {
  return [...new URLSearchParams(location.search)].flat();
}

/** @param {string[]} words */
export function setAddress(words) {
  const query = new URLSearchParams();
  for (let name = 0; name < words.length; name += 2) {
    query.append(words[name], words[name + 1]);
  }
  // These signs may stand in a query as they are, which makes the link easier to read.
  const readable = query.toString().replace(/%3D|%3A|%2C/g, decodeURIComponent);
  history.replaceState(null, "", `?${readable}`);
}

export function copyAddress() {
  const offerToCopyByHand = () => prompt("Copy this link:", location.href);
  // A page that came over plain HTTP has no clipboard.
  if (navigator.clipboard) {
    navigator.clipboard.writeText(location.href).catch(offerToCopyByHand);
  } else {
    offerToCopyByHand();
  }
}

/** Fetches the replay that the address names, if it names one. */
export async function fetchReplay() {
  const path = new URLSearchParams(location.search).get("replay");
  if (path === null) {
    return;
  }
  const url = new URL(path, location.href);
  if (url.origin !== location.origin) {
    throw new Error(`the replay ${path} is not on this site, and nothing is fetched from another`);
  }
  const response = await fetch(url, { mode: "same-origin" });
  if (!response.ok) {
    throw new Error(`the server answers ${response.status} for the replay ${path}`);
  }
  files.set(path, await bytesOf(await response.blob()));
}

// Files

/** @param {Blob} blob */
async function bytesOf(blob) {
  return new Uint8Array(await blob.slice(0, MOST_FILE_BYTES).arrayBuffer());
}

/** @param {FileList | null | undefined} list */
async function handOver(list) {
  for (const file of [...(list ?? [])]) {
    // A folder can't be read. The game then says that of its name.
    await bytesOf(file).then(
      (bytes) => files.set(file.name, bytes),
      () => files.delete(file.name),
    );
    handedNames.push(file.name);
  }
}

export function pickFile() {
  const input = document.createElement("input");
  input.type = "file";
  input.addEventListener("change", () => handOver(input.files));
  input.click();
}

export function takeHandedName() {
  return handedNames.shift();
}

/** @param {string} name */
export function fileSize(name) {
  return files.get(name)?.length;
}

/**
 * @param {string} name
 * @param {number} count
 */
export function fileBytes(name, count) {
  return files.get(name)?.subarray(0, count) ?? new Uint8Array();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {Uint8Array | undefined} bytes
 */
export function keepFile(name, bytes) {
  const store = database?.transaction(STORE, "readwrite").objectStore(STORE);
  store?.transaction.addEventListener("abort", warnOfFullStorage);
  if (bytes === undefined) {
    files.delete(name);
    store?.delete(name);
  } else {
    files.set(name, bytes);
    store?.put({ name, bytes });
  }
}

function warnOfFullStorage() {
  if (!hasWarnedOfStorage) {
    hasWarnedOfStorage = true;
    alert("The browser's storage is full, so preferences, best results and an unsaved map won't survive a reload.");
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export async function loadKeptFiles() {
  try {
    const opening = indexedDB.open("myrmex", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
    database = await answerTo(opening);
    for (const { name, bytes } of await answerTo(database.transaction(STORE).objectStore(STORE).getAll())) {
      files.set(name, bytes);
    }
  } catch (error) {
    console.warn("Nothing will be remembered, as the browser gives this page no storage.", error);
  }
}

// Events

export function takeWasHidden() {
  const answer = wasHidden;
  wasHidden = false;
  return answer;
}

/** A browser lets sound start only after a click or a key, so every audio context is resumed at the first. */
function resumeSoundOnInput() {
  /** @type {AudioContext[]} */
  const contexts = [];
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      contexts.push(this);
    }
  };
  for (const kind of ["pointerup", "keydown"]) {
    addEventListener(kind, () => contexts.forEach((context) => context.state === "suspended" && context.resume()), true);
  }
}

/**
 * The game swallows every key that reaches it, so the browser's own must not. The game keeps F3, undo, redo and
 * "select all".
 * @param {KeyboardEvent} event
 */
function isTheBrowsers(event) {
  if (["Control", "Meta", "Alt", "Shift", "F3"].includes(event.key)) {
    return false;
  }
  if (event.ctrlKey || event.metaKey) {
    return !["z", "y", "a"].includes(event.key.toLowerCase());
  }
  return event.altKey || /^F\d+$/.test(event.key);
}

export function listen() {
  resumeSoundOnInput();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    handOver(event.dataTransfer?.files);
  });
  document.addEventListener("visibilitychange", () => {
    wasHidden ||= document.hidden;
  });
  addEventListener("keydown", (event) => isTheBrowsers(event) && event.stopPropagation(), true);
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("The browser has taken the graphics away from this page. Reload it to start the match again.");
  });
  addEventListener("error", (event) => showFailure(`The game has stopped: ${event.message}`));
}
