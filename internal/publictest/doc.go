// Package publictest has only tests. They hold each public package to what a host relies on:
// a package comment, an Example that can be pasted, and no type that a host cannot name.
package publictest
