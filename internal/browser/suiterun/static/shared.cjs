// What qagen's scripts for Playwright Test share: the settings, and the way to report.

const fs = require('node:fs');
const path = require('node:path');

/**
 * @typedef {object} Settings
 * @property {string} baseUrl
 * @property {boolean} headed
 * @property {boolean} chromiumNamed
 * @property {string} cli Playwright Test's command line.
 * @property {string[]} args
 * @property {string} home The folder of the suite's own configuration.
 * @property {string} scratch A folder for output, which goes after the run.
 * @property {string[]} [files] The specs of a suite that has no configuration.
 * @property {string[]} [ignored] Files and folders of other suites.
 *
 * @typedef {{ file: string, line: number, column: number }} Frame
 * @typedef {{ message: string, stack: Frame[] }} Failure
 * @typedef {{ file: string, name: string, line: number, group: string, tags: string[] }} Test
 * @typedef {{ title: string, line: number, failed: boolean, durationMs: number }} Step
 * @typedef {{ kind: 'trace' | 'screenshot' | 'attachment', name: string, path: string }} Attachment
 *
 * @typedef {object} Event
 * @property {'listed' | 'started' | 'alive' | 'ended' | 'interrupted' | 'broken' | 'warned'} type
 * @property {Test} [test]
 * @property {number} [worker]
 * @property {number} [timeoutMs]
 * @property {number} [durationMs]
 * @property {'passed' | 'failed' | 'skipped'} [status]
 * @property {string} [reason]
 * @property {boolean} [retried]
 * @property {Failure[]} [errors]
 * @property {Step[]} [steps]
 * @property {Attachment[]} [attachments]
 */

/** @type {Settings} */
const settings = JSON.parse(fs.readFileSync(path.join(__dirname, 'settings.json'), 'utf8'));

/** @param {Event} event */
function lineOf(event) {
  return `@@qagen-event ${JSON.stringify(event)}\n`;
}

/** @param {Event} event */
function emit(event) {
  process.stdout.write(lineOf(event));
}

module.exports = { settings, lineOf, emit };
