package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Lock records what was generated into one file. Each file has its own, so that
// branches which change different features never conflict.
type Lock struct {
	Header
	// Feature and Criteria are set for a file that is merged by scenario.
	Feature  Feature
	Criteria []*Criterion
	// Strays are the waivers of a damaged lock whose criterion was lost.
	Strays []Waiver
}

// IsFeature tells whether the file is merged by scenario.
func (l *Lock) IsFeature() bool { return l.Feature.Requirement != "" }

// Header says where a file comes from.
type Header struct {
	Version  int    `json:"version"`
	Producer string `json:"producer,omitempty"`
	// Document is a slash-separated path, relative to the output folder.
	Document string `json:"document,omitempty"`
	// Key is the document's, and KeyedIDs are the file's IDs that start with it.
	Key      string   `json:"key,omitempty"`
	KeyedIDs []string `json:"keyedIds,omitempty"`
	// SHA256 is set for a file that is not merged by scenario.
	SHA256 string `json:"sha256,omitempty"`
	// Lines has a digest of each generated line, for a file that is merged by line.
	Lines string `json:"lines,omitempty"`
	// Basis is a digest of the criteria that a file of tests was made from.
	Basis string `json:"basis,omitempty"`
	// Operations are those that a filter had selected, for a file that is no one requirement's.
	Operations []string `json:"operations,omitempty"`
}

// Feature records the head of a feature file. Seals are those of package featuretext.
type Feature struct {
	Requirement string `json:"requirement"`
	Heading     string `json:"heading,omitempty"`
	Background  string `json:"background,omitempty"`
	// StaleBackground is set while an edited Background lacks a change to the generated one.
	StaleBackground bool `json:"staleBackground,omitempty"`
	// Home is set for a file that a person moved, and is the path that qagen would give it.
	Home string `json:"home,omitempty"`
	// Accepted has the digests of the Backgrounds, the rules' too, that a person vouched for.
	Accepted []string `json:"accepted,omitempty"`
}

// Criterion is one as it stood at the last run.
type Criterion struct {
	// Key never changes, and is unique in the lock.
	Key string `json:"criterion"`
	// ID is its tag in the feature file.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Shape is a digest of the limits and the logic that the engine read.
	Shape string `json:"shape"`
	// Reading names the criterion's meaning. It stays through a typo fix.
	Reading string `json:"reading"`
	// Heading is the seal of its Rule. Caption counts the lines of the comment that stands for one.
	Heading string `json:"heading,omitempty"`
	Caption int    `json:"caption,omitempty"`
	// Gone marks one that is listed only because a person's work refers to it.
	Gone bool `json:"gone,omitempty"`

	Scenarios []*Scenario `json:"-"`
	// Waivers are in order of Signature.
	Waivers []Waiver `json:"-"`
}

// Current is the Reading that a scenario must have been written or accepted for.
func (c *Criterion) Current() string {
	if c.Gone {
		return "gone"
	}
	return c.Reading
}

// Waive adds a waiver, in place of any with the same signature.
func (c *Criterion) Waive(w Waiver) {
	if at, found := c.findWaiver(w.Signature); found {
		c.Waivers[at] = w
	} else {
		c.Waivers = slices.Insert(c.Waivers, at, w)
	}
}

func (c *Criterion) findWaiver(signature string) (at int, found bool) {
	return slices.BinarySearchFunc(c.Waivers, signature, func(w Waiver, signature string) int { return cmp.Compare(w.Signature, signature) })
}

// Reason says why an obligation is waived, or is empty.
func (c *Criterion) Reason(signature string) string {
	for _, signature := range [...]string{signature, Everything} {
		if at, found := c.findWaiver(signature); found && c.Waivers[at].Reason != "" {
			return c.Waivers[at].Reason
		}
	}
	return ""
}

// Scenario is one as it was generated, or a person's own that became stale.
type Scenario struct {
	ID   string `json:"scenario"`
	Of   string `json:"of"`
	Name string `json:"name"`
	// Seal and Prints are those of package featuretext.
	Seal   string `json:"seal"`
	Prints string `json:"prints,omitempty"`
	// Reading is the criterion's, when the scenario was written or last accepted.
	Reading   string  `json:"reading"`
	Checks    []Check `json:"checks,omitempty"`
	Own       bool    `json:"own,omitempty"`
	Suggested bool    `json:"suggested,omitempty"`
	Deleted   bool    `json:"deleted,omitempty"`
	// Adopted marks one that a writer worded and the verifier passed.
	Adopted bool `json:"adopted,omitempty"`
	// Accepted is the digest of the text that a person vouched for.
	Accepted string `json:"accepted,omitempty"`
}

// Has tells whether the scenario was generated for the obligation with a signature.
func (s *Scenario) Has(signature string) bool {
	return slices.ContainsFunc(s.Checks, func(c Check) bool { return c.Signature == signature })
}

// Check is an obligation that a scenario was generated for.
type Check struct {
	// Obligation is its ID at the last run, and Signature what it tries.
	Obligation, Signature string
	// Detail is a digest of what else its scenario must follow.
	Detail string
	// Row is the digest of its row in an outline.
	Row string
}

// MarshalText keeps a check short.
func (c Check) MarshalText() ([]byte, error) {
	return []byte(strings.TrimRight(strings.Join([]string{c.Signature, c.Detail, c.Row, c.Obligation}, ":"), ":")), nil
}

// UnmarshalText reads what MarshalText wrote.
func (c *Check) UnmarshalText(text []byte) error {
	fields := append(strings.SplitN(string(text), ":", 4), "", "", "")
	if *c = (Check{Signature: fields[0], Detail: fields[1], Row: fields[2], Obligation: fields[3]}); c.Signature == "" {
		return fmt.Errorf("the check %q has no signature", text)
	}
	return nil
}

// Everything is the Signature of a waiver of a whole criterion.
const Everything = "all"

// Waiver says why an obligation is left out.
type Waiver struct {
	Signature  string `json:"waiver"`
	Of         string `json:"of,omitempty"`
	Obligation string `json:"obligation,omitempty"`
	// Scenario is the ID of the one that it had, which may have been taken out since.
	Scenario string `json:"was,omitempty"`
	Reason   string `json:"reason"`
}
