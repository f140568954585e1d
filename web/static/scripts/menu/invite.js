// Inviting another device, to play or only to watch.
import { api } from "../common/api.js";
import { button, confirmed, dialog, h, refill } from "../common/dom.js";
import { qrCode } from "../common/invitation.js";
import { t } from "../common/language.js";

const POLL_MS = 2000;

const unreachable = () =>
  h("p.problem", t("No other device can reach this machine. Join it to a Wi-Fi, and start Scorekeeper without --host."));

function forPlayers({ code, addresses }) {
  const { image, caption, other } = qrCode(addresses, {}, t("QR code to join the table"));
  const named = addresses.filter((address) => address.includes(".local:")).map((address) => h("p.caption", address));
  return [
    h("p", t("On the same Wi-Fi, scan this with the other device’s camera.")),
    image,
    h("p", code ? t("Or open this address in its browser, and type the short code.") : t("Anyone on this network may join.")),
    caption,
    named,
    code && h("div", h("p.caption", t("Short code")), h("p.code", code)),
    other,
  ];
}

function forGuests({ addresses, guest_key: key, open: isOpen }) {
  const { image, caption, other } = qrCode(addresses, { as: "guest" }, t("QR code for a guest"), `join?key=${key}`);
  return [
    h("p", t("A guest who scans this on the same Wi-Fi sees the game, the standings and the debts, and can change nothing.")),
    image,
    caption,
    isOpen && h("p.warning", t("Anyone on this network may join.")),
    other,
  ];
}

async function offer(title, invitation) {
  const content = h("div.stack");
  const newKey = () =>
    confirmed(t("Every other device will have to join again."), t("Change the key"), () =>
      api("POST", "/access/change").then(() => offer(title, invitation)),
    );
  const draw = (access) =>
    refill(content, access, () => [
      access.is_on_a_network ? invitation(access) : unreachable(),
      !access.open && button(t("Change the key"), newKey, { id: "change-key" }),
    ]);
  draw(await api("GET", "/access"));
  dialog(title, content);
  // Another device may change the key, or the network may change.
  const timer = setInterval(
    () => (content.isConnected ? api("GET", "/access").then(draw, () => {}) : clearInterval(timer)),
    POLL_MS,
  );
}

export const invite = () => offer(t("Invite a device"), forPlayers);
export const inviteGuest = () => offer(t("A link for guests"), forGuests);
