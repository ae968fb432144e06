package ground

import (
	"errors"
	"fmt"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

// stuck is why a step got no body. The walk goes on with the next case.
type stuck struct {
	script.Refusal
	// ambiguous is true where several elements fit, which says more than that none does.
	ambiguous bool
	// final is true where a model could not help either.
	final bool
}

func (s *stuck) Error() string { return s.Reason }

func stuckf(format string, args ...any) *stuck {
	return &stuck{Refusal: script.Refusal{Reason: fmt.Sprintf(format, args...)}}
}

func ambiguousf(format string, args ...any) *stuck {
	s := stuckf(format, args...)
	s.ambiguous = true
	return s
}

// disagreef is for a page that shows something else than a step asks for.
func disagreef(format string, args ...any) *stuck {
	s := stuckf(format, args...)
	s.Disagrees, s.final = true, true
	return s
}

// asStuck gives nil for an error that ends the walk.
func asStuck(err error) *stuck {
	var own *stuck
	var refused *inspect.ActionError
	switch {
	case errors.As(err, &own):
		return own
	case errors.As(err, &refused):
		return stuckf("%s", refused.Error())
	}
	return nil
}

// unlessStuck passes over a scene that the application does not have.
func unlessStuck(err error) error {
	if why := asStuck(err); why == nil {
		return err
	}
	return nil
}
