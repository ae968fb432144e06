// Package audit reviews tests in Go, Python, TypeScript and JavaScript, whoever wrote them,
// and never runs them. [Folder] reviews a folder, and [Review] files in memory.
//
// It finds syntax errors; code that starts processes, changes files, evaluates text or leaves
// memory safety; tests that assert nothing; and methods that are called but not defined.
// A person allows such code with a comment on its line, on the line above, or at its import:
//
//	// qagen:allow process: starts the shop
//
// A [Policy] says how Playwright tests may find elements and wait, and what counts against a suite's
// [Health]. The same comment justifies an exception, with the rule's name as its kind.
//
// A function that holds the comment [codegen.ByModel] is held to stricter rules, which no comment lifts.
//
// The review catches mistakes and plain tricks. It is no sandbox.
package audit
