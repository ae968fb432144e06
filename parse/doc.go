// Package parse finds requirements and their acceptance criteria in documents.
//
// A [Parser] turns one [Source] into a [Document], which holds each
// [Requirement] with its [Story] and every [Criterion], and returns a
// [Diagnostic] for whatever it skipped or had to rename. [Markdown] reads
// Markdown and plain text; each other format has a subpackage.
//
// A run over several sources calls [AssignIDs] once on all their documents, so
// that every ID can serve as a tag and as a file name.
package parse
