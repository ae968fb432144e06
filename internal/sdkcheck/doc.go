// Package sdkcheck holds qagen's providers against the vendors' official SDKs. It is
// a module of its own, with only tests, so that no SDK enters a host's module graph.
//
// Under the same variables, each request goes through our provider and through the SDK to a
// recording server on loopback. The method, address, credentials and body must be equal, and both
// sides must read the same text, stop reason, tokens, vectors and error status. Only Anthropic's
// SDK transforms schemas, so what the other vendors take of a schema rests on their documentation.
package sdkcheck
