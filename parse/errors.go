package parse

import "errors"

// The reasons that a source cannot be read. Parsers wrap them with the source's
// name, so match them with errors.Is.
var (
	// ErrEmpty is for a source that holds nothing but white space.
	ErrEmpty = errors.New("the file is empty; write the requirements in it, or name another file")
	// ErrBinary is for a source that should be text and is not.
	ErrBinary = errors.New("the file is binary, not text; save it as Markdown or plain text, or name another file")
	// ErrNoRequirements is for a source that was read and demands nothing.
	ErrNoRequirements = errors.New(`no requirements found; list them under an "Acceptance Criteria" heading, ` +
		`or write them as user stories, "shall" statements or Given/When/Then`)
	// ErrTooLarge is for a source past a limit on size or nesting.
	ErrTooLarge = errors.New("the file is past a limit")
)
