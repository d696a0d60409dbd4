// This browser's push subscription, and the server's record of it. Pages and the service worker both use this.
"use strict";

self.subscriptions = {
  // Only JSON from the server counts as an answer, so a redirect to some other page is never taken for success.
  async ask(path, fields, csrf) {
    const post = fields && { method: "POST", body: new URLSearchParams(fields), headers: { "X-CSRFToken": csrf } };
    const response = await fetch(`/push/${path}/`, { redirect: "error", ...post });
    const answer = response.status === 204 ? {} : await response.json();
    if (!response.ok) throw Object.assign(new Error(answer.error), { name: "Refusal" });
    return answer;
  },

  bytes: (base64url) => Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)),

  // Whether the server has this subscription, and still signs with the key that it was made for.
  isStored(subscription, state) {
    if (!subscription || subscription.endpoint !== state.endpoint) return false;
    return `${new Uint8Array(subscription.options.applicationServerKey)}` === `${this.bytes(state.key)}`;
  },

  // Always a new subscription: the old one may be somebody else's, made for another key, or dead at its push service.
  async renew({ pushManager }, state) {
    await (await pushManager.getSubscription())?.unsubscribe();
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: this.bytes(state.key) });
    const { endpoint, keys } = made.toJSON();
    return this.ask("subscribe", { endpoint, ...keys }, state.csrf);
  },

  showCount: (count) => navigator.setAppBadge?.(count).catch(() => {}),
};
