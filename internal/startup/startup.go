// Package startup shortens what other modules do before main. Only the command imports it.
//
// While godog is initialised it runs "go env", for a builder that qagen does not use. That costs a
// process on every start, and in a module that asks for a newer Go it downloads a toolchain. So PATH
// is hidden until [Finish]. The garbage collector waits until then too.
//
// Of the packages whose imports are ready, Go initialises the first by import path. godog's builder
// waits for text/template, which sorts after this package and all that it imports.
package startup

import (
	"os"
	_ "os/exec" // The clipboard of the forms searches PATH as soon as this is ready, and so goes first.
	"runtime/debug"
)

var (
	path, hasPath = os.LookupEnv("PATH")
	gcPercent     = debug.SetGCPercent(-1)
)

func init() {
	_ = os.Unsetenv("PATH") // If this fails, the start is only slower.
}

// Finish restores PATH and the garbage collector. Call it from the init of a package that imports godog.
func Finish() {
	if hasPath {
		_ = os.Setenv("PATH", path) // The environment has held this value.
	}
	debug.SetGCPercent(gcPercent)
}
