// Installs the service worker, offers push, keeps this browser's subscription true to the server's record,
// clears notifications that no longer matter, and keeps the count on the icon.
"use strict";

(() => {
  const WORKER = document.currentScript.dataset.worker;
  const ASK_AGAIN_MS = 14 * 86_400_000;
  const loggedIn = "awaiting" in document.body.dataset;
  const supported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
  // Safari on an iPhone or iPad has this property, and has push only once the site is on the home screen.
  const mustInstall = !supported && navigator.standalone === false && navigator.maxTouchPoints > 0 && isSecureContext;
  const offer = document.getElementById("push-offer");
  const settings = document.getElementById("push-settings");
  const table = location.pathname.match(/^\/tables\/(\w+)\/$/)?.[1];
  const register = () => navigator.serviceWorker.register(WORKER).then(() => navigator.serviceWorker.ready);
  let status;

  // "for" is the account that turned push on in this browser, and "later" is when the offer was last declined.
  // A browser may forbid storage.
  function stored(name, value) {
    try {
      if (value !== undefined) localStorage.setItem(`push:${name}`, value);
      return localStorage.getItem(`push:${name}`);
    } catch {
      return null;
    }
  }

  function show(now) {
    status = now;
    for (const part of document.querySelectorAll("[data-push]")) part.hidden = !part.dataset.push.split(" ").includes(now);
    if (offer && now === "blocked") offer.hidden = true;
  }

  function makeOffer() {
    const declined = Date.now() - Number(stored("later")) < ASK_AGAIN_MS;
    if (offer && !declined && ["off", "install"].includes(status)) offer.hidden = false;
  }

  // Returns the state of push in this browser, having repaired what it can.
  async function reconcile() {
    if (!supported) return mustInstall ? "install" : "unsupported";
    if (Notification.permission !== "granted") return Notification.permission === "denied" ? "blocked" : "off";
    const registration = await register();
    let state = await subscriptions.ask("state");
    const subscription = await registration.pushManager.getSubscription();
    await tidy(registration, state);
    if (!subscriptions.isStored(subscription, state)) {
      if (state.removed) stored("for", "");
      // Another person must choose for themselves. The same one carries on, after a new login or a new key.
      if (!state.user || (!state.endpoint && stored("for") !== `${state.user}`)) {
        await subscription?.unsubscribe();
        return "off";
      }
      state = await subscriptions.renew(registration, state);
      showDevices();
    }
    stored("for", state.user);
    if (table && !document.hidden) await subscriptions.ask("seen", { table }, state.csrf);
    return "on";
  }

  async function tidy(registration, { user, awaiting }) {
    for (const notification of await registration.getNotifications()) {
      const { tag, data } = notification;
      const done = data?.awaits && !awaiting.includes(tag);
      if (!user || done || (tag === table && !document.hidden)) notification.close();
    }
    subscriptions.showCount(awaiting.length);
  }

  function showDevices() {
    if (settings) htmx.ajax("GET", location.pathname, { target: "#devices", select: "#devices", swap: "outerHTML" });
  }

  // One at a time, in all tabs, or two could each replace the other's subscription.
  const inTurn = (work) => (navigator.locks ? navigator.locks.request("push", work) : work());
  const check = () => inTurn(reconcile).then(show, () => status ?? show("off"));

  async function turnOn(button) {
    button.disabled = true;
    try {
      // Asked first, because Safari allows it only straight after a tap.
      const permission = await Notification.requestPermission();
      if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
      await inTurn(async () => {
        const state = await subscriptions.renew(await register(), await subscriptions.ask("state"));
        stored("for", state.user);
      });
      show("on");
      showDevices();
      if (offer) setTimeout(() => (offer.hidden = true), 4000);
    } catch (error) {
      const reason = error.name === "Refusal" ? error.message : "Check your connection, and try again.";
      document.querySelector("[data-push-error]").textContent = `Notifications are not on. ${reason}`;
      show("failed");
    } finally {
      button.disabled = false;
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-push-on]")) turnOn(target);
    if (!target.matches("[data-push-later]")) return;
    stored("later", Date.now());
    offer.hidden = true;
  });

  let soon;
  function checkSoon() {
    clearTimeout(soon);
    if (status === "on" && !document.hidden) soon = setTimeout(check, 500);
  }

  let moved = false;
  document.addEventListener("submit", ({ target }) => (moved ||= target.id === "move-form"), true);
  document.addEventListener("htmx:beforeRequest", ({ target }) => (moved ||= target.id === "move-form"));
  document.addEventListener("visibilitychange", checkSoon);
  document.addEventListener("htmx:afterSettle", () => {
    checkSoon();
    if (!offer || !("afterMove" in offer.dataset)) return;
    if (document.querySelector("#play[data-my-turn]")) offer.hidden = true;
    else if (moved) makeOffer();
  });

  // site.js keeps this attribute up to date.
  const showCount = () => subscriptions.showCount(Number(document.body.dataset.awaiting));
  if (loggedIn) {
    new MutationObserver(showCount).observe(document.body, { attributeFilter: ["data-awaiting"] });
    showCount();
    navigator.serviceWorker?.register(WORKER).catch(() => {});
  }

  window.addEventListener("beforeinstallprompt", (event) => {
    const install = document.getElementById("install");
    if (!install) return;
    install.hidden = false;
    install.firstElementChild.onclick = () => event.prompt().finally(() => (install.hidden = true));
  });

  check().then(() => offer && !("afterMove" in offer.dataset) && makeOffer());
})();
