// The import dialog. It takes any files, shows all that they hold, and brings it in with one click:
// into the open fight, as a new fight, into the library, or from a player to the GM.

import { Problem } from "../../clients/js/index.js";
import { Checkbox, Labelled, NumberInput, Select, TextInput } from "../forms/inputs.js";
import { editUnfit } from "../gm/newcomers.js";
import { Placement } from "../gm/placement.js";
import { loadRules } from "../rules.js";
import { button } from "../ui/button.js";
import { Form, openDialog } from "../ui/dialog.js";
import { useLoad } from "../ui/loading.js";
import { FileButton } from "../ui/sharing.js";
import { html, useEffect, useMemo, useState } from "../vendor/libraries.js";
import { label } from "../words/labels.js";
import { t } from "../words/language.js";
import { entryName } from "../words/vocabulary.js";
import { addToFight, keep, sendToGm, setUpFight } from "./carrying_out.js";
import { useDroppedFiles } from "./dropping.js";
import { Contents, FileCard, Questions } from "./file_card.js";
import { HiddenSides, Joining } from "./joining.js";
import { Numbers, useNumbers } from "./numbers.js";
import { keyOf, MAP, planOf } from "./plan.js";
import { Reader, withAnswers } from "./reading.js";

/** @import { Cell, Combatant, Scene, Session, Sheet } from "../types.js" */
/** @import { Choices, Plan } from "./plan.js" */
/** @import { Answers, Reading } from "./reading.js" */

/**
 * @typedef {object} Importing
 * @property {Session} session
 * @property {string} ruleset The fight's, or else a first guess.
 * @property {Scene} [scene] The fight to import into.
 * @property {File[]} [files]
 * @property {Cell} [cell] Where on the board they were dropped.
 * @property {Combatant} [token] Who stands there.
 * @property {boolean} [hidden] Whether the GM has already asked for the newcomers to be hidden.
 * @property {boolean} [sheetsOnly] Whether a fight is wanted only if there is a map.
 */
/** @typedef {{plan: Plan, choices: Choices, choose: (changes: Partial<Choices>) => void}} Choosing */

const TYPING_PAUSE_MS = 400;

/** Resolves with the ruleset if anything was imported. @param {Importing} importing @returns {Promise<string | undefined>} */
export function importFiles(importing) {
  return openDialog(t("Import"), (close) => html`<${Import} ...${importing} close=${close} />`, "wide");
}

/** @param {Importing & {onDone?: (ruleset: string) => void}} props */
export function ImportButton({ onDone, ...importing }) {
  return button(t("Import…"), () => importFiles(importing).then((ruleset) => ruleset && onDone?.(ruleset)));
}

