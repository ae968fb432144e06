package suite

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/linediff"
)

// preview adds the diffs and the steps to a dry run's report.
func (s *survey) preview(ctx context.Context) error {
	edits := map[string]journal.Edit{}
	for _, e := range slices.Concat(s.groups...) {
		edits[e.Path] = e
	}
	dropped, kept := map[string]bool{}, map[string]bool{}
	for i, change := range s.report.Changes {
		e, changes := edits[change.Path]
		if !changes {
			continue
		}
		from := cmp.Or(change.From, change.Path)
		old, err := s.folder.Read(from)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		oldName, newName := s.shown(from), s.shown(e.Path)
		if old.Sum == journal.Absent {
			oldName = ""
		} else if e.Remove {
			newName = ""
		}
		s.report.Changes[i].Diff = linediff.Unified(oldName, newName, old.Content, e.Content)
		before, after := stepsOf(from, old.Content), stepsOf(e.Path, e.Content)
		maps.Copy(dropped, before)
		maps.Copy(kept, after)
		s.report.Changes[i].AddedSteps = without(after, before)
	}
	if len(without(dropped, kept)) == 0 {
		return nil
	}
	features, err := s.folder.Features()
	if err != nil {
		return err
	}
	for _, name := range features {
		if _, changes := edits[name]; !changes {
			file, err := s.folder.Read(name)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			maps.Copy(kept, stepsOf(name, file.Content))
		}
	}
	s.report.DroppedSteps = without(dropped, kept)
	return nil
}

func without(steps, others map[string]bool) []string {
	left := slices.DeleteFunc(slices.Sorted(maps.Keys(steps)), func(step string) bool { return others[step] })
	if len(left) == 0 {
		return nil
	}
	return left
}

// stepsOf gives none for a file that is no feature.
func stepsOf(name string, content []byte) map[string]bool {
	steps := map[string]bool{}
	if !strings.HasSuffix(name, ".feature") {
		return steps
	}
	feature, _ := format.ReadGherkin(name, content)
	for _, c := range feature.Cases() {
		for _, step := range c.AllSteps() {
			steps[step.Text] = true
		}
	}
	return steps
}
