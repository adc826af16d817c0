// Calls a player back to a tab that is out of sight, with a chime and the system's notification.

import { Checkbox } from "../forms/inputs.js";
import { recall, remember } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { html, useState } from "../vendor/libraries.js";
import { t } from "../words/language.js";

const CHIME = { hertz: 880, seconds: 0.6, volume: 0.15 };

/** Browsers offer notifications only over HTTPS and on localhost. */
function permission() {
  return isSecureContext && "Notification" in window ? Notification.permission : "denied";
}

/** Gives a function that withdraws the notification. @param {string} wanted @param {string} fightName */
export function callBack(wanted, fightName) {
  if (recall("chime", true)) chime();
  if (permission() !== "granted") return () => {};
  try {
    const notification = new Notification(wanted, { body: fightName, icon: "web/icon.svg" });
    notification.onclick = () => window.focus();
    return () => notification.close();
  } catch {
    // Chrome on Android shows them only from a service worker.
    return () => {};
  }
}

function chime() {
  const audio = new AudioContext();
  // A page that nobody has touched yet may not play, and its chime would sound much later.
  if (!navigator.userActivation.hasBeenActive) return void audio.close();
  const tone = new OscillatorNode(audio, { frequency: CHIME.hertz });
  const fading = new GainNode(audio, { gain: CHIME.volume });
  fading.gain.setTargetAtTime(0, audio.currentTime, CHIME.seconds / 5);
  tone.connect(fading).connect(audio.destination);
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(audio.currentTime + CHIME.seconds);
}

export function AlertsButton() {
  const open = () => openDialog(t("Alerts"), () => html`<${Settings} />`);
  return html`<button class="small quiet roomy" onClick=${open}>${t("Alerts")}</button>`;
}

function Settings() {
  const [chimes, setChimes] = useState(recall("chime", true));
  const [allowed, setAllowed] = useState(permission());
  /** @param {boolean} on */
  function set(on) {
    remember("chime", on);
    setChimes(on);
    if (on) chime();
  }
  const allow = async () => setAllowed(await Notification.requestPermission());
  const notifications = {
    default: html`<button onClick=${allow}>${t("Allow notifications")}</button>`,
    granted: html`<p>${t("Notifications are allowed.")}</p>`,
    denied: html`<p class="muted">${t("This browser allows no notifications from this address.")}</p>`,
  };
  return html`<p>${t("When play waits for you and this tab is out of sight, its title says so.")}</p>
    <${Checkbox} label=${t("Also play a chime")} checked=${chimes} onChange=${set} />
    ${notifications[allowed]}`;
}
