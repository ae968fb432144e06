// Outlines and locators. Roles, names and matches are all Playwright's own.

/**
 * @param {Page} page
 * @param {Step[]} steps
 */
function build(page, steps) {
  /** @type {Page | Locator} */
  let scope = page;
  for (const step of steps) scope = extend(scope, step);
  return /** @type {Locator} */ (scope);
}

/**
 * @param {Page | Locator} scope
 * @param {Step} step
 * @returns {Locator}
 */
function extend(scope, { by, role, value = '', exact = false, index = 0 }) {
  if (by === 'role' && role && /^[a-z-]+$/.test(role)) return scope.getByRole(role, value ? { name: value, exact } : {});
  if (by === 'label') return scope.getByLabel(value, { exact });
  if (by === 'testId') return scope.getByTestId(value);
  if (by === 'text') return scope.getByText(value, { exact });
  if (by === 'placeholder') return scope.getByPlaceholder(value, { exact });
  if (by === 'altText') return scope.getByAltText(value, { exact });
  if (by === 'title') return scope.getByTitle(value, { exact });
  if (by === 'css') return scope.locator(value);
  if (by === 'nth' && 'nth' in scope) return scope.nth(index);
  if (by === 'hasText' && 'filter' in scope) return scope.filter({ hasText: value });
  throw new Error(`a locator cannot have this ${by} step`);
}

/**
 * Gives the registry of the present document.
 * @param {State} state
 */
async function registryOf(state) {
  if (!state.registry || !(await state.registry.evaluate(() => true).catch(() => false))) {
    state.registry = await state.page.evaluateHandle(() => /** @type {Registry} */ ({ refs: new WeakMap(), byRole: new Map() }));
  }
  return state.registry;
}

/**
 * @param {Locator} locator
 * @param {Handle<Registry>} registry
 */
function refsOf(locator, registry) {
  return locator.evaluateAll((elements, { refs }) => elements.map((element) => refs.get(element) ?? 0), registry);
}

/**
 * Gives for each search the index of the first candidate that matches its element alone, or -1.
 * @param {State} state
 * @param {Search[]} searches
 */
async function choose(state, searches) {
  const registry = await registryOf(state);
  return Promise.all(searches.map(async ({ ref, candidates = [] }) => {
    for (const [index, steps] of candidates.entries()) {
      const refs = await refsOf(build(state.page, steps), registry).catch(() => []);
      if (refs.length === 1 && refs[0] === ref) return index;
    }
    return -1;
  }));
}

/**
 * @param {State} state
 * @param {number} lastRef
 * @returns {Promise<Reply>}
 */
async function outline(state, lastRef) {
  const { page } = state;
  const registry = await registryOf(state);
  /** @type {Map<string, Aria[]>} */
  const byRole = new Map();
  /** @param {Aria | string} node */
  const collect = (node) => {
    if (typeof node === 'string' || node.role === 'text') return;
    const { children = [], ...own } = node;
    if (!byRole.has(node.role)) byRole.set(node.role, []);
    byRole.get(node.role)?.push(own);
    children.forEach(collect);
  };
  /** @type {Aria[]} */ (await page.ariaSnapshotJSON({ boxes: true, timeout: 25_000 })).forEach(collect);
  byRole.delete('iframe');
  await Promise.all([...byRole.keys()].map((role) => page.getByRole(/** @type {Role} */ (role))
    .evaluateAll((elements, [known, name]) => { known.byRole.set(name, elements); }, /** @type {const} */ ([registry, role]))));
  // One string crosses much faster than many small objects.
  const read = await registry.evaluate(readDocument, { snapshot: JSON.stringify([...byRole]), lastRef, maxNodes: state.setup.maxNodes });
  const found = /** @type {{nodes: OutlineNode[], leftOut: string[], title: string, lastRef: number}} */ (JSON.parse(read));
  const url = page.url().replace(/^(https?:\/\/)[^/]*@/, '$1');
  return { outline: { url, title: found.title, status: state.status, nodes: found.nodes, leftOut: found.leftOut }, lastRef: found.lastRef };
}
