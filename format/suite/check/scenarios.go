package check

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// inspectScenarios reports what is wrong with the scenarios themselves, each thing once.
func (c *checker) inspectScenarios() {
	families := map[string]bool{}
	for id := range c.ids {
		families[familyOf(id)] = familyOf(id) != ""
	}
	reported := map[string]bool{}
	for _, t := range c.tests {
		report := func(severity parse.Severity, code, key, message, hint string) {
			if reported[key] {
				return
			}
			reported[key] = true
			place := parse.Position{File: t.Source.File, Line: t.outline.Source.Line}
			c.add(parse.Diagnostic{Position: place, Severity: severity, Code: code, Message: message, Hint: hint}, key)
			if code == staleCode {
				c.report.Summary.Stale++
			}
		}
		c.inspect(t, families, report)
		if t.failed() {
			c.add(parse.Diagnostic{Position: t.Source, Severity: parse.SeverityWarning, Code: "failing-scenario", Message: fmt.Sprintf("%q did not pass (%s)", t.Name, t.outcome.Status)})
		}
	}
}

const staleCode = "stale-scenario"

// inspect takes a tag for an ID where the plan has others of its family, so that
// @JIRA-7 and @smoke are left alone. A key names a finding in the baseline.
func (c *checker) inspect(t *test, families map[string]bool, report func(severity parse.Severity, code, key, message, hint string)) {
	name, standing := t.outline.Name, t.standing
	key := cmp.Or(standing.ID, t.file.Path+" "+name)
	tags := slices.Concat(t.inherited, t.Tags)
	switch c.originOf(t.file) {
	case otherDocument:
		return
	case goneDocument:
		report(parse.SeverityError, "dangling-tag", "document "+t.file.Path, fmt.Sprintf("its tags point nowhere: the document %s has gone", c.shown(t.file.Document)),
			`if it has moved, run "qagen generate" on it; else delete the file, or its lock to keep it as your own`)
		return
	}
	if standing.Stale != "" {
		hint := `run "qagen generate", bring the scenario up to date, and then run: ` + c.command("accept", standing.ID)
		if standing.Author == suite.Generated {
			hint = `run "qagen generate"`
		}
		report(parse.SeverityError, staleCode, "stale "+key, fmt.Sprintf("%q is stale: %s", name, standing.Stale), hint)
		return
	}
	for _, tag := range tags {
		if _, exists := c.ids[tag]; !exists && families[familyOf(tag)] {
			report(parse.SeverityError, "dangling-tag", "tag "+t.file.Path+" "+tag, fmt.Sprintf("the tag @%s names no requirement or criterion", tag),
				`correct it or take it out; "qagen parse" lists the IDs, and "qagen generate" mends those that a renumbering changed`)
		}
	}
	if standing.Author != suite.Own && standing.Criterion != "" && !slices.Contains(tags, standing.Criterion) {
		report(parse.SeverityWarning, "missing-tag", "untagged "+t.file.Path+" "+standing.Criterion,
			fmt.Sprintf("%q tests %s, and lacks that tag", name, standing.Criterion), `after a renumbering, run "qagen generate"; else put the tag back`)
	}
	if t.doubt != "" && len(t.meets) == 0 && standing.Author == suite.Own {
		report(parse.SeverityWarning, "unconfirmed-claim", "claim "+key, fmt.Sprintf("%q claims %s, but %s", name, t.claims[0], t.doubt), "it may be out of date")
	}
	if t.isDisabled() && len(t.meets) > 0 {
		report(parse.SeverityWarning, "disabled-scenario", "disabled "+key, fmt.Sprintf("%q is counted as coverage, and has a tag that keeps it from running", name), "")
	}
}

var numbering = lazy.Regexp(`\d+(?:[-.]\d+)*$`)

// familyOf gives "REG-" for "REG-1.2", and "" for what ends in no number or is only one.
func familyOf(id string) string {
	if at := numbering.FindStringIndex(id); at != nil {
		return id[:at[0]]
	}
	return ""
}

// origin says what has become of the document that a file was generated from.
type origin int

const (
	// ownDocument is also that of a file with none.
	ownDocument origin = iota + 1
	otherDocument
	goneDocument
)

func (c *checker) originOf(file *suite.FeatureFile) origin {
	if known := c.origins[file.Document]; known != 0 || file.Document == "" {
		return cmp.Or(known, ownDocument)
	}
	name, found := c.shown(file.Document), otherDocument
	follows := func(t *test) bool {
		return t.file.Document == file.Document && slices.ContainsFunc(t.meets, func(id string) bool { _, planned := c.sketches[id]; return planned })
	}
	if slices.ContainsFunc(c.plan.Documents, func(document parse.Document) bool { return sameFile(name, document.Path) }) {
		found = ownDocument
	} else if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		found = map[bool]origin{true: ownDocument, false: goneDocument}[slices.ContainsFunc(c.tests, follows)] // It may only have moved.
	}
	c.origins[file.Document] = found
	return found
}

func sameFile(a, b string) bool {
	first, _ := filepath.Abs(a) // These fail only without a working folder.
	second, _ := filepath.Abs(b)
	return first == second
}
