// Package proctree follows a process and all that it starts, so that they can be counted and ended
// together. That includes those which detach themselves, as a browser does.
//
// The methods of a [Tree] must not be called at the same time. They pass over errors: a process that
// has gone is what they want.
package proctree

// Options say how a process is started.
type Options struct {
	// DieWithThread has Linux kill the process when the starting thread ends, even by SIGKILL.
	// The caller must stay locked to that thread.
	DieWithThread bool
	// KeepTerminal leaves the process in the caller's session, where it can ask the user. It then has
	// no group for [Tree.Terminate].
	KeepTerminal bool
}

// Usage is what a tree takes at one moment.
type Usage struct {
	Processes int
	// Memory is in bytes.
	Memory int64
}
