// Tells qagen of each test as it starts and ends.

const fs = require('node:fs');
const path = require('node:path');
const { settings, emit } = require('./shared.cjs');

/**
 * @import { FullConfig, Reporter, Suite, TestCase, TestError, TestResult, TestStep } from '@playwright/test/reporter'
 * @import { Attachment, Event, Failure, Step, Test } from './shared.cjs'
 */

const frameLine = /^\s+at (?:.*? \()?(?:async )?(?:file:\/\/)?(\/.+?):(\d+):(\d+)\)?$/gm;

/**
 * @param {TestError} error
 * @returns {Failure}
 */
function failureOf(error) {
  const message = error.message ?? error.value ?? '';
  // A page's text in the message must not pass for a frame.
  const calls = (error.stack ?? '').replace(message, '');
  const stack = [...calls.matchAll(frameLine)].map(([call, file = '', line, column]) => ({
    file: call.includes('file://') ? decodeURIComponent(file) : file,
    line: Number(line),
    column: Number(column),
  }));
  const { location } = error;
  if (location && !stack.some((frame) => frame.file === location.file)) stack.unshift(location);
  return { message, stack };
}

/**
 * @param {TestStep[]} steps
 * @param {boolean} failed Whether the test did. One that passed may have caught an error.
 * @returns {Step[]}
 */
function stepsOf(steps, failed) {
  return steps.flatMap((step) =>
    step.category === 'test.step'
      ? [{
          title: step.title,
          line: step.location?.line ?? 0,
          failed: failed && (step.error !== undefined || step.duration < 0),
          durationMs: Math.max(step.duration, 0),
        }]
      : stepsOf(step.steps, failed),
  );
}

let bodies = 0;

/**
 * @param {TestResult['attachments'][number]} attachment
 * @returns {Attachment[]}
 */
function filesOf({ name, path: file, body, contentType }) {
  if (name.startsWith('_') || !(file || body)) return [];
  const kind = name === 'trace' || name === 'screenshot' ? name : 'attachment';
  if (!file) {
    const ending = /^(?:image|application)\/(\w+)$/.exec(contentType)?.[1] ?? 'txt';
    file = path.join(settings.scratch, `body-${++bodies}.${ending}`);
    fs.writeFileSync(file, body ?? '');
  }
  return [{ kind, name: path.extname(name) ? name : name + path.extname(file), path: file }];
}

/**
 * @param {TestCase} test
 * @param {TestResult} result
 * @returns {Pick<Event, 'status' | 'reason' | 'errors'>}
 */
function verdictOf(test, result) {
  const why = (/** @type {string[]} */ ...types) => test.annotations.find((note) => types.includes(note.type));
  if (result.status === 'skipped') {
    const mark = why('skip', 'fixme');
    return { status: 'skipped', reason: mark && (mark.description || `it is marked ${mark.type}`) };
  }
  if (test.expectedStatus === 'failed' && result.status === 'failed') {
    return { status: 'skipped', reason: ['it is expected to fail', why('fail')?.description].filter(Boolean).join(': ') };
  }
  if (test.expectedStatus === 'failed' && result.status === 'passed') {
    return { status: 'failed', errors: [{ message: 'the test passed, but is expected to fail', stack: [test.location] }] };
  }
  return { status: result.status === 'passed' ? 'passed' : 'failed', errors: result.errors.map(failureOf) };
}

/** @implements {Reporter} */
class EventReporter {
  namesProjects = false;
  /** @type {TestCase[]} Those that may not be flaky. */
  strictTests = [];

  /**
   * @param {TestCase} test
   * @returns {Test}
   */
  describe(test) {
    const [, project = '', , ...titles] = test.titlePath();
    // A test that a helper declares belongs to the file that called the helper.
    /** @type {import('@playwright/test/reporter').Location[]} */
    const places = [test.location];
    for (let suite = /** @type {Suite | undefined} */ (test.parent); suite?.location; suite = suite.parent) places.push(suite.location);
    const file = places.at(-1)?.file ?? test.location.file;
    const groups = titles.slice(0, -1).filter(Boolean);
    return {
      file,
      line: places.find((place) => place.file === file)?.line || 1,
      name: [...groups, test.title].join(' › ') + (this.namesProjects && project ? ` [${project}]` : ''),
      group: groups[0] ?? '',
      tags: [...new Set(test.tags ?? titles.join(' ').match(/@\S+/g))],
    };
  }

  /**
   * @param {FullConfig} config
   * @param {Suite} suite
   */
  onBegin(config, suite) {
    this.namesProjects = config.projects.length > 1;
    this.strictTests = config.failOnFlakyTests ? suite.allTests() : [];
    for (const test of suite.allTests()) emit({ type: 'listed', test: this.describe(test) });
  }

  /**
   * @param {TestCase} test
   * @param {TestResult} result
   */
  onTestBegin(test, result) {
    emit({ type: 'started', test: this.describe(test), worker: result.workerIndex, timeoutMs: test.timeout });
  }

  /**
   * @param {TestCase} test
   * @param {TestResult} result
   */
  onTestEnd(test, result) {
    if (result.status === 'interrupted') return emit({ type: 'interrupted', worker: result.workerIndex });
    const verdict = verdictOf(test, result);
    const failed = verdict.status === 'failed';
    emit({
      type: 'ended',
      test: this.describe(test),
      worker: result.workerIndex,
      durationMs: Math.max(result.duration, 0),
      retried: failed && result.retry < test.retries,
      steps: stepsOf(result.steps, failed),
      attachments: result.attachments.flatMap(filesOf),
      ...verdict,
    });
  }

  onEnd() {
    if (this.strictTests.some((test) => test.outcome() === 'flaky')) {
      emit({ type: 'broken', errors: [{ message: 'a test is flaky, and the suite sets failOnFlakyTests', stack: [] }] });
    }
  }

  /** @param {TestError} error */
  onError(error) {
    if (/Testing stopped early after \d+ maximum allowed failures/.test(error.message ?? '')) return;
    emit({ type: 'broken', errors: [failureOf(error)] });
  }

  /** @param {string | Buffer} chunk */
  onStdOut(chunk) {
    process.stdout.write(chunk);
  }

  /** @param {string | Buffer} chunk */
  onStdErr(chunk) {
    process.stderr.write(chunk);
  }

  printsToStdio() {
    return true;
  }
}

module.exports = EventReporter;
