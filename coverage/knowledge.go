package coverage

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// domainTag is among the [Sketch.Tags] of each obligation that comes from [Knowledge].
const domainTag = "domain"

// DomainSource gives what a business knows and its documents leave unsaid. It is
// safe for concurrent use.
//
// An [Engine] asks once in a run. If the source fails, panics or takes over 30
// seconds, the plan is made without it and has the warning "domain-failed".
type DomainSource interface {
	// Lookup may give more than the query calls for, since the engine does the
	// matching. Neither side changes what the other gave it.
	Lookup(ctx context.Context, query DomainQuery) (Knowledge, error)
}

// DomainQuery says what a run is about.
type DomainQuery struct {
	// Requirements are those written in prose. API operations get no domain obligations.
	Requirements []parse.Requirement
}

// Knowledge is what is known of a domain. It is its own [DomainSource].
type Knowledge struct {
	Entities  []Entity
	Rules     []BusinessRule
	EdgeCases []KnownCase
}

// Lookup gives all of the knowledge, whatever the query.
func (k Knowledge) Lookup(context.Context, DomainQuery) (Knowledge, error) { return k, nil }

// Entity is a kind of thing in the domain: an order, an account.
type Entity struct {
	Name     string
	Synonyms []string
	Fields   []Field
	// Position, here and in the types below, is for messages. It may be zero.
	Position parse.Position
}

// Field is a value that a person gives for an [Entity].
type Field struct {
	Name     string
	Synonyms []string
	// Type may be empty, which demands nothing.
	Type             FieldType
	Required, Unique bool
	// MinLength and MaxLength count characters. 0 means no limit.
	MinLength, MaxLength int
	// Min and Max are the least and the greatest number allowed, in the Unit.
	Min, Max *float64
	Unit     string
	// Values, if any, are all that is allowed.
	Values   []string
	Position parse.Position
}

// FieldType is the form of a field's values.
type FieldType string

// The types of field.
const (
	TextField    FieldType = "text"
	IntegerField FieldType = "integer"
	NumberField  FieldType = "number"
	EmailField   FieldType = "email"
	URLField     FieldType = "url"
	PhoneField   FieldType = "phone"
	DateField    FieldType = "date"
)

// Topic says which criteria a rule or an edge case concerns. Each part that is set
// must be named there, in any word form. With none set, the wording decides.
type Topic struct {
	Entity, Field string
	// Action is a verb, with or without its object: "cancel", "place an order".
	Action string
}

// BusinessRule is a demand that is designed as a criterion would be.
type BusinessRule struct {
	Text string
	Topic
	Position parse.Position
}

// KnownCase is an edge case that has gone wrong before, or is apt to. It has either
// Steps, which are kept as written, or a Text, which is read as a rule is.
type KnownCase struct {
	// Name titles the scenario of the Steps. It defaults to their action.
	Name  string
	Text  string
	Steps []parse.Step
	Topic
	Position parse.Position
}

// Validate gives the first thing that is missing or impossible, with its position.
func (k Knowledge) Validate() error {
	for _, entity := range k.Entities {
		if isBlank(entity.Name) {
			return placed(entity.Position, errors.New("an entity needs a name"))
		}
		for _, field := range entity.Fields {
			if err := field.validate(); err != nil {
				return placed(field.Position, fmt.Errorf("the field %q of %q: %w", field.Name, entity.Name, err))
			}
		}
	}
	for _, rule := range k.Rules {
		if isBlank(rule.Text) {
			return placed(rule.Position, errors.New("a rule needs a text"))
		}
	}
	for _, known := range k.EdgeCases {
		if err := known.validate(); err != nil {
			return placed(known.Position, err)
		}
	}
	return nil
}

func (f Field) validate() error {
	if err := words.OneOf("type", f.Type, TextField, IntegerField, NumberField, EmailField, URLField, PhoneField, DateField); err != nil && f.Type != "" {
		return err
	}
	huge := func(number *float64) bool { return number != nil && !(math.Abs(*number) < 1e15) }
	ranged, numeric := f.Min != nil || f.Max != nil, f.Type == IntegerField || f.Type == NumberField
	switch {
	case isBlank(f.Name):
		return errors.New("it needs a name")
	case f.MinLength < 0 || f.MaxLength < 0:
		return errors.New("a length cannot be negative")
	case huge(f.Min) || huge(f.Max):
		return errors.New("a limit has at most 15 digits")
	case f.MaxLength > 0 && f.MinLength > f.MaxLength, f.Min != nil && f.Max != nil && *f.Min > *f.Max:
		return errors.New("its minimum is above its maximum")
	case ranged && !numeric && f.Type != "":
		return fmt.Errorf("min and max are for numbers; limit the length of a field of type %s", f.Type)
	case f.MinLength+f.MaxLength > 0 && (numeric || ranged):
		return errors.New("a number has no length; give it a min and a max")
	case slices.ContainsFunc(f.Values, isBlank):
		return errors.New("one of its values is empty")
	}
	return nil
}

func (k KnownCase) validate() error {
	switch {
	case !isBlank(k.Text) && len(k.Steps) > 0:
		return errors.New("an edge case has a text or steps, not both")
	case isBlank(k.Text) && len(inPhase(k.Steps, parse.Then)) == 0:
		return errors.New(`an edge case needs a text, or steps with a "then"`)
	case len(inPhase(k.Steps, parse.Given, parse.When, parse.Then)) < len(k.Steps), slices.ContainsFunc(textsOf(k.Steps), isBlank):
		return errors.New("each step of an edge case needs a text, and is a Given, a When or a Then")
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

func placed(position parse.Position, err error) error {
	if position == (parse.Position{}) {
		return err
	}
	return fmt.Errorf("%s: %w", position, err)
}
