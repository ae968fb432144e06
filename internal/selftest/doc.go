// Package selftest runs the features that qagen generated from its own requirements, docs/requirements.md,
// under godog against the command. It has only tests.
package selftest
