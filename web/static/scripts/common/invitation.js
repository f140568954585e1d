// The QR codes: for a device that joins the table, and for a phone that is to be its camera.
import { api } from "./api.js";
import { button, fill, h } from "./dom.js";
import { t } from "./language.js";

/** A machine on several networks may offer the wrong one first. */
export function qrCode(addresses, query, alt, path = "") {
  const numeric = addresses.filter((address) => !address.includes(".local:"));
  const [image, caption] = [h("img.qr", { alt }), h("p.caption", { id: "address" })];
  function show(place) {
    image.src = `/api/access/qr.svg?${new URLSearchParams({ ...query, address: place, at: Date.now() })}`;
    fill(caption, addresses[place] + path);
    return place;
  }
  let shown = show(0);
  const next = () => (shown = show((shown + 1) % numeric.length));
  return { image, caption, other: numeric.length > 1 && button(t("Try another address"), next, { id: "other-address" }) };
}

function warning(name, title, taps) {
  return h(
    "figure",
    h("figcaption", name),
    h(
      "div.screen",
      h("b", `⚠ ${title}`),
      h(
        "ol",
        taps.map((words) => h("li", h("span", words))),
      ),
    ),
  );
}

export async function phoneInvitation() {
  const { camera_addresses: addresses, is_on_a_network: isOnANetwork, code } = await api("GET", "/access");
  const isOwnMachine = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const here = isOwnMachine || location.protocol === "https:" || !addresses.length ? "/phone" : `${addresses[0]}phone`;
  const useThis = h(
    "div.row",
    h("a.button", { href: here, target: "camera", id: "this-device" }, t("Use this device’s own camera")),
  );
  if (!isOnANetwork || !addresses.length) {
    return h(
      "div.stack",
      { "data-unreachable": true },
      h("p.problem", t("No phone can reach this machine. Join it to the phone’s Wi-Fi or hotspot.")),
      useThis,
    );
  }
  const { image, caption, other } = qrCode(
    addresses,
    { as: "camera" },
    t("QR code for the phone that is to be the camera"),
    "phone",
  );
  return h(
    "div.stack",
    h(
      "div.beside",
      image,
      h(
        "div.stack",
        h(
          "ol.steps",
          h("li", t("Scan this with the phone, on the same Wi-Fi.")),
          h("li", t("The browser warns you, since it does not know this machine. Tap as shown below.")),
          h("li", t("Allow the camera, and prop the phone up.")),
        ),
        caption,
        code && h("p.caption", `${t("Short code")} ${code}`),
        other,
      ),
    ),
    h(
      "div.warnings",
      warning("iPhone", t("This Connection Is Not Private"), [t("Show Details"), t("visit this website"), t("Visit Website")]),
      warning("Android", t("Your connection is not private"), [t("Advanced"), t("Proceed to … (unsafe)")]),
    ),
    useThis,
  );
}