/** @param {Importing & {close: (ruleset: string) => void}} props */
function Import({ session, scene, cell, token, hidden, sheetsOnly, close, ...given }) {
  const [files, setFiles] = useState(given.files ?? []);
  const [typed, setTyped] = useState(/** @type {Map<File, Answers>} */ (new Map()));
  const [system, setSystem] = useState(/** @type {string | undefined} */ (undefined));
  const [choices, setChoices] = useState(
    /** @type {Choices} */ ({ starts: {}, counts: {}, hidden: {}, uses: new Map() }),
  );
  const progress = useMemo(() => ({ reader: new Reader(session), joined: new Map(), done: new Set() }), []);
  const ruleset = scene ? given.ruleset : (system ?? given.ruleset);
  const numbers = useNumbers(session, ruleset);
  const rules = useLoad(() => loadRules(session, ruleset), [ruleset]).value;
  async function readAll() {
    const named = scene || system ? undefined : await progress.reader.rulesetNamedBy(files);
    if (!named || named === ruleset) return progress.reader.readAll(files, ruleset, typed);
    setSystem(named);
    return progress.reader.readAll(files, named, typed);
  }
  const loaded = useLoad(readAll, [files, ruleset, typed], typed.size > 0 ? TYPING_PAUSE_MS : 0);
  const readings = (loaded.value ?? []).filter(({ file }) => files.includes(file));
  const wanted = readings
    .map(({ error, report }) => (report?.format === "pack" ? report.ruleset : rulesetWantedBy(error)))
    .find(Boolean);
  useEffect(() => void (wanted && !system && setSystem(wanted)), [wanted]);
  const add = (/** @type {File[]} */ more) => setFiles((before) => [...before, ...more]);
  useDroppedFiles(add, true);
  if (files.length === 0) return html`<${Source} isGm=${session.isGm} onFiles=${add} />`;

  const where = { scene, cell, token, hidden, isGm: session.isGm };
  const plan = planOf(readings, choices, where);
  const choosing = {
    plan,
    choices,
    choose: (/** @type {Partial<Choices>} */ changes) => setChoices({ ...choices, ...changes }),
  };
  const makesFight = (/** @type {Plan} */ { mapReading, uses, newcomers }) =>
    session.isGm &&
    !scene &&
    (choices.makesFight ??
      (!!mapReading || [...uses.values()].includes(MAP) || (!sheetsOnly && newcomers.length > 0)));
  const placing = session.isGm && (!!scene || makesFight(plan));
  async function submit() {
    const latest = planOf(await readAll(), choices, where);
    const stuck = latest.readings.find(({ error, report }) => error || report?.ready === false);
    if (stuck)
      throw new Error(t("Answer the questions about {name}, or leave it out.", { name: stuck.file.name }));
    const job = { session, ruleset, plan: latest, sendNumbers: numbers.send, ...progress };
    if (!session.isGm) await sendToGm(job);
    else if (scene) await addToFight(job, scene);
    else await (makesFight(latest) ? setUpFight(job) : keep(job));
    close(ruleset);
  }
  /** @param {Reading} reading */
  function card(reading) {
    const { file, kind, report } = reading;
    const joining = (/** @type {Sheet} */ sheet) =>
      html`<${Joining} newcomer=${plan.newcomers.find(({ key }) => key === keyOf(reading, sheet))} ...${choosing} />`;
    const loadNow = () => progress.reader.load(reading, ruleset).then(() => setFiles([...files]));
    return html`<${FileCard} key=${file} reading=${reading} onRemove=${() => setFiles(files.filter((each) => each !== file))}>
      ${kind === "picture" && html`<${PictureUse} file=${file} ...${choosing} />`}
      ${
        report &&
        html`<${Questions} report=${report} typed=${typed.get(file) ?? {}} isGm=${session.isGm}
          onChange=${(/** @type {Answers} */ answers) => setTyped(withAnswers(typed, readings, file, answers))} />
        <${Contents} report=${report} joining=${placing ? joining : null} term=${rules?.term ?? label} />`
      }
      ${kind === "content" && files.length > 1 && html`<div>${button(t("Load it now, for the other files to use"), loadNow, "small")}</div>`}
    <//>`;
  }
  /** The dialog changes to the system that a file is for. @param {Reading} reading */
  const isBeingReadAgain = ({ error }) => !scene && !!wanted && rulesetWantedBy(error) === (system ?? wanted);
  const systems = session.rulesets.map((each) => ({ value: each.id, label: entryName(each) }));
  const asFight = html`<${Checkbox} label=${t("Set up a fight with these")} checked=${makesFight(plan)}
    onChange=${(/** @type {boolean} */ on) => choosing.choose({ makesFight: on })} />`;
  return html`<${Form} action=${actionOf(session, scene, makesFight(plan))} onSubmit=${submit}
    remedy=${(/** @type {unknown} */ error) => editUnfit(session, ruleset, error)}
    beside=${html`${session.isGm && !scene && asFight}<${FileButton} onFiles=${add}>${t("More files…")}<//>`}>
    <div class="fields pairs" aria-busy=${!loaded.fresh}>
      ${!scene && html`<${Labelled} label=${t("System")}><${Select} choices=${systems} value=${ruleset} onChange=${setSystem} /><//>`}
      ${makesFight(plan) && html`<${FightFields} ...${choosing} />`}
      ${placing && plan.mapped.length > 1 && html`<${MapChoice} ...${choosing} />`}
    </div>
    ${readings.filter((each) => !isBeingReadAgain(each)).map(card)}
    ${session.isGm && html`<${Numbers} asking=${readings.flatMap(({ report }) => report ?? [])} numbers=${numbers} />`}
    ${readings.length < files.length && html`<p class="pending" role="status">${t("Loading…")}</p>`}
    ${placing && html`<${HiddenSides} ...${choosing} />`}
    ${placing && html`<${Preview} scene=${scene} ...${choosing} />`}
  <//>`;
}

