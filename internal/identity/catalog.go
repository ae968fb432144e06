// Package identity says what a criterion and its obligations are apart from their
// IDs, so that they are known again after a renumbering, a typo fix or a rewording.
package identity

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Requirement is one of a plan.
type Requirement struct {
	ID, Title string
	// Document is the key of its document.
	Document string
	Criteria []*Criterion
}

// Criterion is one of a plan. An operation, or a requirement with no criteria, is its own.
type Criterion struct {
	ID string
	// Text holds all that the author wrote for it, or the answer that replaces that.
	Text string
	// Shape is a digest of the limits and the logic that the engine read, or of an operation's rules.
	Shape       string
	IsOperation bool
	Requirement *Requirement
	// Rank is its place in the plan.
	Rank        int
	Obligations []Obligation

	tags []string
	// places has the index of each obligation by its Signature, where there are too many to search.
	places map[string]int
}

// mostSearched is the number of obligations up to which a search is quicker than an index.
const mostSearched = 8

// Place gives the index of the obligation with a signature, or -1. A nil criterion has none.
func (c *Criterion) Place(signature string) int {
	if c == nil {
		return -1
	}
	if at, found := c.places[signature]; found {
		return at
	}
	if c.places != nil {
		return -1
	}
	return slices.IndexFunc(c.Obligations, func(o Obligation) bool { return o.Signature == signature })
}

// Obligation gives the one with a signature, or the zero one.
func (c *Criterion) Obligation(signature string) (o Obligation, exists bool) {
	if at := c.Place(signature); at >= 0 {
		return c.Obligations[at], true
	}
	return o, false
}

// Obligation is one of a plan.
type Obligation struct {
	ID string
	// Signature comes from what it tries and expects. It is unique within its criterion.
	Signature string
	// Detail is a digest of its tags and, for an operation, of what its steps do.
	Detail string
	// Omitted marks one that a cap or a filter left out.
	Omitted bool
	// Probes marks one that tries a value against a limit, so that its Signature has all numbers that concern it.
	Probes bool

	blanks []coverage.Blank
}

// DetailWith adds to Detail the values that were made up for the obligation. They
// follow the limits of other criteria too, so they are no mere wording.
func (o Obligation) DetailWith(data []scenario.Datum) string {
	var madeUp []string
	for _, datum := range data {
		if !slices.ContainsFunc(o.blanks, func(blank coverage.Blank) bool { return blank.Name == datum.Name }) {
			madeUp = append(madeUp, datum.Value.String())
		}
	}
	if madeUp == nil {
		return o.Detail
	}
	return Digest(6, append(madeUp, o.Detail)...)
}

// Reading names the criterion's meaning as it is worded now.
func (c *Criterion) Reading() string {
	var words []string
	for _, token := range tokens(c.Text) {
		words = append(words, token.text)
	}
	return Digest(8, c.Shape, strings.Join(words, " "))
}

// Of lists the requirements of a plan, in order.
func Of(plan coverage.Plan) []*Requirement {
	readings := map[string][]coverage.Reading{}
	for _, reading := range plan.Readings {
		readings[reading.Criterion] = append(readings[reading.Criterion], reading)
	}
	var requirements []*Requirement
	criteria, rank := map[string]*Criterion{}, 0
	for _, document := range plan.Documents {
		requestRules := apifolder.RequestRules(document.API)
		for _, written := range document.Requirements {
			r := &Requirement{ID: written.ID, Title: written.Worded().Title, Document: document.Key}
			for _, one := range criteriaOf(written) {
				c := &Criterion{ID: one.ID, IsOperation: written.Operation != nil, Requirement: r, Rank: rank, tags: one.Tags}
				c.Text, c.Shape = textOf(one, readings[one.ID]), shapeOf(readings[one.ID])
				if c.IsOperation {
					c.Shape = Digest(6, requestRules(*written.Operation))
				}
				r.Criteria, criteria[c.ID], rank = append(r.Criteria, c), c, rank+1
			}
			requirements = append(requirements, r)
		}
	}
	repeats := map[[2]string]int{}
	for list, obligations := range [][]coverage.Obligation{plan.Obligations, plan.Omitted} {
		for _, o := range obligations {
			if c := criteria[o.Criterion]; c != nil {
				tried := triedBy(o, c.IsOperation)
				repeats[[2]string{c.ID, tried}]++
				signature := Digest(8, tried, strconv.Itoa(repeats[[2]string{c.ID, tried}]))
				c.Obligations = append(c.Obligations, Obligation{
					ID: o.ID, Signature: signature, Detail: detailOf(o, c), Omitted: list == 1 && !o.Unsuited, Probes: o.Probe != nil,
					blanks: cmp.Or(o.Sketch, &coverage.Sketch{}).Blanks,
				})
			}
		}
	}
	for _, c := range criteria {
		if len(c.Obligations) > mostSearched {
			c.places = make(map[string]int, len(c.Obligations))
			for i, o := range c.Obligations {
				c.places[o.Signature] = i
			}
		}
	}
	return requirements
}

