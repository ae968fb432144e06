// Package script is what an emitter of browser tests and a walk through the application say to
// each other: the cases to walk, and the body of each step as typed operations. It starts no browser.
package script

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// CodeGrounded marks the note that says how many steps a walk through the application has bound.
const CodeGrounded = "grounded"

// Walk finds bodies for the open steps of some cases.
type Walk func(context.Context, Request) (Result, error)

// Request holds all cases of a run, also those with no open step, since they tell how to reach a state.
type Request struct {
	Cases []Case
	// Prose is what the documents say outside their criteria, such as the name of a test account.
	Prose []string
	// Models is nil unless a model may bind what the rules cannot.
	Models *llm.Client
}

// Case is one test.
type Case struct {
	Title, Criterion, Requirement string
	// Topic is the requirement's title and goal, and Role and Goal are those of its story.
	Topic, Role, Goal string
	Source            parse.Position
	Steps             []Step
}

// Step is one call of a page object.
type Step struct {
	scenario.Step
	// Page is the file of its method.
	Page string
	// Open is true where that method is unwritten.
	Open bool
	// Foreign is true where a person wrote the method without the helpers that remember a form's state.
	Foreign bool
}

// Key is equal for the steps that must have the same body.
type Key struct {
	Page, Text, Attachments string
	Check                   bool
}

// Key gives the step's key.
func (s Step) Key() Key {
	key := Key{Page: s.Page, Text: s.Text, Check: s.Keyword == parse.Then}
	if s.DocString != nil || len(s.Table) > 0 {
		key.Attachments = fmt.Sprintf("%q %q", s.Table, s.DocString)
	}
	return key
}

// Result says what became of each open step.
type Result struct {
	Bodies map[Key]Body
	// Refusals has the steps that were tried and got no body. One that is in neither map was never reached.
	Refusals map[Key]Refusal
	// Diagnostics name the tests that fail now, and what the walk left out.
	Diagnostics []parse.Diagnostic
}

// Refusal says why a step has no body.
type Refusal struct {
	Reason string
	// Disagrees is true where the page showed something else than the step asks for, which may be a bug.
	Disagrees bool
}

// Body is what one step does.
type Body struct {
	// Start runs only in a test that has opened no page yet.
	Start   []Op
	Ops     []Op
	ByModel bool
}

// Op is one statement.
type Op struct {
	Kind   Kind
	Target locator.Locator
	Value  Value
	// Not turns a check, or a Tick, into its opposite.
	Not bool
	// Listed are the values that a ChooseOther avoids.
	Listed []string
	// Rest fills the other fields of the form ahead of a Submit. It may be nil.
	Rest *Rest
}

// Rest gives valid values to those fields of a form that no step has set.
type Rest struct {
	// Form names the form, as its button does.
	Form string
	Ops  []Op
	// OnlyIfEntered spares a test that has set no field at all.
	OnlyIfEntered bool
}

// Kind is what an operation does.
type Kind string

// The actions. Open always loads its path, and Visit only where another is shown.
const (
	Open         Kind = "open"
	Visit        Kind = "visit"
	Reload       Kind = "reload"
	Back         Kind = "back"
	Click        Kind = "click"
	Hover        Kind = "hover"
	Press        Kind = "press"
	Enter        Kind = "enter"
	Choose       Kind = "choose"
	ChooseOther  Kind = "chooseOther"
	Tick         Kind = "tick"
	Submit       Kind = "submit"
	SubmitByKey  Kind = "submitByKey"
	AcceptDialog Kind = "acceptDialog"
	// Leave keeps a field as it is, so that no Supply sets it.
	Leave Kind = "leave"
	// Complete has only its Rest.
	Complete Kind = "complete"
	// Supply sets a field of any type, unless it has a value or a step has set it.
	Supply Kind = "supply"
)

// The checks. Text is about the whole page, and Contains about its target.
const (
	Text      Kind = "text"
	Heading   Kind = "heading"
	Title     Kind = "title"
	Dialog    Kind = "dialog"
	Path      Kind = "path"
	Address   Kind = "address"
	Contains  Kind = "contains"
	HasValue  Kind = "hasValue"
	Visible   Kind = "visible"
	Enabled   Kind = "enabled"
	Checked   Kind = "checked"
	Focused   Kind = "focused"
	Items     Kind = "items"
	NoControl Kind = "noControl"
	// Verdict compares what became of the last submitted form with "accepted" or "refused".
	Verdict Kind = "verdict"
	// Rested waits until the page has loaded and is no error page. It anchors a check of an absence.
	Rested Kind = "rested"
)

// Value is a text that an operation enters or expects.
type Value struct {
	Form Form
	Text string
	// Seed is the text that Cycled and Repeated are made of, and Prefix opens Repeated.
	Seed, Prefix string
	// Of is the field that SameAs reads.
	Of locator.Locator
}

// Form says how a value comes about.
type Form string

// The forms. Text is a number for those that speak of one.
const (
	Literal Form = ""
	// Cycled has a number of characters, taken from Seed in turn.
	Cycled Form = "cycled"
	// Repeated has Seed a number of times.
	Repeated Form = "repeated"
	// NewName and NewEmailOf have a number of characters, and differ in each run.
	NewName    Form = "newName"
	NewEmailOf Form = "newEmailOf"
	// NewEmail is the address in Text, changed so that it differs in each run.
	NewEmail Form = "newEmail"
	// Day is the date that lies a number of days ahead.
	Day Form = "day"
	// SameAs is what another field holds.
	SameAs Form = "sameAs"
	// Beside and Below are the cells next to the label Text in the step's table.
	Beside Form = "beside"
	Below  Form = "below"
	// DocString is the step's doc string.
	DocString Form = "docString"
)