/** @param {Session} session @param {Scene | undefined} scene @param {boolean} makesFight */
function actionOf(session, scene, makesFight) {
  if (!session.isGm) return t("Send to the GM");
  if (scene) return t("Add to the fight");
  return makesFight ? t("Set up the fight") : t("Import");
}

/** A ytsheet2 sheet fits only one ruleset, which the refusal names. @param {unknown} error */
function rulesetWantedBy(error) {
  if (!(error instanceof Problem) || error.code !== "wrong_ruleset") return undefined;
  return /** @type {{params?: {found?: string}}} */ (error.document).params?.found;
}

/** @param {{isGm: boolean, onFiles: (files: File[]) => void}} props */
function Source({ isGm, onFiles }) {
  const [text, setText] = useState("");
  const type = (/** @type {{currentTarget: HTMLTextAreaElement}} */ event) =>
    setText(event.currentTarget.value);
  const formats = isGm
    ? t(
        "Drop or choose any files: JSON from ytsheet2 or キャラクター保管所, Udonarium pieces or rooms, Universal VTT maps, pictures, a CSV of spells or of the power table, a pack, a fight's log.",
      )
    : t(
        "Drop or choose your character: JSON from ytsheet2 or キャラクター保管所, or an Udonarium piece, and a portrait if you like.",
      );
  return html`<${Form} action=${t("Read the text")} onSubmit=${() => onFiles([new File([text], t("Pasted text"))])}>
    <p>${formats}</p>
    <div><${FileButton} onFiles=${onFiles}>${t("Choose files…")}<//></div>
    <${Labelled} label=${t("Or paste JSON, a CCFOLIA piece, or rows of a spreadsheet")}><textarea required rows="4" value=${text} onInput=${type} /><//>
  <//>`;
}

/** @param {Choosing & {file: File}} props */
function PictureUse({ file, plan, choices, choose }) {
  return html`<${Labelled} required label=${t("Use it as")}>
    <${Select} required none="—" choices=${plan.pictureUses} value=${plan.uses.get(file)}
      onChange=${(/** @type {string} */ use) => choose({ uses: new Map(choices.uses).set(file, use) })} />
  <//>`;
}

/** @param {Choosing} props */
function FightFields({ plan, choices, choose }) {
  /** @param {"width" | "height"} side */
  const extent = (side) => html`<${Labelled} label=${label(side)}>
    <${NumberInput} min="1" max="256" placeholder=${plan.map[side]} value=${choices[side]}
      onChange=${(/** @type {number} */ cells) => choose({ [side]: cells })} />
  <//>`;
  return html`<${Labelled} label=${label("name")}>
      <${TextInput} required maxlength="200" value=${plan.name} onChange=${(/** @type {string} */ name) => choose({ name })} />
    <//>
    ${!plan.mapReading && [extent("width"), extent("height")]}`;
}

/** @param {Choosing} props */
function MapChoice({ plan: { mapped, mapReading }, choose }) {
  const maps = mapped.map(({ file }, place) => ({ value: String(place), label: file.name }));
  return html`<${Labelled} label=${t("Take the map from")}>
    <${Select} choices=${maps} value=${String(mapped.indexOf(mapReading))}
      onChange=${(/** @type {string} */ place) => choose({ mapFile: mapped[Number(place)].file, starts: {} })} />
  <//>`;
}

/** @param {Choosing & {scene?: Scene}} props */
function Preview({ scene, plan: { map, mapReading, newcomers, starts }, choices, choose }) {
  const coming = newcomers.filter(({ count }) => count > 0);
  if (!mapReading && coming.length === 0) return null;
  const pieces = coming.filter(({ reading }) => reading === mapReading);
  const sides = coming.filter((each) => !pieces.includes(each)).map(({ sheet }) => sheet.side);
  return html`<${Placement} map=${map} present=${scene?.head.combatants ?? []} pieces=${pieces.map(({ sheet, hidden }) => ({ ...sheet, hidden }))}
    sides=${sides} starts=${starts}
    onChange=${(/** @type {Choices["starts"]} */ moved) => choose({ starts: { ...choices.starts, ...moved } })} />`;
}
