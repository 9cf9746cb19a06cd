// Describe the page as a tree, and patch the DOM to match. Elements are kept, so focus and scroll survive.
// A string is always a text node: nothing here can turn text into markup.

/**
 * @typedef {{tag: string, identity: string, props: Record<string, any>, children: (Tree | string)[]}} Tree
 * @typedef {Tree | string | number | boolean | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "ref", "value", "checked"]);

/** @type {WeakMap<Node, Tree>} */
const trees = new WeakMap();

/**
 * `h("button.quiet", {onclick}, "Go")`. A `key` tells siblings apart, `style` is an object, `ref` is
 * called once with the new element, and a prop that is null, undefined or false is left out.
 * @param {string} selector a tag, with any classes
 * @param {Record<string, any> | null} [props]
 * @param {...Child} children
 * @returns {Tree}
 */
export function h(selector, props, ...children) {
  const dot = selector.indexOf(".");
  const tag = dot < 0 ? selector : selector.slice(0, dot);
  const fixed = dot < 0 ? "" : selector.slice(dot + 1).replaceAll(".", " ");
  const names = fixed && props?.class ? `${fixed} ${props.class}` : fixed || props?.class || null;
  const identity = `${tag} ${props?.key ?? props?.["data-testid"] ?? names?.split(" ", 1)[0]}`;
  return { tag, identity, props: { ...props, class: names }, children: flatten(children, []) };
}

/** @param {Child[]} children @param {(Tree | string)[]} flat */
function flatten(children, flat) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, flat);
    else if (typeof child === "number") flat.push(String(child));
    else if (child && child !== true) flat.push(child);
  }
  return flat;
}

/**
 * Make `root` hold `children`. If that takes away the focused element, the focus moves to a neighbour.
 * @param {Element} root
 * @param {...Child} children
 */
export function render(root, ...children) {
  const focused = document.activeElement;
  /** @type {Element[]} */
  const ancestors = [];
  for (let element = focused; element && element !== root; element = element.parentElement)
    ancestors.push(element);
  patchChildren(root, flatten(children, []));
  if (focused === document.activeElement || document.activeElement !== document.body) return;
  for (const element of ancestors.filter((element) => element.isConnected)) {
    const next =
      element === focused ? element : element.querySelector("button, summary, select, input, a[href]");
    if (next instanceof HTMLElement) return next.focus({ preventScroll: true });
  }
}

/** Siblings with the same identity are matched in order. @param {Tree | string | undefined} tree */
const identity = (tree) => (typeof tree === "object" ? tree.identity : "#text");

/** @param {Element} parent @param {(Tree | string)[]} children */
function patchChildren(parent, children) {
  // Nearly always, what is there already matches in order, and what is new goes at the end.
  let node = parent.firstChild;
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    if (node && identity(trees.get(node)) !== identity(child))
      return rearrange(parent, node, children.slice(index));
    patch(node ?? parent.appendChild(create(child, parent)), child);
    node = node?.nextSibling ?? null;
  }
  if (node) rearrange(parent, node, []);
}

/** Make the nodes from `first` on hold `children`. @param {Element} parent @param {ChildNode} first @param {(Tree | string)[]} children */
function rearrange(parent, first, children) {
  const present = [...parent.childNodes];
  const rest = present.slice(present.indexOf(first));
  const spare = Map.groupBy(rest.toReversed(), (node) => identity(trees.get(node)));
  const nodes = children.map((child) => spare.get(identity(child))?.pop() ?? create(child, parent));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = rest.find((node) => node.parentNode) ?? null;
  nodes.forEach((node, index) => {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    patch(node, children[index]);
  });
}

/** @param {Tree | string} tree @param {Element} parent @returns {ChildNode} */
function create(tree, parent) {
  if (typeof tree === "string") return document.createTextNode(tree);
  const drawn = tree.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tree.tag) : document.createElement(tree.tag);
}

/** @param {any} node @param {Tree | string} tree */
function patch(node, tree) {
  if (typeof tree === "string") {
    if (node.data !== tree) node.data = tree;
    return;
  }
  const before = trees.get(node)?.props;
  const { props } = tree;
  trees.set(node, tree);
  for (const name in before) if (!(name in props)) set(node, name, null);
  for (const name in props)
    if (props[name] !== before?.[name] && !NOT_ATTRIBUTES.has(name)) set(node, name, props[name]);
  patchChildren(node, tree.children);
  if (props.value != null || props.checked != null) patchControl(node, props, before);
  if (!before) props.ref?.(node);
}

/** @param {any} node @param {Tree["props"]} props @param {Tree["props"]} [before] */
function patchControl(node, { value, checked }, before) {
  // What the user is typing or dragging stays, and so does a choice that Python has yet to answer.
  const awaited = document.body.hasAttribute("data-busy");
  const editing = awaited || (node === document.activeElement && node.tagName !== "SELECT");
  if (value != null && !(editing && value === before?.value) && node.value !== String(value))
    node.value = value;
  if (checked != null && !(awaited && checked === before?.checked)) node.checked = checked;
}

/** @param {any} element @param {string} name @param {any} value */
function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value || null;
  else if (name === "style") {
    // The page's policy forbids the style attribute, but not the style object.
    for (const [property, setting] of Object.entries(value ?? {}))
      element.style.setProperty(property, setting);
  } else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
