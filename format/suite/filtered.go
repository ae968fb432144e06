package suite

import (
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/linediff"
	"github.com/qagen/qagen/parse"
)

// isFiltered tells whether a filter left out operations of the document with a key.
func isFiltered(plan coverage.Plan, key string) bool {
	return slices.ContainsFunc(plan.Documents, func(d parse.Document) bool { return d.Key == key && d.API != nil && len(d.API.Unselected) > 0 })
}

// selection gives the operations that a filter took and left out, of a document or, for "", of all.
func (s *survey) selection(source string) (selected, left []string) {
	for _, document := range s.Plan.Documents {
		if document.API == nil || source != "" && document.Path != source {
			continue
		}
		for _, operation := range document.API.Unselected {
			left = append(left, operation.String())
		}
		for _, requirement := range document.Requirements {
			if requirement.Operation != nil {
				selected = append(selected, requirement.Operation.String())
			}
		}
	}
	return selected, left
}

func (w *wantedFile) isDescription() bool { return path.Base(w.Path) == apifolder.DescriptionFile }

// coversUnselected tells whether a file on disk also serves operations that this run's filter left out.
func (s *survey) coversUnselected(w *wantedFile) bool {
	if w.Requirement != "" {
		return false
	}
	_, left := s.selection(w.Source)
	if w.isDescription() { // It has all operations, in an order that depends on the filter.
		return len(left) > 0 && slices.Equal(sortedLines(w.file.Content), sortedLines(w.Content))
	}
	return slices.ContainsFunc(left, func(operation string) bool {
		return w.lock.Operations == nil || slices.Contains(w.lock.Operations, operation)
	})
}

func sortedLines(content []byte) []string {
	var lines []string
	for line := range strings.Lines(string(content)) {
		lines = append(lines, strings.TrimRight(line, ",\r\n"))
	}
	slices.Sort(lines)
	return lines
}

// sharedFile decides on a file of which this run has only a part. Fixtures gain the resources that they lack.
func (s *survey) sharedFile(w *wantedFile) {
	status, content, lock := Unchanged, w.file.Content, *w.lock
	if w.file.Sum != lock.SHA256 {
		status = Edited
	}
	behind := w.file.Sum != journal.Checksum(w.Content) && !w.isDescription()
	if path.Base(w.Path) == apifolder.FixturesFile && w.file.Sum != journal.Special {
		behind = false
		for _, resource := range resourcePattern.FindAllString(string(resourcesPattern.Find(w.Content)), -1) {
			name, _, _ := strings.Cut(resource, "\n")
			section := resourcesPattern.FindIndex(content)
			switch {
			case strings.Contains(lock.Lines, linediff.Prints([]byte(resource))):
			case section == nil || strings.Contains(lock.Lines, linediff.Prints([]byte(name+"\n"))) || strings.Contains(string(content[section[0]:section[1]]), "\n"+name):
				behind = true
			default:
				content, lock.Lines = slices.Concat(content[:section[1]], []byte(resource), content[section[1]:]), lock.Lines+linediff.Prints([]byte(resource))
			}
		}
		if selected, _ := s.selection(w.Source); lock.Operations != nil {
			lock.Operations = slices.Compact(slices.Sorted(slices.Values(slices.Concat(lock.Operations, selected))))
		}
	}
	if len(content) > len(w.file.Content) {
		if status == Unchanged {
			lock.SHA256 = journal.Checksum(content)
		}
		status = Updated
		s.queue(editsFor(w.Path, w.file, content), w.lockEdits(&lock))
	} else {
		s.queue(w.lockEdits(&lock))
	}
	if s.note(w.Path, status); behind {
		s.warn(w.Path, "shared-file", "the file was not updated, since it also serves operations that the filter leaves out", "generate without the filter, or into another folder")
	}
}

// These find the resources in fixtures as they are generated: the section, and each entry of it.
var (
	resourcesPattern = lazy.Regexp(`(?m)^resources:\r?\n(?:(?:[ #].*|\r)?\n)*`)
	resourcePattern  = lazy.Regexp(`(?m)^  \S.*\n(?:   .*\n)*`)
)
