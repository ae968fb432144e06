package storefeed

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

var fates = map[suite.Author]store.Fate{suite.Generated: store.Kept, suite.Changed: store.Edited, suite.Own: store.Own}

// Folder saves the cases of the features under a folder, and how those fared that it
// held before. A feature that does not parse keeps its stored cases as they were.
func (f *Feed) Folder(ctx context.Context, dir string) error {
	inventory, err := readFolder(ctx, dir)
	if err != nil {
		return err
	}
	f.Report.Diagnostics = append(f.Report.Diagnostics, inventory.Diagnostics...)
	if slices.ContainsFunc(inventory.Diagnostics, isBadLock) {
		f.note(parse.SeverityError, dir, "not-imported", "the folder was not imported: with a bad lock, generated scenarios would pass for a person's own", "")
		return nil
	}
	folder, err := f.within(dir)
	if err != nil {
		return err
	}
	before, err := f.stored(ctx, folder)
	if err != nil {
		return err
	}
	now := snapshot{project: f.Project, byID: map[string]int{}, byTitle: map[[2]string]int{}, parsed: map[string]bool{}, touched: map[string]bool{}}
	for _, file := range inventory.Files {
		if err := ctx.Err(); err != nil {
			return err
		}
		now.addFile(path.Join(folder, file.Path), documentOf(filepath.Join(dir, file.Path)), file)
	}
	for _, deletion := range inventory.Deleted {
		now.touched[deletion.ID] = true
	}
	if len(now.cases)+len(before) == 0 {
		f.note(parse.SeverityWarning, dir, "no-cases", "the folder has no scenario in a .feature file", "")
	}
	now.findArrivals(before)
	var dropped []string
	for _, old := range before {
		if stays := now.follow(old, f.Root); !stays {
			dropped = append(dropped, old.ID)
		}
	}
	return f.save(ctx, now.cases, dropped)
}

func isBadLock(d parse.Diagnostic) bool {
	return d.Severity == parse.SeverityError && strings.Contains(d.Code, "lock")
}

func (f *Feed) note(severity parse.Severity, name, code, message, hint string) {
	f.Report.Diagnostics = append(f.Report.Diagnostics, parse.Diagnostic{
		Position: parse.Position{File: filepath.ToSlash(name)}, Severity: severity, Code: code, Message: message, Hint: hint,
	})
}

func (f *Feed) save(ctx context.Context, cases []store.Case, dropped []string) error {
	for batch := range slices.Chunk(cases, 2000) {
		if err := f.Store.Cases().Save(ctx, batch...); err != nil {
			return err
		}
	}
	if f.Report.Fates == nil {
		f.Report.Fates = map[store.Fate]int{}
	}
	for _, c := range cases {
		f.Report.Cases++
		f.Report.Fates[c.Fate]++
	}
	count, err := f.Store.Cases().Delete(ctx, f.Project, dropped...)
	f.Report.Dropped += count
	return err
}

// snapshot is the cases of a folder as it is today.
type snapshot struct {
	project string
	cases   []store.Case
	byID    map[string]int
	// byTitle goes by file and title.
	byTitle map[[2]string]int
	parsed  map[string]bool
	// arrivals are the cases that the store does not have yet, by title.
	arrivals map[string][]int
	// touched are the IDs of the generated scenarios that a person changed or deleted.
	touched map[string]bool
}

func (s *snapshot) addFile(name, document string, file suite.FeatureFile) {
	s.parsed[name] = true
	for _, rule := range slices.Concat([]scenario.Rule{{Scenarios: file.Feature.Scenarios}}, file.Feature.Rules) {
		for _, written := range rule.Scenarios {
			standing := file.Scenarios[written.Source.Line]
			written.ID, written.Criterion, written.Source.File = standing.ID, standing.Criterion, name
			if standing.Author == suite.Changed {
				s.touched[standing.ID] = true
			}
			if standing.ID == "" || standing.Author == suite.Own {
				written.ID = fmt.Sprintf("%x", sha256.Sum256([]byte(name+"\n"+written.Name)))[:12]
			}
			alone := scenario.Feature{Tags: file.Feature.Tags, Background: file.Feature.Background, Rules: []scenario.Rule{{Tags: rule.Tags, Scenarios: []scenario.Scenario{written}}}}
			for _, c := range alone.Cases() {
				c.Obligations = standing.Obligations
				s.add(store.Case{Project: s.project, Case: c, File: name, Document: document, Fate: fates[standing.Author]})
			}
		}
	}
}

// add numbers the scenarios of one name.
func (s *snapshot) add(c store.Case) {
	for id, n := c.ID, 2; ; n++ {
		if _, taken := s.byID[c.ID]; !taken {
			break
		}
		c.ID = fmt.Sprintf("%s-%d", id, n)
	}
	s.byID[c.ID], s.byTitle[[2]string{c.File, c.Title}] = len(s.cases), len(s.cases)
	s.cases = append(s.cases, c)
}

// follow finds out what became of a stored case, and tells whether its ID stays in the store.
func (s *snapshot) follow(old store.Case, root string) (stays bool) {
	if at, found := s.byID[old.ID]; found {
		s.cases[at].Caught = s.cases[at].Caught || old.Caught
		return true
	}
	_, err := os.Stat(filepath.Join(root, old.File))
	fileStands := err == nil
	if old.File == "" || old.Fate == store.Deleted || fileStands && !s.parsed[old.File] {
		return true
	}
	isRow := len(old.Data) > 0 // Rows often share their title.
	if at, found := s.byTitle[[2]string{old.File, old.Title}]; found && (!isRow || slices.Equal(old.Data, s.cases[at].Data)) {
		s.cases[at].Caught = s.cases[at].Caught || old.Caught
		return false
	}
	if at, found := s.takeArrival(old, fileStands); found {
		s.cases[at].Caught = s.cases[at].Caught || old.Caught
		return false
	}
	if old.Fate == store.Kept && !s.isTouched(old.ID) {
		return false
	}
	old.Fate = store.Deleted
	s.cases = append(s.cases, old)
	return true
}

// isTouched also knows a row, whose ID adds to that of its outline.
func (s *snapshot) isTouched(id string) bool {
	for end := len(id); end > 0; end = strings.LastIndexByte(id[:end], '-') {
		if s.touched[id[:end]] {
			return true
		}
	}
	return false
}

func (s *snapshot) findArrivals(before []store.Case) {
	known := map[string]bool{}
	for _, old := range before {
		known[old.ID] = old.Fate != store.Deleted
	}
	s.arrivals = map[string][]int{}
	for at, c := range s.cases {
		if !known[c.ID] {
			s.arrivals[c.Title] = append(s.arrivals[c.Title], at)
		}
	}
}

// takeArrival finds a stored case in another file, and gives each place once. The
// steps may have changed only where the whole file has gone, as it has after a move.
func (s *snapshot) takeArrival(old store.Case, fileStands bool) (at int, found bool) {
	named := s.arrivals[old.Title]
	i := slices.IndexFunc(named, func(at int) bool {
		return slices.EqualFunc(old.AllSteps(), s.cases[at].AllSteps(), func(a, b scenario.Step) bool { return a.Text == b.Text })
	})
	if i < 0 && !fileStands {
		i = slices.IndexFunc(named, func(at int) bool { return s.cases[at].Fate == old.Fate && slices.Equal(old.Data, s.cases[at].Data) })
	}
	if i < 0 {
		return 0, false
	}
	at = named[i]
	s.arrivals[old.Title] = slices.Delete(named, i, i+1)
	return at, true
}
