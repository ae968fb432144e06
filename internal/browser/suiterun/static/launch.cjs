// Starts Playwright Test. The arguments come from a file, since a selection of tests can be
// longer than a command line.

const { settings } = require('./shared.cjs');

process.argv.splice(1, Infinity, settings.cli, ...settings.args);
require(settings.cli);
