package inspect

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/internal/browser/locator"
)

// Verb is what an action does. Each is the Playwright method of that name.
type Verb string

// The verbs.
const (
	Click       Verb = "click"
	DoubleClick Verb = "dblclick"
	Hover       Verb = "hover"
	// Fill replaces a field's text by Value.
	Fill Verb = "fill"
	// Select chooses the option whose label or value is Value.
	Select  Verb = "selectOption"
	Check   Verb = "check"
	Uncheck Verb = "uncheck"
	// Press presses the key Value, such as "Enter", in the target or, with none, wherever the focus is.
	Press Verb = "press"
	Blur  Verb = "blur"
	// Reload and Back take no target.
	Reload Verb = "reload"
	Back   Verb = "goBack"
)

// Action is one thing that a user does. Its target must match exactly one element.
type Action struct {
	Verb   Verb            `json:"verb"`
	Target locator.Locator `json:"target,omitempty"`
	Value  string          `json:"value"`
	// AcceptDialogs confirms the dialogs that the action opens. Otherwise they are dismissed, as in a test with no handler.
	AcceptDialogs bool `json:"acceptDialogs,omitempty"`
}

// Effect is what followed a navigation or an action, until the page came to rest.
type Effect struct {
	URL string `json:"url"`
	// Status is the HTTP status of the document that is now shown.
	Status int `json:"status"`
	// Navigated is true if a document was loaded.
	Navigated bool `json:"navigated,omitempty"`
	// Busy says what was still going on when the wait ended, if anything.
	Busy    string   `json:"busy,omitempty"`
	Dialogs []Dialog `json:"dialogs,omitempty"`
	// Blocked are the addresses that were not opened, because they lie on another origin or in a new tab.
	Blocked []string `json:"blocked,omitempty"`
	// Failures are requests with no answer or a status from 400, as "POST /cart: 500", and uncaught errors of scripts.
	Failures []string `json:"failures,omitempty"`
}

// Dialog is an alert, a confirmation or a prompt that the page opened.
type Dialog struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// ActionError is an action or a navigation that the page did not allow. The session can go on.
type ActionError struct {
	// What is the action or the address.
	What   string
	Reason string
}

func (e *ActionError) Error() string { return e.What + ": " + e.Reason }

// Do performs an action and waits for the page to come to rest. It gives an [*ActionError] if the
// target does not match exactly one element, or cannot take the action.
func (s *Session) Do(ctx context.Context, action Action) (Effect, error) {
	what := string(action.Verb)
	switch action.Verb {
	case Reload, Back, Press:
	case Click, DoubleClick, Hover, Fill, Select, Check, Uncheck, Blur:
		if len(action.Target) == 0 {
			return Effect{}, fmt.Errorf("%s needs a target", action.Verb)
		}
	default:
		return Effect{}, fmt.Errorf("%q is not an action", action.Verb)
	}
	if len(action.Target) > 0 {
		what += " " + action.Target.String()
	}
	answer, err := s.send(ctx, request{Op: "act", Action: &action})
	if err == nil && answer.Refusal != "" {
		err = &ActionError{what, answer.Refusal}
	}
	return answer.Effect, err
}

// Goto opens a URL of the session's origin, or a reference such as "/cart", which is resolved against the
// base URL as Playwright does. A status such as 404 is no error. It gives an [*ActionError] if nothing
// was loaded, or if the address or a redirect leaves the origin.
func (s *Session) Goto(ctx context.Context, address string) (Effect, error) {
	target, err := s.base.Parse(address)
	if err != nil {
		return Effect{}, &ActionError{fmt.Sprintf("%q", address), "this is not a URL"}
	}
	answer, err := s.send(ctx, request{Op: "goto", URL: target.String()})
	if err == nil && answer.Refusal != "" {
		err = &ActionError{target.Redacted(), explainNavigation(answer)}
	}
	return answer.Effect, err
}
