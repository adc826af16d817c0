// Starting a simulation and following it. It goes on while its dialog is closed or another tab is open.

import { newKey } from "../../clients/js/transport.js";
import { button } from "../ui/button.js";
import { ProblemText } from "../ui/notices.js";
import { html, useEffect, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

/** @import { Fight } from "../types.js" */
/** @import { Job } from "./types.js" */

const POLL_MS = 400;

export class Watch {
  /** @type {Job | null} */
  job = null;
  /** @type {unknown} */
  error = null;
  /** @type {Set<() => void>} */
  listeners = new Set();

  /** @param {Fight} fight */
  constructor(fight) {
    this.fight = fight;
  }

  get running() {
    return this.job?.status === "running" && !this.error;
  }

  get path() {
    return `${this.fight.path}/simulations/${this.job?.id}`;
  }

  /** Rejects if the request is refused. @param {"simulations" | "win-chances"} route @param {object} json */
  async start(route, json) {
    const { transport, path } = this.fight;
    const key = route === "simulations" ? newKey() : undefined;
    this.follow(await transport.json("POST", `${path}/${route}`, { json, key, repeatable: true }));
  }

  /** @param {Job} job */
  async follow(job) {
    const { id } = job;
    this.#show(job, null);
    try {
      while (this.job?.id === id && this.job.status === "running") {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        const read = await this.fight.transport.json("GET", `${this.fight.path}/simulations/${id}`);
        if (this.job?.id === id) this.#show(read, read.error && new Error(read.error.detail));
      }
    } catch (error) {
      this.#show(this.job, error);
    }
  }

  async cancel() {
    await this.fight.transport.json("DELETE", this.path);
    this.#show(null, null);
  }

  /** @param {Job | null} job @param {unknown} error */
  #show(job, error) {
    this.job = job;
    this.error = error;
    for (const listener of this.listeners) listener();
  }
}

/** @type {Map<string, Watch>} */
const watches = new Map();

/** All that name the same `purpose` in one fight share its job. @param {Fight} fight @param {string} purpose */
export function useWatch(fight, purpose) {
  const key = `${fight.id} ${purpose}`;
  const watch = watches.get(key) ?? new Watch(fight);
  watch.fight = fight;
  watches.set(key, watch);
  const [, setChanges] = useState(0);
  useEffect(() => {
    const redraw = () => setChanges((count) => count + 1);
    watch.listeners.add(redraw);
    redraw();
    return () => void watch.listeners.delete(redraw);
  }, [watch]);
  return watch;
}

/** @param {{watch: Watch, mayCancel: boolean}} props */
export function Progress({ watch, mayCancel }) {
  if (!watch.running || !watch.job) return html`<${ProblemText} error=${watch.error} />`;
  const { done, total } = watch.job;
  return html`<div class="row working" role="status">
    <progress value=${done} max=${Math.max(total, 1)} aria-label=${t("Progress")} />
    <span class="muted">${t("{done} fights played", { done: done.toLocaleString() })}</span>
    ${mayCancel && button(t("Cancel"), () => watch.cancel(), "small")}
  </div>`;
}
