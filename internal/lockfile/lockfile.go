// Package lockfile reads and writes the records that an output folder keeps of its generated files.
//
// A lock has one JSON object on a line, and a blank line between two. Git merges
// changes to lines that do not touch, so two branches conflict only over one entry.
package lockfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	// Folder holds the locks, inside the output folder.
	Folder = ".qagen"
	// WaiversFile holds the waivers of obligations that no lock lists.
	WaiversFile = Folder + "/waivers.jsonl"
	// CaseIDsFile holds the IDs of the cases that have been exported.
	CaseIDsFile = Folder + "/case-ids.jsonl"
	// Version is that of the locks which this program reads and writes.
	Version = 1
	suffix  = ".lock"
)

// The errors of [Parse].
var (
	ErrDamaged = errors.New("its lock file is damaged")
	ErrMerge   = errors.New("its lock file has the marks of an unfinished merge")
	ErrNewer   = errors.New("its lock file is from a newer qagen")
)

// Path gives the place of a file's lock. Both are relative to the output folder.
func Path(file string) string {
	return path.Join(Folder, file+suffix)
}

// FileOf undoes [Path].
func FileOf(lock string) (file string, isLock bool) {
	file, inFolder := strings.CutPrefix(lock, Folder+"/")
	file, hasSuffix := strings.CutSuffix(file, suffix)
	return file, inFolder && hasSuffix
}

// Parse reads a lock. Beside [ErrDamaged] or [ErrMerge] it gives the entries that are
// whole, from both sides of a merge, so some may then be there twice.
func Parse(content []byte) (*Lock, error) {
	p := parser{lock: &Lock{}, criteria: map[string]*Criterion{}, seen: map[string]bool{}}
	merging := false
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\uFEFF"))) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			merging = merging || bytes.HasPrefix(line, []byte("<<<<<<<")) || bytes.HasPrefix(line, []byte(">>>>>>>"))
			p.damaged = !p.entry(line) || p.damaged
		}
	}
	p.attach()
	switch l := p.lock; {
	case l.Version > Version:
		return &Lock{}, ErrNewer
	case merging:
		return l, ErrMerge
	case p.damaged || l.Version != Version || (l.SHA256 == "") == (l.Feature.Requirement == ""):
		return l, ErrDamaged
	}
	return p.lock, nil
}

// ParseHeader is the Header of what [Parse] gives, for which it decodes no other entry.
func ParseHeader(content []byte) Header {
	var header Header
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\uFEFF"))) {
		if line = bytes.TrimSpace(line); string(kindOf(line)) == "version" {
			_ = json.Unmarshal(line, &header) // A damaged line leaves what could be read.
		}
	}
	if header.Version > Version {
		return Header{}
	}
	return header
}

// kindOf gives the first key of a line.
func kindOf(line []byte) []byte {
	kind, _, _ := bytes.Cut(bytes.TrimLeft(line, `{ "`), []byte(`"`))
	return kind
}

type parser struct {
	lock      *Lock
	criteria  map[string]*Criterion
	scenarios []*Scenario
	waivers   []Waiver
	seen      map[string]bool
	damaged   bool
}

func (p *parser) entry(line []byte) (sound bool) {
	kind := kindOf(line)
	first := func(id string) bool {
		repeated := p.seen[string(kind)+id]
		p.seen[string(kind)+id] = true
		return !repeated
	}
	switch string(kind) {
	case "version":
		return json.Unmarshal(line, &p.lock.Header) == nil && first("")
	case "requirement":
		return json.Unmarshal(line, &p.lock.Feature) == nil && first("")
	case "criterion":
		c := &Criterion{}
		if json.Unmarshal(line, c) != nil {
			return false
		}
		if p.lock.Criteria = append(p.lock.Criteria, c); p.criteria[c.Key] == nil {
			p.criteria[c.Key] = c
		}
		return first(c.Key)
	case "scenario":
		s := &Scenario{}
		if json.Unmarshal(line, s) != nil {
			return false
		}
		p.scenarios = append(p.scenarios, s)
		return first(s.ID)
	case "waiver":
		var w Waiver
		if json.Unmarshal(line, &w) != nil {
			return false
		}
		p.waivers = append(p.waivers, w)
		return true
	}
	return false
}

func (p *parser) attach() {
	for _, s := range p.scenarios {
		if c := p.criteria[s.Of]; c != nil {
			c.Scenarios = append(c.Scenarios, s)
		} else {
			p.damaged = true
		}
	}
	for _, w := range p.waivers {
		if c := p.criteria[w.Of]; c != nil {
			c.Waive(w)
		} else {
			p.lock.Strays, p.damaged = append(p.lock.Strays, w), true
		}
	}
}

// Bytes gives the lock's file.
func (l *Lock) Bytes() []byte {
	var text bytes.Buffer
	l.Version = Version
	writeEntry(&text, l.Header)
	if l.IsFeature() {
		writeEntry(&text, l.Feature)
	}
	for _, c := range l.Criteria {
		writeEntry(&text, c)
		// A waiver stands beside its scenario, so that two new ones rarely meet.
		written := make([]bool, len(c.Waivers))
		writeWaiver := func(at int) {
			if w := c.Waivers[at]; !written[at] {
				w.Of, written[at] = c.Key, true
				writeEntry(&text, w)
			}
		}
		for _, s := range c.Scenarios {
			s.Of = c.Key
			writeEntry(&text, s)
			var due []int
			for _, check := range s.Checks {
				if at, found := c.findWaiver(check.Signature); found {
					due = append(due, at)
				}
			}
			slices.Sort(due)
			for _, at := range due {
				writeWaiver(at)
			}
		}
		for at := range c.Waivers {
			writeWaiver(at)
		}
	}
	return text.Bytes()
}

func writeEntry[T any](text *bytes.Buffer, entry T) {
	if text.Len() > 0 {
		text.WriteByte('\n')
	}
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(entry) // Entries hold only text, numbers and flags.
}

// Files lists the paths that have been generated into a folder, edited since or
// not. It is empty for any other folder.
func Files(folder fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(folder, Folder, func(name string, entry fs.DirEntry, err error) error {
		switch file, isLock := FileOf(name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("list the lock files: %w", err)
		case !entry.IsDir() && isLock:
			files = append(files, file)
		}
		return nil
	})
	return files, err
}
