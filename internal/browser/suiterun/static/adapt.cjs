// Turns a suite's configuration into the one that qagen runs. Playwright loads this in its main
// process and in each worker.

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { settings, lineOf, emit } = require('./shared.cjs');

/**
 * @typedef {import('@playwright/test').PlaywrightTestConfig} Config
 * @typedef {NonNullable<Config['projects']>[number]} Project
 * @typedef {NonNullable<Config['use']>} Use
 * @typedef {Extract<Config['webServer'], unknown[]>[number]} Server
 */

/** @type {typeof import('@playwright/test')} */
const playwright = createRequire(fs.realpathSync(settings.cli))(path.basename(path.dirname(settings.cli)) === 'test' ? './index.js' : './test.js');
const worker = process.env['TEST_WORKER_INDEX'];

/**
 * Chooses the browser wherever one is launched: for a fixture, in a global set-up, or by hand.
 * @param {string} browserName
 * @param {import('@playwright/test').LaunchOptions} options
 */
function launchOptions(browserName, options) {
  const chosen = { ...options, headless: !settings.headed };
  const executablePath = process.env['QAGEN_CHROMIUM'];
  const hasOwn = options.executablePath ? fs.existsSync(options.executablePath) : (options.channel ?? 'chromium') !== 'chromium';
  if (browserName !== 'chromium' || !executablePath || (hasOwn && !settings.chromiumNamed)) return chosen;
  return { ...chosen, executablePath, channel: undefined };
}

/**
 * Puts the last page of a test that ran out of time into its trace. The call that was waiting
 * never ends, so it leaves only the page at its start, which may not have been drawn yet.
 * @param {import('@playwright/test').Browser} browser
 */
function traceLastPages(browser) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    const close = context.close.bind(context);
    context.close = async (reason) => {
      try {
        if (playwright.test.info().status === 'timedOut') await context.pages().at(-1)?.screenshot({ timeout: 5000 });
      } catch {
        // No test is running, or its page no longer answers.
      }
      return close(reason);
    };
    return context;
  };
  return browser;
}

for (const type of [playwright.chromium, playwright.firefox, playwright.webkit]) {
  const launch = type.launch.bind(type);
  const launchPersistentContext = type.launchPersistentContext.bind(type);
  // The test runner keeps the configured options here, or in older versions on the type itself.
  const defaults = () => {
    const holder = Reflect.get(type, '_playwright') ?? {};
    return Reflect.get(holder, '_defaultLaunchOptions') ?? Reflect.get(type, '_defaultLaunchOptions');
  };
  type.launch = (options) => launch(launchOptions(type.name(), { ...defaults(), ...options })).then(traceLastPages);
  type.launchPersistentContext = (folder, options) =>
    launchPersistentContext(folder, launchOptions(type.name(), { ...defaults(), ...options }));
}

// A worker that is caught in a loop stops saying this, and cannot enforce its own time-out.
if (worker !== undefined) {
  setInterval(() => {
    try {
      // Unlike process.stdout, the descriptor does not lead into the test's trace.
      fs.writeSync(1, lineOf({ type: 'alive', worker: Number(worker), timeoutMs: playwright.test.info().timeout }));
    } catch {
      // No test is running.
    }
  }, 1000).unref();
}

/**
 * @template T
 * @param {T | T[] | undefined} value
 * @returns {T[]}
 */
function listOf(value) {
  return value === undefined || value === null ? [] : Array.isArray(value) ? value : [value];
}

/** @param {string | undefined} file */
function fromHome(file) {
  return file && path.resolve(settings.home, file);
}

/** @param {string | undefined} template */
function templateFromHome(template) {
  return template && /^\{(testDir|snapshotDir)\}/.test(template) ? template : fromHome(template);
}

/** @param {string | string[] | undefined} scripts Paths, or names of packages. */
function scriptsFromHome(scripts) {
  const find = (/** @type {string} */ id) => {
    const file = path.resolve(settings.home, id);
    return fs.existsSync(file) ? file : require.resolve(id, { paths: [settings.home] });
  };
  return Array.isArray(scripts) ? scripts.map(find) : scripts && find(scripts);
}

/** @param {string} file */
function exactly(file) {
  return new RegExp(`^${file.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(/|$)`);
}

/**
 * Leaves out a server that only served the base URL which was replaced.
 * @param {Config['webServer']} servers
 * @param {string | undefined} ownUrl
 */
