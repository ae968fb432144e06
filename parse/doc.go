// Package parse finds requirements and their acceptance criteria in documents.
//
// A [Parser] turns one [Source] into a [Document], which holds each
// [Requirement] with its [Story] and every [Criterion], and returns a
// [Diagnostic] for whatever it skipped or had to rename. [Markdown] reads
// Markdown and plain text; each other format has a subpackage.
//
// A run over several sources calls [AssignIDs] once on all their documents, so
// that every ID can serve as a tag and as a file name.
//
// # API descriptions
//
// The document of an API has an [API], and each of its requirements is an
// [Operation], with a [Schema] for what it takes and gives. An [OperationFilter]
// chooses among them. A [Value] is a piece of test data that keeps its type.
//
// # Help from a model
//
// Prose that is no criterion stays in the document as a [Passage]. Package
// [github.com/qagen/qagen/parse/assist] has a model read those, and can give
// a criterion a plainer or English [Wording] beside its author's.
package parse
