// Package releasetest has the tests of what a release promises.
//
//   - Stored files open whole in every later release. testdata/kept has a folder for each kind, with
//     the script that made the files, the script that opens them, and the files of each version.
//   - Commands, flags, routes, gRPC methods and MCP tools stay. testdata/released lists them, beside
//     the Go API that .ci/apidiff compares. "bash .ci/apidiff record" writes both.
//   - Generated names are valid on Linux, macOS and Windows.
//   - The README's commands work, and the manual names only commands, flags and pages that exist.
//
// When a format's version rises, a test fails until its files are kept too. Extend make.txtar with
// what is new, and commit the folder that this adds:
//
//	bash .ci/tools bash .ci/postgres go test ./internal/releasetest -run Kept -keep
//
// Never change or remove the files of a released version: users have the same. A new format needs a
// constant whose name ends in "version", a row in formats_test.go, and its two scripts.
package releasetest
