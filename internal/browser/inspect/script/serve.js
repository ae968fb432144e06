// The entry point. This file, context.js and locate.js run in the MCP server.

/**
 * @param {Tab} tab
 * @param {Order} order
 * @returns {Promise<Reply>}
 */
async function serve(tab, order) {
  if (order.op === 'reset') return reset(tab, order.setup);
  const state = tab.qagen;
  if (!state) return { lost: 'the browser has been restarted' };
  const { actionMs, loadMs, settleMs } = state.setup;
  const patience = (order.op === 'goto' || order.op === 'act' ? actionMs + loadMs + settleMs : 0) + 30_000;
  const reply = await within(patience, obey(state, order).catch((error) => ({ refusal: reasonOf(error) })));
  if (state.crashed || state.page.isClosed()) return { lost: 'the page has crashed or closed itself' };
  if (reply) return reply;
  state.crashed = true;
  return { lost: 'the page does not respond; a script may be stuck in a loop' };
}

/**
 * @param {State} state
 * @param {Exclude<Order, {op: 'reset'}>} order
 * @returns {Promise<Reply>}
 */
async function obey(state, order) {
  switch (order.op) {
    case 'goto':
      return observe(state, async () => {
        if (new URL(order.url).origin !== state.origin) {
          state.events.blocked.push(order.url);
          throw new Error('another origin');
        }
        await state.page.goto(order.url, { waitUntil: 'commit' });
      });
    case 'act':
      return observe(state, () => act(state, order.action), order.action.acceptDialogs);
    case 'outline':
      // A navigation that the page starts by itself takes the document away in mid-reading.
      return outline(state, order.lastRef).catch(() => settle(state).then(() => outline(state, order.lastRef)));
    case 'match':
      return { refs: await refsOf(build(state.page, order.target), await registryOf(state)) };
    case 'locate':
      return { chosen: await choose(state, order.searches) };
  }
}

/**
 * Does something, waits for the page to come to rest, and reports what happened meanwhile.
 * @param {State} state
 * @param {() => Promise<unknown>} deed
 * @returns {Promise<Reply>}
 */
async function observe(state, deed, acceptDialogs = false) {
  state.events = noEvents();
  state.acceptDialogs = acceptDialogs;
  state.showsError = false;
  const refusal = await deed().then(() => '', reasonOf);
  if (/^net::ERR_(?!ABORTED)/.test(refusal) && !state.showsError) {
    // The browser's own error page is on its way, and would interrupt the next navigation.
    await state.page.waitForEvent('framenavigated', { timeout: Math.min(state.setup.settleMs, 10_000) }).catch(() => {});
  }
  const busy = refusal ? '' : await settle(state);
  state.acceptDialogs = false;
  return { refusal, effect: { ...state.events, url: state.page.url(), status: state.status, busy } };
}

/**
 * @param {State} state
 * @param {Action} action
 */
async function act({ page }, { verb, target, value }) {
  if (verb === 'reload') return page.reload({ waitUntil: 'commit' });
  if (verb === 'goBack') return page.goBack({ waitUntil: 'commit' });
  if (!target) return page.keyboard.press(value);
  const element = build(page, target);
  const count = await element.count();
  if (count !== 1) throw new Error(`it matches ${count} elements, and must match one`);
  switch (verb) {
    case 'click': return element.click();
    case 'dblclick': return element.dblclick();
    case 'hover': return element.hover();
    case 'fill': return element.fill(value);
    case 'selectOption': return element.selectOption(value);
    case 'check': return element.check();
    case 'uncheck': return element.uncheck();
    case 'press': return element.press(value);
    case 'blur': return element.blur();
    default: throw new Error(`unknown action ${verb}`);
  }
}

/**
 * Gives the first line of Playwright's error or, for a time-out, the obstacle that its log names.
 * @param {unknown} error
 */
function reasonOf(error) {
  const text = String(/** @type {Error} */ (error)?.message ?? error).replace(/\x1b\[\d+m/g, '');
  const first = text.split('\n')[0].replace(/^\w+\.\w+: (Error: )?/, '');
  const obstacle = text.match(/element is not \w+|did not find some options|option being selected is not enabled|intercepts pointer events/);
  if (!first.startsWith('Timeout') || !obstacle) return first;
  return obstacle[0].startsWith('intercepts') ? 'another element covers it' : obstacle[0];
}

/**
 * Gives the outcome of some work, or undefined if it takes longer.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
function within(ms, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
