/**
 * The page's one element of a kind that a selector finds.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} Kind
 * @param {ParentNode} within
 */
export function find(selector, Kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof Kind)) throw new TypeError(`the page has no ${Kind.name} at ${selector}`);
  return found;
}

/** @type {(selector: string, text: string, within?: ParentNode) => void} */
export function write(selector, text, within) {
  const element = find(selector, HTMLElement, within);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} message Nothing hides the last one. */
export function showError(message) {
  write("#error span", message);
  find("#error", HTMLElement).hidden = message === "";
}

/** In milliseconds. */
const NOTICE_TIME = 5000;
let noticeTimer = 0;

/** @param {string} message It is shown over the map for a while, and spoken. Nothing hides the last one. */
export function notify(message) {
  // Written even if it is the same, so that a screen reader says it again.
  find("#notice", HTMLElement).textContent = message;
  clearTimeout(noticeTimer);
  if (message) noticeTimer = window.setTimeout(() => notify(""), NOTICE_TIME);
}
