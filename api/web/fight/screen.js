// A fight's screen: it gathers what the server says into a scene, and lays out the parts.

import { Problem } from "../../clients/js/index.js";
import { send } from "../acting/sending.js";
import { go, useAddressBar } from "../address.js";
import { Roster } from "../combatants/roster.js";
import { HiddenFoes } from "../gm/hidden_foes.js";
import { MapEditor } from "../gm/map_editor.js";
import { seatWithFight } from "../session.js";
import { WaitingSheets } from "../sheets/proposals.js";
import { Header } from "../ui/header.js";
import { Pending, useLoad } from "../ui/loading.js";
import { usePhone } from "../ui/phone.js";
import { html, useEffect, useMemo, useState } from "../vendor/libraries.js";
import { language } from "../words/language.js";
import { Attention } from "./attention.js";
import { Banners, Heading, Lost } from "./banners.js";
import { useFeed, useMoment } from "./feed.js";
import { useFilesOnBoard } from "./files.js";
import { Panels } from "./panels.js";
import { Reminders } from "./reminders.js";
import { useRules } from "./rules.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";
import { Verdict } from "./verdict.js";

/** @import { Place } from "../address.js" */
/** @import { Scene, Session } from "../types.js" */

/** @param {{session: Session, place: Place}} props */
export function FightScreen({ session, place }) {
  const fight = useMemo(() => session.ransen.fight(String(place.fight)), [session]);
  const feed = useFeed(fight);
  const { head } = feed;
  const [wanted, setAt] = useState(versionIn(place));
  useEffect(() => setAt(versionIn(place)), [place]);
  const at = wanted === null || !head ? null : Math.min(wanted, head.version);
  useAddressBar({ fight: fight.id, at: wanted ?? undefined });
  const moment = useMoment(fight, at);
  const rules = useRules(session, fight, moment.view ?? head, feed.contentVersion);
  const seats = useLoad(() => (session.isGm ? session.table.seats() : []), [session]);

  const elsewhere = feed.error instanceof Problem && feed.error.status === 404;
  useEffect(() => {
    if (elsewhere) seatWithFight(fight.id, session.token).then((token) => token && go({ ...place, token }));
  }, [elsewhere]);

  const failed = [feed, rules, moment].find(({ error }) => error);
  if (failed || !head || !rules.value) {
    return html`<${Header} session=${session} />
      <div class="banners" role="status">${!feed.error && html`<${Lost} connection=${feed.state} />`}</div>
      <${Pending} of=${failed ?? feed} />`;
  }
  const view = moment.view ?? head;
  const names = new Map([...head.combatants, ...view.combatants].map(({ id, name }) => [id, name]));
  /** @type {Scene} */
  const scene = {
    session,
    rules: rules.value,
    fight,
    head,
    view,
    live: at === null,
    playVersion: feed.playVersion,
    seats: seats.value ?? [],
    reloadSeats: seats.reload,
    reloadRules: rules.reload,
    remindAhead: feed.remindAhead,
    setAt,
    nameOf: (id) => names.get(id) ?? id,
    commands: ({ seat }) => session.isGm || seat === session.me.seat,
    send: (command, expectedVersion) => send(scene, command, expectedVersion),
  };
  return html`<div class="fight" data-version=${view.version}>
    <${Header} session=${session}><${Heading} scene=${scene} connection=${feed.state} /><//>
    <${Banners} scene=${scene} connection=${feed.state} rewritten=${feed.rewritten}>
      <${HiddenFoes} scene=${scene} />
      <${Verdict} scene=${scene} version=${feed.verdictVersion} />
      <${Reminders} scene=${scene} reminders=${feed.reminders} onDone=${feed.clearReminders} />
    <//>
    ${session.isGm && html`<${WaitingSheets} session=${session} scene=${scene} />`}
    <${Layout} scene=${scene} at=${at} />
  </div>`;
}

/** @param {Place} place */
function versionIn({ at }) {
  return Number.isInteger(Number(at)) && Number(at) >= 1 ? Number(at) : null;
}

/** @param {{scene: Scene, at: number | null}} props */
function Layout({ scene, at }) {
  const [selected, setSelected] = useState(/** @type {string | null} */ (null));
  const [raised, setRaised] = useState(false);
  const isPhone = usePhone();
  const covering = isPhone && raised && scene.view.combatants.some(({ id }) => id === selected);
  const reading = covering || !isPhone ? selected : null;
  /** @param {boolean} raises */
  const selecting = (raises) => (/** @type {string | null} */ id) => {
    setSelected(id);
    setRaised(raises);
  };
  const [drawing, setDrawing] = useState(false);
  // On a phone, what asked for the board may be far below it.
  useEffect(() => void scrollTo(0, 0), [drawing, scene.live]);
  useFilesOnBoard(scene);
  const shared = {
    scene,
    selected,
    reading,
    select: selecting(true),
    selectToPlay: selecting(false),
    onDraw: () => setDrawing(true),
  };
  const Centre = drawing && scene.live ? MapEditor : Stage;
  // Dragging the timeline redraws it at every frame, and the rest only when another view has arrived.
  const [roster, centre, panels] = useMemo(
    () => [
      html`<${Roster} ...${shared} />`,
      html`<${Centre} ...${shared} onDone=${() => setDrawing(false)} />`,
      html`<${Panels} ...${shared} />`,
    ],
    [scene.view, scene.head, scene.live, scene.rules, scene.seats, selected, reading, drawing, language()],
  );
  function backToPlay() {
    scene.setAt(null);
    setDrawing(false);
    setRaised(false);
    scrollTo(0, 0);
  }
  return html`<main class=${scene.live ? "live" : ""} data-sheet-raised=${covering || undefined}>
    <${Attention} scene=${scene} drawing=${drawing} covered=${covering} onReturn=${backToPlay} />
    ${roster}
    <section class="stage">${centre}<${Timeline} scene=${scene} at=${at} /></section>
    ${panels}
  </main>`;
}
