// A plain script in old syntax, since it must run where the modules cannot. Dialogs came last, with iOS 15.4.
if (!window.HTMLDialogElement) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
  document.body.className = "too-old";
}
