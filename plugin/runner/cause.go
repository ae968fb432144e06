package runner

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/scenario/results"
)

func skipReason(err error) (reason string, skipped bool) {
	if _, failed := errors.AsType[*results.Failure](err); failed {
		return "", false
	}
	if skip, ok := errors.AsType[*results.Skip](err); ok {
		reason = skip.Reason
	} else if !errors.Is(err, godog.ErrSkip) {
		return "", false
	} else if reason = err.Error(); strings.HasSuffix(reason, "hook failed: "+godog.ErrSkip.Error()) || reason == godog.ErrSkip.Error() {
		reason = ""
	}
	return cmp.Or(reason, "a step or a hook skipped it, and gave no reason"), true
}

// failureOf gives any error a cause of one line.
func failureOf(err error, stepText string) *results.Failure {
	const noCause = "a step failed, and gave no cause"
	if failure, ok := errors.AsType[*results.Failure](err); ok {
		own := *failure // Steps may share one value, and may change it.
		own.Cause = cmp.Or(own.Cause, noCause)
		return &own
	}
	heading, rest, _ := strings.Cut(strings.TrimSpace(err.Error()), "\n")
	switch {
	case errors.Is(err, godog.ErrUndefined):
		// The error names the step, which may be a nested one.
		_, text, _ := strings.Cut(heading, godog.ErrUndefined.Error()+": ")
		return &results.Failure{Cause: "undefined step: " + cmp.Or(text, stepText)}
	case errors.Is(err, godog.ErrPending):
		return &results.Failure{Cause: "pending step: " + stepText}
	case errors.Is(err, godog.ErrAmbiguous):
		patterns := strings.TrimPrefix(strings.TrimSpace(rest), "matches:")
		return &results.Failure{Cause: "ambiguous step: " + stepText, Expected: "one pattern that matches", Got: unindented(patterns)}
	}
	if origin, panicked := panicOrigin(err); panicked {
		return &results.Failure{Cause: "a step panicked: " + heading, Got: unindented(rest + "\n" + origin)}
	}
	return &results.Failure{Cause: cmp.Or(heading, noCause), Got: rest}
}

// panicOrigin finds where a step panicked. godog has no public type for that
// error, but prints its stack under %+v: a line for each function, and one for its place.
func panicOrigin(err error) (origin string, panicked bool) {
	var traced fmt.Formatter
	if !errors.As(err, &traced) {
		return "", false
	}
	_, stack, panicked := strings.Cut(fmt.Sprintf("%+v", traced), "\nruntime.gopanic\n")
	lines := strings.Split(stack, "\n")
	for i := 1; i+1 < len(lines); i += 2 {
		if !strings.HasPrefix(lines[i], "runtime.") && !strings.HasPrefix(lines[i], "internal/runtime/") {
			return "a panic at " + strings.TrimSpace(lines[i+1]), true
		}
	}
	return "", panicked
}

func unindented(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n")
}
