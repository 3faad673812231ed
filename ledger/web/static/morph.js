// Brings a page up to date in place. Elements stay the same ones, so a click, the focus and what was typed all survive.

// The user sets these, and not the server.
const THE_USERS = ["open", "aria-busy", "aria-invalid", "aria-errormessage", "data-drop"];

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  const wasOffered = offered(old);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !THE_USERS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !THE_USERS.includes(name)) old.setAttribute(name, value);
  }
  // A list forgets its choice when the chosen option is moved.
  const choice = old instanceof HTMLSelectElement ? old.value : null;
  morphChildren(old, fresh);
  if (offered(old) !== wasOffered && (old instanceof HTMLSelectElement || old !== document.activeElement)) {
    Object.assign(old, { value: offered(old) });
  } else if (old instanceof HTMLSelectElement && choice !== null && old.value !== choice) {
    if ([...old.options].some((option) => option.value === choice)) old.value = choice;
  }
}

/**
 * The value that the server has given a field. A new one takes the place of what the user had chosen.
 * @param {Element} field
 */
function offered(field) {
  if (field instanceof HTMLSelectElement) return field.querySelector("[selected]")?.getAttribute("value") ?? "";
  return field instanceof HTMLInputElement && field.type === "text" ? field.defaultValue : "";
}

/**
 * What makes two nodes the same one. A button that would now do something else is another button.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const does = node.getAttribute("data-do") ?? node.getAttribute("data-open") ?? node.getAttribute("name") ?? "";
  const isABox = node instanceof HTMLInputElement && ["checkbox", "radio"].includes(node.type);
  return `${node.nodeName} ${node.id} ${does} ${isABox ? node.value : ""}`;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const unmatched = new Map();
  for (const node of old.childNodes) {
    if (node instanceof Element && node.classList.contains("fault")) continue;
    const key = keyOf(node);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key)?.push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => updated(unmatched.get(keyOf(node))?.shift(), node));
  for (const node of [...unmatched.values()].flat()) node.remove();
  let at = old.firstChild;
  for (const node of wanted) {
    if (node === at) at = at.nextSibling;
    else old.insertBefore(node, at);
  }
}

/**
 * @param {ChildNode | undefined} old
 * @param {ChildNode} fresh
 */
function updated(old, fresh) {
  if (!old) return fresh;
  if (old instanceof Element && fresh instanceof Element) morph(old, fresh);
  else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  return old;
}
