// Views are plain data, and the document is brought into line with them, so that focus and typing are kept.
// Text only ever becomes text nodes. The one exception is `svg`, which holds a chart that Python drew.

/**
 * @typedef {Record<string, any>} Props attributes, handlers such as `onclick`, and `key`
 * @typedef {{tag: string, props: Props, children: Child[]}} View
 * @typedef {View | string | false | null | undefined} Child
 */

/** @type {WeakMap<Node, View>} */
const views = new WeakMap();

/**
 * @param {string} name a tag, with any classes after dots
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 * @returns {View}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || null }, children: children.flat() };
}

/** @param {Element} parent @param {Child[]} children */
export function show(parent, children) {
  children.forEach((child, position) => {
    const old = parent.childNodes[position];
    const node = old && fits(old, child) ? old : created(child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (isView(child)) update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== (child || "")) node.nodeValue = child || "";
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Child} child @returns {child is View} */
function isView(child) {
  return typeof child === "object" && child !== null;
}

/** @param {Node} node @param {Child} child */
function fits(node, child) {
  const old = views.get(node);
  return isView(child) ? old?.tag === child.tag && old.props.key === child.props.key : node instanceof Text;
}

/** @param {Child} child */
function created(child) {
  return isView(child) ? document.createElement(child.tag) : new Text();
}

/** @param {HTMLElement} element @param {View} view */
function update(element, view) {
  const before = views.get(element)?.props ?? {};
  const { props } = view;
  views.set(element, view);
  if (!props.svg) show(element, view.children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (name === "checked") Reflect.set(element, name, value);
    else if (name === "value" && element.matches("input, textarea, select"))
      setValue(element, String(value), value !== before.value);
    else if (value === before[name] || name === "key") continue;
    else if (name === "open" && !value)
      continue; // only she closes what is open
    else if (name === "svg")
      element.replaceChildren(new DOMParser().parseFromString(value, "image/svg+xml").documentElement);
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria")))
      element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria") ? "" : value);
  }
}

/**
 * What she is typing is left alone while it means the same, as with a space before her next word.
 * @param {HTMLElement} element @param {string} value @param {boolean} isNew
 */
function setValue(element, value, isNew) {
  const field = /** @type {HTMLInputElement} */ (element);
  const isTyping = element === document.activeElement && !(element instanceof HTMLSelectElement);
  const bare = (/** @type {string} */ text) => text.replace(/[\s,+]+/g, "").toLowerCase();
  const isSame =
    field.value === value || (isTyping && element.tagName === "INPUT" && bare(field.value) === bare(value));
  if (!isSame && (isNew || !isTyping)) field.value = value;
}
