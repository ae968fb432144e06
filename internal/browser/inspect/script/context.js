// A fresh context: what it may open, what is noted of it, and when it is at rest.

/** @returns {Events} */
function noEvents() {
  return { navigated: false, dialogs: [], blocked: [], failures: [] };
}

/**
 * Opens a context beside the server's own, with the same options and cookies. In the server's own,
 * a dialog would interrupt the call.
 * @param {Tab} tab
 * @param {Setup} setup
 * @returns {Promise<Reply>}
 */
async function reset(tab, setup) {
  const browser = tab.context().browser();
  if (browser?.browserType().name() !== 'chromium') return { unfit: 'its browser must be Chromium, Chrome or Edge' };
  if (!tab.ariaSnapshotJSON) return { unfit: "it is too old; run 'npm install --save-dev @playwright/mcp@latest'" };
  const closing = tab.qagen?.page.context().close().catch(() => {});
  tab.qagen = undefined;
  const base = new URL(setup.baseURL);
  // Playwright has no public way to read a context's options; without them, the defaults hold.
  const inherited = /** @type {{_options?: ContextOptions}} */ (tab.context())._options;
  const options = { ...inherited, serviceWorkers: /** @type {const} */ ('block'), acceptDownloads: false };
  options.storageState = setup.storageState ?? (tab.qagenStorage ??= await tab.context().storageState());
  if (base.username) {
    options.httpCredentials = { username: decodeURIComponent(base.username), password: decodeURIComponent(base.password), origin: base.origin };
  }
  const context = await browser.newContext(options);
  context.setDefaultTimeout(setup.actionMs);
  context.setDefaultNavigationTimeout(setup.loadMs);
  await context.addInitScript(watchActivity);
  const page = await context.newPage();
  /** @type {State} */
  const state = { page, setup, origin: base.origin, status: 0, crashed: false, acceptDialogs: false, events: noEvents(), pending: new Set() };
  listen(state);
  await Promise.all([confine(state), closing]);
  tab.qagen = state;
  return {};
}

/**
 * Adds to a list of events, which a page cannot make endless.
 * @template T
 * @param {T[]} list
 * @param {T} event
 */
function note(list, event) {
  if (list.length < 20) list.push(event);
}

/** @param {State} state */
function listen(state) {
  const { page } = state;
  /** @param {PageRequest} request */
  const nameOf = (request) => {
    const url = new URL(request.url());
    return `${request.method()} ${url.origin === state.origin ? '' : url.origin}${url.pathname}`.slice(0, 300);
  };
  page.on('crash', () => { state.crashed = true; });
  page.on('framenavigated', (frame) => {
    if (frame === page.mainFrame() && frame.url().startsWith('chrome-error:')) Object.assign(state, { showsError: true, status: 0 });
  });
  page.on('pageerror', (error) => note(state.events.failures, `script error: ${reasonOf(error).slice(0, 300)}`));
  page.context().on('dialog', (dialog) => {
    note(state.events.dialogs, { type: dialog.type(), message: dialog.message().slice(0, 500) });
    (state.acceptDialogs || dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
  });
  page.on('request', (request) => {
    if (['document', 'script', 'stylesheet', 'xhr', 'fetch'].includes(request.resourceType())) state.pending.add(request);
  });
  page.on('requestfinished', (request) => state.pending.delete(request));
  page.on('requestfailed', (request) => {
    state.pending.delete(request);
    const failure = request.failure()?.errorText ?? 'no answer';
    if (failure !== 'net::ERR_ABORTED') note(state.events.failures, `${nameOf(request)}: ${failure}`);
  });
  page.on('response', (response) => {
    const request = response.request();
    const status = response.status();
    if (request.isNavigationRequest() && request.frame() === page.mainFrame() && status !== 204 && (status < 300 || status >= 400)) {
      Object.assign(state, { status, pending: new Set([request]) });
      state.events.navigated = true;
    }
    if (status >= 400) note(state.events.failures, `${nameOf(request)}: ${status}`);
  });
}

/**
 * Keeps the page on its origin, and lets no other tab load.
 * @param {State} state
 */
async function confine(state) {
  const { page } = state;
  const context = page.context();
  context.on('page', (popup) => popup.close().catch(() => {}));
  await context.route('**/*', (route) => {
    const request = route.request();
    if (!request.isNavigationRequest() || pageOf(request) === page) return route.continue().catch(() => {});
    return route.abort('aborted').catch(() => {});
  });
  // Playwright's routes see only the first address of a redirect.
  const devtools = await context.newCDPSession(page);
  const { frameTree } = await devtools.send('Page.getFrameTree');
  devtools.on('Fetch.requestPaused', ({ requestId, request, frameId }) => {
    const leaves = frameId === frameTree.frame.id && new URL(request.url).origin !== state.origin;
    if (leaves) note(state.events.blocked, request.url);
    (leaves ? devtools.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }) : devtools.send('Fetch.continueRequest', { requestId })).catch(() => {});
  });
  devtools.on('Page.windowOpen', ({ url }) => note(state.events.blocked, url));
  await Promise.all([devtools.send('Page.enable'), devtools.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] })]);
}

/** @param {PageRequest} request */
function pageOf(request) {
  try {
    return request.frame().page();
  } catch {
    return undefined; // The first request of a new tab has no frame yet.
  }
}

/**
 * Waits until nothing is going on. It gives what still was when the time ran out, or ''.
 * @param {State} state
 */
async function settle(state) {
  const deadline = Date.now() + state.setup.settleMs;
  // A clock or a carousel never rests, so changes alone are waited for only this long after the last real work.
  const restlessMs = 600;
  let lastWork = Date.now();
  for (;;) {
    const requested = state.pending.size > 0;
    const probe = state.page.evaluate(activityOf).catch(() => 'the document is loading');
    let busy = (await within(Math.max(deadline - Date.now(), 1000), probe)) ?? 'the page does not respond';
    const [request] = state.pending;
    if (request) busy = `${request.method()} ${new URL(request.url()).pathname} has not finished`;
    if (requested || (busy && busy !== 'changes')) lastWork = Date.now();
    else if (!busy || Date.now() - lastWork > restlessMs) return '';
    if (Date.now() > deadline) {
      state.pending.clear(); // A long poll is waited for only once.
      return busy === 'changes' ? 'the page keeps changing' : busy;
    }
  }
}
