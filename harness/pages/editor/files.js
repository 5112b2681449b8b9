// Asks the command to save the map, to store its draft and to check it.

import { START, element, write } from "./page.js";
import { notify, showDrafts, showFindings } from "./status.js";

/** @import { Editor } from "./editor.js" */

/** The name that opens the file itself. */
export const NO_DRAFT = "none";
const FILE_CHANGED = 412;
/** A browser lets a request outlive its page only if the body is this small. */
const MAX_KEEPALIVE_BYTES = 30_000;
const RETRY_MS = 1000;

/** Runs jobs one at a time, in order. */
class Queue {
  #last = Promise.resolve();
  /** @type {Set<() => Promise<unknown>>} */ waiting = new Set();

  /** A job that is already waiting is not added again.
   * @param {() => Promise<unknown>} job */
  add(job) {
    if (this.waiting.has(job)) return;
    this.waiting.add(job);
    const start = async () => {
      this.waiting.delete(job);
      await job();
    };
    this.#last = this.#last.then(start).catch(reportError);
  }
}

export class Files {
  hasSaved = false;
  /** The digest of the file that is being painted on, and the grid's shift when it matched. */
  #version = START.painting.version;
  #savedShift = { x: 0, y: 0 };
  #original = START.painting.original;
  /** The digest of the file that Save found in its place, and why it is no map. */
  #theirs = { version: "", problem: "" };
  /** The only draft that this tab writes. */
  #ownDraft = isReloadOfOwnDraft() ? START.draft : crypto.randomUUID();
  /** The stored draft that this tab shows, if any. */
  #draftName = START.draft;
  #retry = 0;
  #isStored = true;
  #isLeaving = false;
  #writes = new Queue();
  /** Checking a large map takes seconds, which a write should not wait for. */
  #checks = new Queue();

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  start() {
    this.#checks.add(this.#check);
    if (START.draft) {
      // No state in the history is the file's, so Undo cannot remove the draft.
      this.editor.draft.markSaved(-1);
      this.#setDraftName(START.draft);
    }
    const others = START.drafts - (START.draft ? 1 : 0);
    const waiting = others ? ` Drafts has ${others} more of this map, with unsaved work.` : "";
    if (START.draft || others) notify(`This is ${START.draft ? "your unsaved draft" : "the file"}.${waiting}`);
    if (START.problem) write("problem", `The file is broken, so this is a draft: ${START.problem}.`);
  }

  noteChange() {
    this.#writes.add(this.#store);
    this.#checks.add(this.#check);
    // Until the draft has a name, a reload gets the newest.
    if (location.search === `?draft=${NO_DRAFT}`) history.replaceState(null, "", "./");
  }

  save() {
    this.#writes.add(this.#save);
  }

  overwrite() {
    // Their comments are the newer ones, if their file is a map at all.
    const { version, problem } = this.#theirs;
    this.#writes.add(() => this.#save(version, problem ? this.#original : null));
  }

  loadTheirs() {
    this.#writes.add(() => this.#discard("revert", this.#ownDraft));
  }

