// The list of devices that get notices by push, and the button that adds this one.

import { get, messageOf, post, send } from "./shared/api.js";
import { find } from "./shared/dom.js";
import { gettext, language } from "./shared/i18n.js";
import { html, nothing, render } from "./shared/lit.js";

const root = find("#push");
const isSupported = "serviceWorker" in navigator && "PushManager" in window;
const words = {
  unsupported: gettext(
    "This browser cannot get push from here. It needs an https address, and on an iPhone the site added to the home screen.",
  ),
  refused: gettext("The browser refused. Allow notifications for this site, and try again."),
  here: gettext("This device"),
  remove: gettext("Remove"),
  add: gettext("Turn on push on this device"),
};
const manager = async () => (await navigator.serviceWorker.ready).pushManager;
/** @param {string} key */
const bytesOf = (key) =>
  Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

let addedHere = Number(root.dataset.device);

/**
 * This browser's subscription, if a push from the site can still be shown through it.
 * @param {PushSubscription | null} subscription @param {string} key
 */
function working(subscription, key) {
  if (!subscription) return null;
  const isForKey = String(new Uint8Array(subscription.options.applicationServerKey ?? [])) === String(bytesOf(key));
  return Notification.permission === "granted" && isForKey ? subscription : null;
}

async function draw(error = "") {
  /** @type {Api.Devices} */
  const { public_key, results: listed } = await get("/me/push");
  const held = isSupported ? await (await manager()).getSubscription() : null;
  const own = working(held, public_key);
  /** @param {Api.Device} device */
  const isDead = ({ id, endpoint }) =>
    isSupported && (id === addedHere || endpoint === held?.endpoint) && endpoint !== own?.endpoint;
  await Promise.allSettled(listed.filter(isDead).map(({ id }) => send("DELETE", `/me/push/${id}`)));
  const results = listed.filter((device) => !isDead(device));
  /** @param {Api.Device} device */
  const isOwn = (device) => device.endpoint === own?.endpoint;
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) => () =>
    work().then(
      () => draw(),
      (failure) => draw(failure instanceof DOMException ? words.refused : messageOf(failure)),
    );
  const add = attempt(async () => {
    await held?.unsubscribe(); // it may have been made for another key
    const made = await (await manager()).subscribe({
      userVisibleOnly: true,
      applicationServerKey: bytesOf(public_key),
    });
    addedHere = /** @type {Api.Device} */ (await post("/me/push", made.toJSON())).id;
  });
  /** @param {Api.Device} device */
  const deviceView = (device) => html`
    <li>
      <div><strong>${isOwn(device) ? words.here : device.service}</strong>
        <div class="help">${new Date(device.created_at).toLocaleDateString(language, { dateStyle: "medium" })}</div></div>
      <button class="button small" @click=${attempt(() => send("DELETE", `/me/push/${device.id}`))}>${words.remove}</button>
    </li>`;
  render(
    html`
    <ul class="rows">${results.map(deviceView)}</ul>
    ${error ? html`<p class="note error" role="alert">${error}</p>` : nothing}
    ${
      !isSupported
        ? html`<p class="help">${words.unsupported}</p>`
        : results.some(isOwn)
          ? nothing
          : html`<button class="button" @click=${add}>${words.add}</button>`
    }`,
    root,
  );
}

draw();
