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