  listDrafts() {
    this.#writes.add(async () => {
      const { isOk, text } = await post("drafts");
      if (!isOk) return notify(`Cannot list the drafts: ${text}.`);
      showDrafts(JSON.parse(text), this.#draftName, {
        Open: (name) => this.open(name),
        Discard: (name) => {
          const question = "This draft was painted in another tab, which may still be open. Discard it?";
          if (name === this.#ownDraft || confirm(question)) this.#writes.add(() => this.#discard("discard", name));
        },
      });
    });
  }

  /** @param {string} name */
  open(name) {
    this.#writes.add(async () => {
      this.#isLeaving = this.#isStored;
      location.replace(`?draft=${name}`);
    });
  }

  /** Sends any change that is still waiting, and says whether the page may close without asking. */
  prepareToLeave() {
    if (this.#isLeaving || this.editor.draft.isSaved) return true;
    if (!this.#isStored || this.#writes.waiting.has(this.#store)) post("store", this.#ownDraft, this.#painting());
    return false;
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.editor.draft.committed.text());
      notify("Copied the map as text");
    } catch {
      notify("The browser refused to copy. Use Save instead.");
    }
  }

  #save = async (fileVersion = this.#version, original = this.#original) => {
    const { draft } = this.editor;
    const [version, shift] = [draft.version, draft.committed.shift];
    const { isOk, status, text } = await post("save", this.#ownDraft, this.#painting(fileVersion, original));
    if (status === FILE_CHANGED) {
      this.#theirs = JSON.parse(text);
      write("their-problem", this.#theirs.problem ? `It holds no map now: ${this.#theirs.problem}.` : "");
      return element("conflict", HTMLDialogElement).showModal();
    }
    if (!isOk) return notify(`Not saved: ${text}. Copy still gives you the map.`);
    ({ version: this.#version, original: this.#original } = JSON.parse(text));
    this.#savedShift = shift;
    this.hasSaved = true;
    draft.markSaved(version);
    notify("");
    this.editor.redraw();
    this.#setDraftName("");
  };

  #store = async () => {
    clearTimeout(this.#retry);
    const { isSaved } = this.editor.draft;
    const { isOk, text } = isSaved
      ? await post("discard", this.#ownDraft)
      : await post("store", this.#ownDraft, this.#painting());
    if (isOk) return this.#setDraftName(isSaved ? "" : this.#ownDraft);
    this.#isStored = false;
    this.#retry = setTimeout(() => this.#writes.add(this.#store), RETRY_MS);
    write("problem", `Your latest changes are not stored: ${text}. Copy still gives you the map.`);
  };

  #check = async () => {
    const { isOk, text } = await post("findings", "", this.editor.draft.committed.text());
    const { findings, marks } = isOk ? JSON.parse(text) : { findings: [text], marks: [] };
    showFindings(findings);
    this.editor.marks = marks;
    this.editor.redraw();
  };

  /** @param {"discard" | "revert"} request @param {string} name */
  async #discard(request, name) {
    const { isOk, text } = await post(request, name);
    if (!isOk) return notify(`Your painting is kept: ${text}.`);
    if (request === "discard" && name !== this.#draftName) return this.listDrafts();
    this.#isLeaving = true;
    location.replace(`?draft=${NO_DRAFT}`);
  }

  /** The name goes in the address, so that a reload shows this tab's own work.
   * @param {string} name */
  #setDraftName(name) {
    // The command is back, and the findings still say that it has stopped.
    if (!this.#isStored) this.#checks.add(this.#check);
    this.#draftName = name;
    this.#isStored = true;
    write("problem", "");
    const isCurrent = name || this.editor.draft.isSaved;
    history.replaceState(this.#ownDraft, "", isCurrent ? `?draft=${name || NO_DRAFT}` : "./");
  }

  #painting(version = this.#version, original = this.#original) {
    const grid = this.editor.draft.committed;
    const shift = [grid.shift.x - this.#savedShift.x, grid.shift.y - this.#savedShift.y];
    return JSON.stringify({ version, shift, cells: grid.text(), original });
  }
}

/** A duplicated tab has the same address and history, but it is no reload. */
function isReloadOfOwnDraft() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload" && history.state === START.draft;
}

/** @param {string} path */
async function post(path, draft = "", body = "") {
  const keepalive = path !== "findings" && body.length <= MAX_KEEPALIVE_BYTES;
  try {
    const response = await fetch(`${path}?draft=${draft}`, { method: "POST", body, keepalive });
    return { isOk: response.ok, status: response.status, text: await response.text() };
  } catch {
    const text = `the command that serves this page has stopped; start it again with --port ${location.port}`;
    return { isOk: false, status: 0, text };
  }
}
