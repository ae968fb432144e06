package results

import "strings"

// Failure is the error of a step that saw something other than it expected.
type Failure struct {
	// Cause is a short heading. It is the same for failures that one fault gives
	// rise to, and holds nothing that changes from run to run.
	Cause    string `json:"cause"`
	Expected string `json:"expected,omitempty"`
	Got      string `json:"got,omitempty"`
	// Repeat is a shell command that sends the same request. It holds no secret.
	Repeat string `json:"repeat,omitempty"`
	// Blocked is true where the scenario never reached what it tests, as when its
	// set-up was refused.
	Blocked bool `json:"blocked,omitempty"`
	// Detail is the whole message of another program's runner, without colour.
	Detail string `json:"detail,omitempty"`
	// Stack lists the calls within the tests' own code, the innermost first.
	Stack []Frame `json:"stack,omitempty"`
}

// Frame is a place in a test's source.
type Frame struct {
	// File is slash-separated, and within the folder that was run.
	File string `json:"file"`
	Line int    `json:"line"`
	// Column is 0 where the runner gives none.
	Column int `json:"column,omitempty"`
}

// Error gives the cause, and the evidence on lines of its own.
func (f *Failure) Error() string {
	var text strings.Builder
	if f.Blocked {
		text.WriteString("blocked: ")
	}
	text.WriteString(f.Cause)
	for _, line := range [][2]string{{"expected: ", f.Expected}, {"got:      ", f.Got}, {"repeat:   ", f.Repeat}} {
		if line[1] != "" {
			text.WriteString("\n  " + line[0] + line[1])
		}
	}
	return text.String()
}

// Skip is the error of a step that ends its scenario with no verdict.
type Skip struct {
	// Reason is the same for scenarios that are skipped alike, and says what would let them run.
	Reason string
}

// Error gives the reason.
func (s *Skip) Error() string { return "skipped: " + s.Reason }

// DryRunReason is that of a scenario which a real run would not skip.
const DryRunReason = "this is a dry run"

// Abort is the error of a step after which no other scenario can run, as when
// the server has gone.
type Abort struct {
	Err error
}

// Error gives the cause.
func (a *Abort) Error() string {
	if a.Err == nil {
		return "a step stopped the run"
	}
	return a.Err.Error()
}

// Unwrap gives the cause.
func (a *Abort) Unwrap() error { return a.Err }
