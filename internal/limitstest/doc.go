// Package limitstest holds the tests of docs/limits.md. They give the real command inputs that
// pass each limit, under caps on memory and processor time, and hold the page's figures against
// the constants in the code.
package limitstest
