// Undo, which asks first where a stray tap would take back the win of a past or settled game.
import { live, undo } from "../common/api.js";
import { confirmed } from "../common/dom.js";
import { t } from "../common/language.js";

/** @param {TableState} state */
export function askToUndo(state) {
  if (!state.ending || (state.id === live.state?.id && !state.is_paid)) return undo(state);
  const why = state.is_paid
    ? t("Its stake has been settled, so any change to it is owed as the difference.")
    : t("That may take the win back.");
  confirmed(t("Take back the last tap or throw of this game?"), t("Undo"), () => undo(state), why);
}
