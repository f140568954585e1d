// Importing a game's record, and choosing between two versions of one game.
import { api, Refusal } from "../common/api.js";
import { button, byId, closingOnSuccess, dialog, h } from "../common/dom.js";
import { facts, t, tn } from "../common/language.js";
import { isThrow, piles, stakeName, victory } from "../common/words.js";

function tell({ id, was_there: wasThere, warnings = [] }, isChosen = false) {
  byId("toast").hidden = true; // It may still tell why an earlier file was refused.
  const notes = [...(wasThere && !isChosen ? [t("That game is in the history already.")] : []), ...warnings];
  if (!notes.length) return location.assign(`#game/${id}`);
  dialog(
    t("Import a record"),
    notes.map((text) => h("p", text)),
    h("a.button", { href: `#game/${id}`, id: "open" }, t("Open the game")),
  );
}

function askWhich(record, answer) {
  const { stored, imported } = answer;
  const firstToDiffer = stored.moves.findIndex((move, index) => isThrow(move) && move !== (imported.moves[index] ?? move));
  function version(choice, label) {
    const game = answer[choice];
    const dice = game.moves[firstToDiffer];
    const keep = () => closingOnSuccess(async () => tell(await api("POST", `/import?keep=${choice}`, record), true));
    const about = [tn("%(count)s move", "%(count)s moves", game.moves.length), piles(game), stakeName(game.stake)];
    return button(
      [
        h("b", label),
        h("span", game.winners.length ? victory(game.winners) : t("Not finished")),
        dice && isThrow(dice) && h("span", t("Move %(number)s is %(dice)s.", { number: firstToDiffer + 1, dice })),
        h("span.soft", about.filter(Boolean).join(" · ")),
      ],
      keep,
      { id: `keep-${choice}`, class: "past-game" },
    );
  }
  dialog(
    t("Import a record"),
    h("p", answer.error),
    version("stored", t("Keep the one that is here")),
    version("imported", t("Keep the one in the file")),
  );
}

/** @param {File} record */
export async function importRecord(record) {
  if (record.size > facts.limits.bytes)
    throw new Refusal(t("That is larger than the limit of %(size)s kB.", { size: facts.limits.bytes / 1000 }));
  try {
    tell(await api("POST", "/import", record));
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.choices)) throw refusal;
    askWhich(record, refusal.answer);
  }
}