func criteriaOf(r parse.Requirement) []parse.Criterion {
	switch {
	case len(r.Criteria) > 0:
		return r.Criteria
	case r.Operation != nil:
		return []parse.Criterion{{ID: r.ID, Text: r.Operation.String()}}
	}
	return []parse.Criterion{{ID: r.ID, Text: r.Title}}
}

func textOf(c parse.Criterion, readings []coverage.Reading) string {
	lines := append([]string{c.Text}, c.Items...)
	if c.Text == "" {
		lines[0] = c.Title
	}
	if len(readings) > 0 && readings[0].Corrected {
		lines = nil
		for _, reading := range readings {
			lines = append(lines, reading.Text)
		}
	}
	if c.Table != nil {
		lines = append(lines, strings.Join(c.Table.Header, " | "))
		for _, row := range c.Table.Rows {
			lines = append(lines, strings.Join(row, " | "))
		}
	}
	if c.Sample != nil {
		lines = append(lines, exact(c.Sample.Content))
	}
	for _, step := range c.Steps {
		if step.DocString != nil || step.Table != nil {
			lines = append(lines, exact(encoded(step.DocString)+encoded(step.Table)))
		}
	}
	return strings.ToValidUTF8(strings.TrimSpace(strings.Join(append(lines, c.Diagram), "\n")), "\uFFFD")
}

// exact stands for test data, in which no change is a typo fix.
func exact(data string) string { return "`" + Digest(8, data) + "`" }

func shapeOf(readings []coverage.Reading) string {
	var shape []string
	for _, reading := range readings {
		for _, limit := range reading.Limits {
			shape = append(shape, fmt.Sprint(limit.Op, limit.Value, limit.Kind))
		}
		if len(reading.Conditions) > 0 {
			shape = append(shape, fmt.Sprint(len(reading.Conditions), reading.Logic, reading.Formula, reading.Otherwise != ""))
		}
	}
	return Digest(6, shape...)
}

func triedBy(o coverage.Obligation, isOperation bool) string {
	if isOperation {
		return o.Summary
	}
	return encoded(coverage.Obligation{
		Technique: o.Technique, Kind: o.Kind, Expect: o.Expect, Reading: o.Reading, Probe: o.Probe, Conditions: o.Conditions, Values: o.Values,
	})
}

func detailOf(o coverage.Obligation, c *Criterion) string {
	var detail []string
	if c.IsOperation && o.Sketch != nil {
		for _, blank := range o.Sketch.Blanks {
			detail = append(detail, blank.Value.String())
		}
		for _, action := range o.Sketch.Actions {
			detail = append(detail, action.Name)
			for _, arg := range action.Args {
				detail = append(detail, arg.Name, arg.Value.String())
			}
		}
	}
	if detail = append(detail, c.tags...); o.Assumed {
		detail = append(detail, "assumed")
	}
	if o.Sketch != nil {
		detail = append(detail, o.Sketch.Tags...)
		if o.Corrected {
			detail = append(detail, encoded(o.Sketch.Steps))
		}
	}
	if len(detail) == 0 {
		return ""
	}
	return Digest(6, detail...)
}

func encoded[T any](value T) string {
	text, _ := json.Marshal(value) // All of a plan encodes.
	return string(text)
}

// Digest gives an even number of hex digits that identify the texts.
func Digest(digits int, texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:digits/2])
}
