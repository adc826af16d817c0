// What the GM asks of the simulator: the fight as it is, a balance for it, or variants to compare.

import { Labelled, NumberInput, Select, TextInput } from "../forms/inputs.js";
import { Form } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";
import { asChoices, riskNames, setting } from "./figures.js";

/** @import { Choice, Scene } from "../types.js" */
/** @import { Watch } from "./jobs.js" */
/** @typedef {"simulate" | "balance" | "compare"} Mode */
/** @typedef {{by: string, who: string, value?: number}} Lever */

const USUAL_RUNS = 300;

/** @returns {Record<Mode, string>} */
export function modeNames() {
  return { simulate: t("Simulate"), balance: t("Balance this"), compare: t("Compare") };
}

/** The hostiles by kind, the most numerous first. A choice's value is their ids. @param {Scene} scene */
function groupsOf({ view }) {
  const hostiles = view.combatants.filter(({ side, state }) => side === "hostile" && state === "active");
  const stem = (/** @type {string} */ name) => name.replace(/\s*\d+$/, "") || name;
  const kinds = [...Map.groupBy(hostiles, ({ kind, name }) => kind || stem(name)).values()];
  const choice = (/** @type {typeof hostiles} */ group, /** @type {string} */ name) => ({
    value: JSON.stringify(group.map(({ id }) => id)),
    label: `${name} × ${group.length}`,
  });
  const namesOf = (/** @type {typeof hostiles} */ kind) => [...new Set(kind.map(({ name }) => stem(name)))];
  const each = kinds
    .sort((a, b) => b.length - a.length)
    .map((kind) => choice(kind, namesOf(kind).join(" / ")));
  return kinds.length > 1 ? [...each, choice(hostiles, t("Every enemy"))] : each;
}

/** @param {{scene: Scene, mode: Mode, watch: Watch}} props */
export function Asking({ scene, mode, watch }) {
  const { view } = scene;
  const setup = { value: "setup", label: t("The set-up") };
  const shown = { value: String(view.version), label: scene.live ? t("Now") : `#${view.version}` };
  const starts = view.status === "running" ? [shown, setup] : view.status === "setup" ? [shown] : [setup];
  const [form, setForm] = useState({
    at: starts[0].value,
    runs: /** @type {number | undefined} */ (USUAL_RUNS),
    seed: "",
    friendly: "smart",
    hostile: "smart",
    risk: "defeat",
    percent: /** @type {number | undefined} */ (20),
    balance: /** @type {Lever} */ ({ by: "count", who: "" }),
    first: /** @type {Lever} */ ({ by: "hp", who: "", value: 150 }),
    second: /** @type {Lever} */ ({ by: "count", who: "" }),
  });
  /** The props that tie an input to a field. @param {keyof typeof form} name */
  const bind = (name) => ({
    value: form[name],
    onChange: (/** @type {unknown} */ value) => setForm({ ...form, [name]: value }),
  });
  // Only those of the moment on screen are known here. From the set-up, the server picks them.
  const groups = form.at === "setup" ? [] : groupsOf(scene);
  const target = (/** @type {Lever} */ { by, who }) => ({
    by,
    combatants: groups.length && who ? JSON.parse(who) : [],
  });
  async function submit() {
    const { at, runs, seed, friendly, hostile, risk, percent = 0 } = form;
    const variants = [form.first, form.second].flatMap(({ value, ...lever }) =>
      value === undefined ? [] : [{ name: setting(lever.by, value), adjust: { ...target(lever), value } }],
    );
    if (watch.running) await watch.cancel();
    await watch.start("simulations", {
      at: at === "setup" ? at : Number(at),
      runs,
      seed: seed.trim() || undefined,
      tactics: { friendly, hostile },
      balance: mode === "balance" ? { ...target(form.balance), risk, chance: percent / 100 } : undefined,
      variants: mode === "compare" ? variants : [],
    });
  }
  const tactics = asChoices({ smart: t("Plays well"), simple: t("Just attacks") });
  return html`<${Form} action=${t("Run")} onSubmit=${submit}>
    ${
      mode === "balance" &&
      html`<div class="fields">
        <${Labelled} wide label=${t("Risk")}><${Select} choices=${asChoices(riskNames())} ...${bind("risk")} /><//>
        <${Labelled} required label=${t("Its chance, in %")}><${NumberInput} required min="1" max="99" ...${bind("percent")} /><//>
        <${LeverFields} scene=${scene} groups=${groups} ...${bind("balance")} />
      </div>`
    }
    ${
      mode === "compare" &&
      html`<div class="fields"><${LeverFields} scene=${scene} groups=${groups} ...${bind("first")} label=${t("Variant A")} required /></div>
        <div class="fields"><${LeverFields} scene=${scene} groups=${groups} ...${bind("second")} label=${t("Variant B")} /></div>`
    }
    <div class="fields">
      <${Labelled} label=${t("Start from")}><${Select} choices=${starts} ...${bind("at")} /><//>
      <${Labelled} required label=${t("Fights to play")}><${NumberInput} required min="1" max="1000000" ...${bind("runs")} /><//>
      <${Labelled} label=${t("The party")}><${Select} choices=${tactics} ...${bind("friendly")} /><//>
      <${Labelled} label=${t("The enemy")}><${Select} choices=${tactics} ...${bind("hostile")} /><//>
      <${Labelled} label=${t("Seed, to repeat a result")}><${TextInput} maxlength="64" ...${bind("seed")} /><//>
    </div>
  <//>`;
}

/**
 * With a `label`, it also asks for the lever's value.
 * @param {{scene: Scene, groups: Choice[], value: Lever, onChange: (lever: Lever) => void, label?: string, required?: boolean}} props
 */
function LeverFields({ scene, groups, value: lever, onChange, label, required }) {
  const hasShards = scene.rules.content.abilities?.some(({ template }) => template === "shards");
  const levers = {
    count: t("Their number"),
    hp: t("Their HP, in %"),
    ...(hasShards && { shards: t("Their shards") }),
  };
  const usual = { count: t("The most numerous"), hp: t("Every enemy"), shards: t("The toughest") }[lever.by];
  /** @param {keyof Lever} name */
  const bind = (name) => ({
    value: lever[name],
    onChange: (/** @type {unknown} */ value) => onChange({ ...lever, [name]: value }),
  });
  return html`<${Labelled} label=${t("What to change")}><${Select} choices=${asChoices(levers)} ...${bind("by")} /><//>
    <${Labelled} wide label=${t("Which enemies")}><${Select} choices=${groups}
      none=${usual} ...${bind("who")} /><//>
    ${label && html`<${Labelled} label=${label} required=${required}><${NumberInput} min="0" required=${required} ...${bind("value")} /><//>`}`;
}
