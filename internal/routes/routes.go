// Package routes holds what the finders of HTTP routes share. Each subpackage reads
// one family of frameworks from source text, and runs none of it.
package routes

import (
	"context"
	"io/fs"
)

// Finder gives the routes of a tree. Its error is for cancellation alone.
type Finder func(ctx context.Context, tree Tree) (Found, error)

// Tree is a project's source.
type Tree struct {
	FS fs.FS
	// Files are the sorted paths of its regular files, settings too. Tests, dependencies,
	// build output and very large files are not among them.
	Files []string
}

// Found is what a finder saw.
type Found struct {
	Routes []Route
	// Problems name each route that could not be resolved, and each file that could not be read.
	Problems []Problem
}

// AnyMethod is the method of a route that takes them all.
const AnyMethod = "ANY"

// Route is one method on one path.
type Route struct {
	// Method is in capitals.
	Method string
	// Path has all prefixes, and each parameter as "{name}", without its pattern or converter.
	Path string
	// Types gives "integer", "number", "boolean" or "uuid" for the parameters where the code says so.
	Types map[string]string
	// Handler is the name of the function, if it has one.
	Handler string
	// Framework is in small letters: "chi", "fastapi".
	Framework string
	// File and Line are where the route is registered.
	File string
	Line int
}

// Problem is something that a person should look at.
type Problem struct {
	File    string
	Line    int
	Message string
	// Unreadable is true for a file, and false for a route.
	Unreadable bool
}
