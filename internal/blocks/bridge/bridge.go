// Package bridge lets the format readers reach the part of package parse that turns a tree
// of blocks into a document, without that being public. Only package intake should use it.
package bridge

// FromBlocks is set by package parse. Its type cannot be named here, since parse imports this package.
var FromBlocks any
