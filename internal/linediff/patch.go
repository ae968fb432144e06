package linediff

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// Patch is what a unified diff says of one file.
type Patch struct {
	// OldName and NewName are as written, with any "a/" or "b/". An empty one stands for no file.
	OldName, NewName string
	edits            []edit
}

// edit replaces lines, which have no line ends, at or near a line that counts from 0.
type edit struct {
	near          int
	before, after []string
}

var hunkHeader = lazy.Regexp(`^@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@`)

// Parse reads a unified diff. It passes over the text between files, such as a commit's message.
func Parse(diff []byte) ([]Patch, error) {
	all := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(diff), "\r\n", "\n"), "\n"), "\n")
	var patches []Patch
	for at := 0; at < len(all); at++ {
		switch line := all[at]; {
		case strings.HasPrefix(line, "--- ") && at+1 < len(all) && strings.HasPrefix(all[at+1], "+++ "):
			patches = append(patches, Patch{OldName: fileName(line), NewName: fileName(all[at+1])})
			at++
		case strings.HasPrefix(line, "@@") && len(patches) > 0:
			parsed, length, err := parseHunk(all[at:])
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", at+1, err)
			}
			last := &patches[len(patches)-1]
			last.edits, at = append(last.edits, parsed), at+length
			if at+1 < len(all) && continuesHunk(all[at+1]) {
				return nil, fmt.Errorf("line %d: the hunk has more lines than its header says", at+2)
			}
		case strings.HasPrefix(line, "rename from "), strings.HasPrefix(line, "Binary files "), line == "GIT binary patch":
			return nil, fmt.Errorf("line %d: only changes to the lines of a text can be applied", at+1)
		}
	}
	if len(patches) == 0 {
		return nil, errors.New("this is not a unified diff; make one with 'git diff' or 'diff -u'")
	}
	return patches, nil
}

func fileName(header string) string {
	name, _, _ := strings.Cut(header[len("--- "):], "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	if name == "/dev/null" {
		return ""
	}
	return name
}

func continuesHunk(line string) bool {
	return strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") && !strings.HasPrefix(line, "--")
}

// parseHunk also gives the number of lines after the header.
func parseHunk(all []string) (edit, int, error) {
	header := hunkHeader.FindStringSubmatch(all[0])
	if header == nil {
		return edit{}, 0, errors.New("a hunk must begin like '@@ -3,4 +3,5 @@'")
	}
	number := func(digits string) int {
		if n, err := strconv.Atoi(digits); err == nil {
			return n
		}
		return 1
	}
	oldCount, newCount := number(header[2]), number(header[3])
	parsed, length := edit{near: number(header[1]) - min(oldCount, 1)}, 0
	for len(parsed.before) < oldCount || len(parsed.after) < newCount {
		if length++; length == len(all) {
			return edit{}, 0, errors.New("the hunk is cut off")
		}
		line := all[length]
		if line == "" { // Editors strip the space that marks an empty line as context.
			line = " "
		}
		switch line[0] {
		case ' ':
			parsed.before, parsed.after = append(parsed.before, line[1:]), append(parsed.after, line[1:])
		case '-':
			parsed.before = append(parsed.before, line[1:])
		case '+':
			parsed.after = append(parsed.after, line[1:])
		case '\\':
		default:
			return edit{}, 0, errors.New("the hunk has fewer lines than its header says")
		}
	}
	return parsed, length, nil
}

// Apply makes each hunk where its lines stand, nearest to where it says. The text keeps its
// kind of line end, and whether its last line has one.
func (p Patch) Apply(text []byte) ([]byte, error) {
	ending := "\n"
	if strings.Contains(string(text), "\r\n") {
		ending = "\r\n"
	}
	unended := len(text) > 0 && !strings.HasSuffix(string(text), "\n")
	if unended {
		text = slices.Concat(text, []byte(ending))
	}
	all := slices.Collect(strings.Lines(string(text)))
	var patched []string
	done := 0
	for i, e := range p.edits {
		at := e.find(all, done)
		if at < 0 {
			return nil, fmt.Errorf("the lines of hunk %d are not in the file", i+1)
		}
		patched = append(patched, all[done:at]...)
		for _, line := range e.after {
			patched = append(patched, line+ending)
		}
		done = at + len(e.before)
	}
	whole := strings.Join(append(patched, all[done:]...), "")
	if unended {
		whole = strings.TrimSuffix(whole, ending)
	}
	return []byte(whole), nil
}

func (e edit) find(all []string, from int) int {
	same := func(line, bare string) bool { return strings.TrimRight(line, "\r\n") == bare }
	distance := func(at int) int { return max(at-e.near, e.near-at) }
	best := -1
	for at := from; at+len(e.before) <= len(all); at++ {
		if slices.EqualFunc(all[at:at+len(e.before)], e.before, same) && (best < 0 || distance(at) < distance(best)) {
			best = at
		}
	}
	return best
}
