package check

import (
	"cmp"
	"context"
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
func (c *checker) inspectScenarios(ctx context.Context) {
	families := map[string]bool{}
	for id := range c.ids {
		family := familyOf(id)
		families[family] = family != ""
	}
	reported, origins := map[string]bool{}, c.origins()
	for _, t := range c.tests {
		if ctx.Err() != nil {
			return
		}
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
		c.inspect(t, origins[t.file.Document], families, report)
		if t.failed() {
			c.add(parse.Diagnostic{Position: t.Source, Severity: parse.SeverityWarning, Code: "failing-scenario", Message: fmt.Sprintf("%q did not pass (%s)", t.Name, t.outcome.Status)})
		}
	}
}

const staleCode = "stale-scenario"

// inspect takes a tag for an ID where the plan has others of its family, so that
// @JIRA-7 and @smoke are left alone. A key names a finding in the baseline.
func (c *checker) inspect(t *test, from origin, families map[string]bool, report func(severity parse.Severity, code, key, message, hint string)) {
	name, standing := t.outline.Name, t.standing
	key := cmp.Or(standing.ID, t.file.Path+" "+name)
	tags := slices.Concat(t.inherited, t.Tags)
	switch from {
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
	if id == "" || id[len(id)-1] < '0' || id[len(id)-1] > '9' { // Most tags are words.
		return ""
	}
	if at := numbering.FindStringIndex(id); at != nil {
		return id[:at[0]]
	}
	return ""
}

// origin says what has become of the document that a file was generated from.
type origin int

const (
	// ownDocument is also that of a file with none.
	ownDocument origin = iota
	otherDocument
	goneDocument
)

// origins goes by the Document of each file.
func (c *checker) origins() map[string]origin {
	planned, followed := map[string]bool{}, map[string]bool{}
	for _, document := range c.plan.Documents {
		planned[absolute(document.Path)] = true
	}
	for _, t := range c.tests {
		if slices.ContainsFunc(t.meets, func(id string) bool { _, exists := c.sketches[id]; return exists }) {
			followed[t.file.Document] = true
		}
	}
	origins := map[string]origin{"": ownDocument}
	for _, file := range c.inventory.Files {
		if _, known := origins[file.Document]; known {
			continue
		}
		name := c.shown(file.Document)
		switch _, err := os.Stat(name); {
		case planned[absolute(name)]:
			origins[file.Document] = ownDocument
		case !errors.Is(err, fs.ErrNotExist):
			origins[file.Document] = otherDocument
		case followed[file.Document]: // It has only moved.
			origins[file.Document] = ownDocument
		default:
			origins[file.Document] = goneDocument
		}
	}
	return origins
}

func absolute(name string) string {
	name, _ = filepath.Abs(name) // It fails only without a working folder.
	return name
}
