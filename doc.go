// Package qagen turns requirements into test scenarios, and shows what those
// scenarios cover. It needs no model, network or database, and the same input
// gives the same bytes.
//
// # One call
//
// [Generate] reads Markdown or text and gives Gherkin, and [Result.Write] puts
// it on disk without overwriting anyone's edits:
//
//	result, err := qagen.Generate(ctx, qagen.Path("docs/requirements.md"))
//	if err != nil {
//		return err
//	}
//	report, err := result.Write(ctx, "features")
//
// An [Input] is a file or a folder on disk ([Path]) or in an [io/fs.FS] ([FS]),
// or a stream ([Reader]). [Folder] has one parser read a whole tree, such as source code.
//
// # Errors, diagnostics and questions
//
// An error means that nothing could be done. Where some inputs can be read and
// others cannot, there is a [Result]: its Diagnostics name the bad ones, and
// [Result.Failed] is true. A criterion that cannot be tested as written is
// neither: it becomes a [coverage.Question] in the result's plan.
//
// Where no input can be read, [errors.Is] finds the cause through each [*InputError],
// such as [io/fs.ErrNotExist] or [parse.ErrEmpty]. It also finds the error of a
// context that has ended.
//
// # The pipeline
//
// [New] builds a [Pipeline] from a [Config]. It has four stages:
//
//   - a [Parser] finds requirements and their criteria (package [parse]);
//   - a [CoverageAnalyzer] computes what a tester must check (package [coverage]);
//   - a [Generator] writes a scenario for each such obligation (package [scenario]);
//   - a [Formatter] turns the scenarios into files (package [format]).
//
// Config replaces any of them. [Pipeline.Parse] and [Pipeline.Plan] stop early,
// and each stage's package also works alone. A stage of your own must be safe for
// concurrent use and leave its input unchanged. What it passes over is named in the
// warnings "unplanned-criterion" and "unmet-obligation".
//
// A pipeline is safe for concurrent use, and silent without Config.Logger. It works on
// all cores, with the same bytes as on one.
//
// # A suite over time
//
// [Result.Write] merges into features that people have edited (package [suite]), and
// [Pipeline.Check] tells whether a folder of features still covers the requirements.
// Set Config.Out to that folder, so that a document keeps its IDs and its files
// whichever other documents are in a run.
//
// # Runnable tests
//
// Config.Emitter names a type of test, such as "unit" or "e2e", whose files join the
// features. A later run only adds to those that people have filled in.
//
// # Models
//
// With a model named in Config.Models (package [llm]), that model words the
// scenarios. Each is checked against the plan by [scenario.Verify], and the rules
// write what it gets wrong. [Result] says who wrote how many, and what they cost.
//
// # Plug-ins
//
// This package reads only Markdown and text, so that a host links no more than
// it uses. Config.Plugins adds parsers, providers, formatters and emitters
// (package [plugin]); [github.com/qagen/qagen/plugin/builtin] has all that ship
// with qagen. A file goes to the parser that knows its content, or else its extension,
// and is otherwise read as text.
//
// # Compatibility
//
// A later release may add fields to a struct, so name the fields in a literal, and may add
// values to a set of string constants. An interface that hosts implement gains no method.
// The wording of messages and scenarios may improve; the codes of diagnostics stay, and
// files that an earlier release stored can still be read.
package qagen
