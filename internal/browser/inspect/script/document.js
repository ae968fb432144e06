/**
 * Reads the visible elements into a tree, and gives it as JSON. It runs in the page, so it stands alone.
 * @param {Registry} registry
 * @param {{snapshot: string, lastRef: number, maxNodes: number}} input
 */
function readDocument(registry, { snapshot, lastRef, maxNodes }) {
  const maxOptions = 300;
  const maxDepth = 200;
  /** @type {string[]} */
  const leftOut = [];
  let kept = 0;
  let dropped = 0;

  /** @param {string | null | undefined} text */
  const tidy = (text) => {
    const plain = (text ?? '').replace(/[\u200b\u00ad]/g, '').replace(/\s+/g, ' ').trim();
    return (plain.length > 500 ? `${plain.slice(0, 500)}…` : plain) || undefined;
  };
  // A form's fields hide its properties by their names, so those of any element are read from the prototypes.
  /** @type {(element: Element, name: string) => string | undefined} */
  const attribute = (element, name) => Element.prototype.getAttribute.call(element, name)?.slice(0, 2000) || undefined;
  /** @type {(element: Element, selector: string) => boolean} */
  const is = (element, selector) => Element.prototype.matches.call(element, selector);
  /**
   * A page may have replaced the global Text.
   * @param {Node} node
   * @returns {node is Text}
   */
  const isText = (node) => node.nodeType === 3;
  /** @param {Element} element */
  const refOf = (element) => {
    if (!registry.refs.has(element)) registry.refs.set(element, ++lastRef);
    return registry.refs.get(element) ?? 0;
  };
  /** @type {(element: Element, name: string) => Element[]} */
  const referred = (element, name) => (attribute(element, name)?.split(/\s+/) ?? [])
    .flatMap((id) => /** @type {Document} */ (element.getRootNode()).getElementById(id) ?? []);
  /** @type {(element: Element) => Node[]} */
  const childrenOf = (element) => {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length ? assigned : [...Reflect.get(Element.prototype, 'childNodes', element.shadowRoot ?? element)];
  };

  /** Pairs the snapshot's nodes with the elements of the same role: by their boxes, and the rest by order. */
  const pairWithSnapshot = () => {
    /** @type {Map<Element, Aria>} */
    const pairs = new Map();
    /** @param {Box | undefined} box */
    const keyOf = (box) => (box ? [box.x, box.y, box.width, box.height].map(Math.round).join() : '');
    for (const [role, nodes] of /** @type {[string, Aria[]][]} */ (JSON.parse(snapshot))) {
      const elements = registry.byRole.get(role) ?? [];
      const unpaired = new Set(nodes);
      const byBox = Map.groupBy(nodes, (node) => keyOf(node.box));
      const moved = elements.filter((element) => {
        const node = byBox.get(keyOf(element.getBoundingClientRect()))?.shift();
        if (node && unpaired.delete(node)) pairs.set(element, node);
        return !node;
      });
      const rest = unpaired.size === moved.length ? [...unpaired] : [];
      moved.forEach((element, i) => pairs.set(element, rest[i] ?? { role }));
    }
    registry.byRole.clear();
    return pairs;
  };
  const aria = pairWithSnapshot();

  /** @type {(element: Element) => Field | undefined} */
  const fieldOf = (element) => {
    const isInput = element instanceof HTMLInputElement;
    if (isInput && ['button', 'submit', 'reset', 'image'].includes(element.type)) return undefined;
    const marks = {
      placeholder: tidy(attribute(element, 'placeholder') ?? attribute(element, 'aria-placeholder')),
      markedInvalid: (attribute(element, 'aria-invalid') ?? 'false') !== 'false',
      required: attribute(element, 'aria-required') === 'true',
    };
    if (!(isInput || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement)) {
      const editable = element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;
      return editable ? { type: 'contenteditable', value: tidy(element.innerText), ...marks } : undefined;
    }
    /** @type {Field} */
    const field = { ...marks, type: isInput ? element.type : element.localName, name: element.name, required: element.required || marks.required };
    if (element instanceof HTMLSelectElement) {
      const options = [...element.options];
      if (options.length > maxOptions) leftOut.push(`${options.length - maxOptions} options of a select, beyond its first ${maxOptions}`);
      field.options = options.slice(0, maxOptions)
        .map((option) => ({ label: tidy(option.label) ?? '', value: option.value, selected: option.selected, disabled: option.matches(':disabled') }));
      field.value = tidy([...element.selectedOptions].map((option) => option.label).join(', '));
    } else {
      const isToggle = element.type === 'checkbox' || element.type === 'radio';
      if (element.type !== 'password') field.value = isToggle ? attribute(element, 'value') : element.value.slice(0, 10_000);
      if (element.minLength >= 0) field.minLength = element.minLength;
      if (element.maxLength >= 0) field.maxLength = element.maxLength;
      field.readOnly = element.readOnly;
      for (const name of /** @type {const} */ (['min', 'max', 'step', 'pattern', 'accept'])) field[name] = attribute(element, name);
    }
    field.multiple = element.hasAttribute('multiple');
    if (element.willValidate && !element.validity.valid) {
      field.violations = /** @type {(keyof ValidityState)[]} */ (Object.keys(ValidityState.prototype)).filter((name) => element.validity[name]).sort();
      field.validationMessage = tidy(element.validationMessage);
    }
    return field;
  };

  /** @type {(element: Element) => string} */
  const labelText = (element) => [...element.childNodes].map((child) => {
    if (child instanceof Element) return is(child, 'script, style, noscript, select, textarea') ? '' : labelText(child);
    return isText(child) ? child.data : '';
  }).join('');

  /** @param {string | undefined} reference */
  const addressOf = (reference) => {
    const url = reference === undefined ? null : URL.parse(reference, document.baseURI);
    return url?.origin === location.origin ? url.pathname + url.search + url.hash : url?.href;
  };

  /** @type {(element: Element, field: Field | undefined) => OutlineNode} */
  const describe = (element, field) => {
    const { role, name, level, checked, pressed, disabled, expanded, selected } = aria.get(element) ?? /** @type {Partial<Aria>} */ ({});
    const control = is(element, 'input, select, textarea, button, output, meter, progress') ? /** @type {HTMLInputElement} */ (element) : undefined;
    const describers = [...new Set([...referred(element, 'aria-describedby'), ...referred(element, 'aria-errormessage')])];
    const kin = ['data-test', 'data-test-id', 'data-cy', 'data-qa'].find((key) => /^[^\\"\n\r\f]+$/.test(attribute(element, key) ?? ''));
    const isForm = element instanceof HTMLFormElement;
    return {
      ref: refOf(element), tag: isForm ? 'form' : element.localName, role, name: tidy(name), level: role === 'heading' ? level : undefined, field, expanded, selected,
      checked: checked === true || undefined, pressed: pressed === true || undefined, disabled: disabled || control?.disabled || undefined,
      label: tidy(referred(element, 'aria-labelledby').map(labelText).join(' ')) ?? tidy(attribute(element, 'aria-label'))
        ?? tidy(control?.labels?.[0] && labelText(control.labels[0])),
      description: tidy(describers.filter((other) => other.checkVisibility({ visibilityProperty: true })).map(labelText).join(' ')),
      describedBy: describers.length ? describers.map(refOf) : undefined,
      testId: attribute(element, 'data-testid'), testAttribute: kin && `[${kin}="${attribute(element, kin)}"]`,
      id: attribute(element, 'id'), classes: attribute(element, 'class')?.trim().split(/\s+/).slice(0, 8), title: tidy(attribute(element, 'title')),
      href: addressOf(isForm ? attribute(element, 'action') : is(element, 'a, area') ? attribute(element, 'href') : undefined),
      form: control?.form ? refOf(control.form) : undefined,
      submits: (control?.form && (control.type === 'submit' || control.type === 'image')) || undefined,
      noValidate: (isForm && element.hasAttribute('novalidate')) || undefined,
    };
  };

  /**
   * Gives an element's node or, if it deserves none, those inside it. Loose is true if some of its text is in no node.
   * @type {(element: Element, around: {depth: number, pointer: boolean, prose: boolean}) => {nodes: OutlineNode[], text: string, loose: boolean}}
   */
  const visit = (element, around) => {
    const style = getComputedStyle(element);
    const nothing = { nodes: [], text: '', loose: false };
    if (style.display !== 'contents' && !element.checkVisibility()) return nothing;
    if (is(element, 'iframe, frame') || around.depth > maxDepth) {
      const source = tidy(attribute(element, 'title') ?? addressOf(attribute(element, 'src')));
      leftOut.push(around.depth > maxDepth ? `elements nested deeper than ${maxDepth}` : `the content of a frame${source ? `: ${source}` : ''}`);
      return nothing;
    }
    const visible = style.visibility === 'visible';
    const field = visible ? fieldOf(element) : undefined;
    const folded = element instanceof HTMLDetailsElement && !element.open;
    const children = is(element, 'select, textarea') ? [] : childrenOf(element);
    const prose = visible && !folded && children.some((child) => isText(child) && child.data.trim() !== '');
    const inline = style.display === 'inline' || style.display === 'contents';
    const pointer = style.cursor === 'pointer';
    const isLabel = element instanceof HTMLLabelElement && element.control !== null && aria.has(element.control);
    const clickable = visible && !aria.has(element) && !field && !isLabel
      && (element.localName === 'summary' || element.hasAttribute('onclick') || (pointer && !around.pointer));
    const marked = is(element, '[data-testid], [data-test], [data-test-id], [data-cy], [data-qa], [aria-live], form');
    const identified = is(element, '[id], [class]');
    const worthy = aria.has(element) || field !== undefined || clickable || (visible && marked)
      || (prose && !isLabel && (identified || !inline || !around.prose));
    const fits = kept < maxNodes;
    if (worthy) fits ? kept++ : dropped++;
    const node = worthy && fits ? describe(element, field) : undefined;

    /** @type {OutlineNode[]} */
    const nodes = [];
    let text = '';
    let loose = prose && !(isLabel && !worthy);
    for (const child of children) {
      if (isText(child) && visible && !folded) text += child.data;
      if (!(child instanceof Element)) continue;
      const inner = visit(child, { depth: around.depth + 1, pointer, prose: prose || aria.has(element) || (inline && around.prose) });
      for (const found of inner.nodes) nodes.push(found);
      text += text.length < 20_000 ? inner.text : '';
      loose ||= inner.loose;
    }
    if (!inline || element.localName === 'br') text = ` ${text} `;
    // A plain container is kept where it can tell repeated controls apart.
    const groups = !worthy && fits && nodes.length > 1 && (identified || is(element, 'section, details')) && is(element, ':not(html, body)');
    if (groups) kept++;
    const own = groups ? describe(element, undefined) : node;
    if (!own) return { nodes, text, loose };
    Object.assign(own, { text: tidy(text), ownText: loose || undefined, clickable: clickable || undefined, children: nodes.length ? nodes : undefined });
    return { nodes: [own], text, loose: false };
  };

  const { nodes } = visit(document.body ?? document.documentElement, { depth: 0, pointer: false, prose: false });
  const parts = [...new Set(leftOut)];
  if (parts.length > 50) parts.splice(50, Infinity, `${parts.length - 50} more parts`);
  if (dropped) parts.push(`${dropped} elements beyond the first ${maxNodes}`);
  // Old libraries give arrays a toJSON of their own.
  return JSON.stringify({ nodes, leftOut: parts, title: tidy(document.title) ?? '', lastRef },
    /** @this {Record<string, unknown>} */ function (key, value) { return Array.isArray(this[key]) ? this[key] : value; });
}