function adaptServers(servers, ownUrl) {
  const placeOf = (/** @type {string | undefined} */ url) =>
    url && URL.canParse(url) ? new URL(url).origin.replace(/127\.0\.0\.1|\[::1\]/, 'localhost') : undefined;
  const adapted = listOf(servers).flatMap((server) => {
    const place = placeOf(server.url ?? `http://localhost:${server.port}`);
    const moved = { ...server, cwd: fromHome(server.cwd) || settings.home };
    if (!settings.baseUrl || !place) return [moved];
    if (place === placeOf(settings.baseUrl)) return [{ ...moved, reuseExistingServer: true }];
    if (ownUrl ? place !== placeOf(ownUrl) : Array.isArray(servers)) return [moved];
    if (worker === undefined) emit({ type: 'warned', reason: `the suite's webServer for ${place} is not started, since --base-url replaces it` });
    return [];
  });
  return Array.isArray(servers) ? adapted : adapted[0];
}

/**
 * @param {Use} use
 * @param {Use} inherited
 * @returns {Use}
 */
function adaptUse(use, inherited) {
  const trace = use.trace ?? inherited.trace;
  return {
    ...use,
    ...(settings.baseUrl && { baseURL: settings.baseUrl }),
    ...(use.clientCertificates && {
      clientCertificates: use.clientCertificates.map((c) => ({
        ...c, certPath: fromHome(c.certPath), keyPath: fromHome(c.keyPath), pfxPath: fromHome(c.pfxPath),
      })),
    }),
    headless: !settings.headed,
    // The film strip is most of a trace's cost, and the snapshots show the same.
    trace: { screenshots: false, ...(typeof trace === 'object' && trace), mode: 'on', snapshots: true, sources: true },
    screenshot: 'only-on-failure',
    video: 'off', // It needs a download of ffmpeg.
  };
}

/**
 * Adapts what a configuration and its projects have in common. Paths were relative to the
 * suite's own file, and would now be relative to qagen's.
 * @param {Project} own
 * @param {Config} config
 * @returns {Project}
 */
function adaptProject(own, config) {
  const { toHaveScreenshot: picture, toMatchAriaSnapshot: aria } = own.expect ?? {};
  return {
    ...own,
    testDir: fromHome(own.testDir ?? config.testDir) || settings.home,
    respectGitIgnore: own.respectGitIgnore ?? config.respectGitIgnore ?? !(own.testDir || config.testDir),
    testIgnore: [...listOf(own.testIgnore ?? config.testIgnore), ...listOf(settings.ignored).map(exactly)],
    snapshotDir: fromHome(own.snapshotDir),
    snapshotPathTemplate: templateFromHome(own.snapshotPathTemplate),
    outputDir: path.join(settings.scratch, 'output'),
    use: adaptUse(own.use ?? {}, config.use ?? {}),
    webServer: adaptServers(own.webServer, own.use?.baseURL ?? config.use?.baseURL ?? config.projects?.[0]?.use?.baseURL),
    expect: own.expect && {
      ...own.expect,
      toHaveScreenshot: picture && {
        ...picture,
        pathTemplate: templateFromHome(picture.pathTemplate),
        stylePath: picture.stylePath && listOf(picture.stylePath).map((file) => path.resolve(settings.home, file)),
      },
      toMatchAriaSnapshot: aria && { ...aria, pathTemplate: templateFromHome(aria.pathTemplate) },
    },
  };
}

/**
 * @param {Config | { default: Config }} loaded The module of the suite's configuration.
 * @returns {Config}
 */
function adapt(loaded) {
  const config = 'default' in loaded ? loaded.default : loaded;
  if (typeof config !== 'object' || config === null) throw new Error('the configuration must export an object');
  return {
    ...config,
    ...adaptProject(config, config),
    ...(settings.files && { testMatch: settings.files.map(exactly), respectGitIgnore: false }),
    ...(config.projects && { projects: config.projects.map((project) => adaptProject(project, config)) }),
    globalSetup: scriptsFromHome(config.globalSetup),
    globalTeardown: scriptsFromHome(config.globalTeardown),
    tsconfig: fromHome(config.tsconfig),
    captureGitInfo: { commit: false, diff: false },
    preserveOutput: 'always',
    reporter: [[path.join(__dirname, 'reporter.cjs')]],
  };
}

module.exports = { adapt };
