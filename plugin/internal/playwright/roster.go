package playwright

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
)

const rosterVersion = 1

// roster is the file that says which page each requirement of a document has. The steps cannot
// say it, since the same words mean other things on other pages.
type roster struct {
	path    string
	entries []*entry
	// source is the document's Path where it is part of this run, and vanished tells that it exists no more.
	source          string
	inRun, vanished bool
}

// entry is a requirement as a run saw it, with its page.
type entry struct {
	Requirement string `json:"requirement"`
	Title       string `json:"title"`
	Page        string `json:"page"`
	// Heading and Class find the page again once a person has moved it.
	Heading string `json:"heading,omitempty"`
	Class   string `json:"class,omitempty"`
	// Story and Criteria are digests, which find the requirement again once it is retitled.
	Story    string   `json:"story,omitempty"`
	Criteria []string `json:"criteria,omitempty"`
	// Gone marks a requirement that the document no longer has. It may come back, there or in another.
	Gone bool `json:"gone,omitempty"`

	roster *roster
	// heir is the requirement of this run that it stands for.
	heir *spec
}

// isOpen tells whether a requirement of this run may take the entry over.
func (e *entry) isOpen() bool { return e.roster.inRun || e.roster.vanished || e.Gone }

func (l *library) rosterName() string { return "pages." + string(l.language()) + ".json" }

func (l *library) readRoster(file string) error {
	content, err := fs.ReadFile(l.input.Folder, file)
	if err != nil {
		return err
	}
	var stored struct {
		Version int     `json:"version"`
		Pages   []entry `json:"pages"`
	}
	err = json.Unmarshal(content, &stored)
	if stored.Version > rosterVersion {
		return fmt.Errorf("%s is from a newer qagen; upgrade this one", l.shown(file))
	}
	if err != nil {
		return fmt.Errorf("%s: %w; restore it, or delete it to have page objects found by their titles", l.shown(file), err)
	}
	r := &roster{path: file, vanished: l.hasVanished(file)}
	for _, e := range stored.Pages {
		e.roster = r
		r.entries = append(r.entries, &e)
	}
	l.rosters[file] = r
	return nil
}

// hasVanished tells whether the document that a file came from has been deleted or renamed.
func (l *library) hasVanished(file string) bool {
	content, err := bounded.Records.ReadFS(l.input.Folder, lockfile.Path(file))
	if err != nil {
		return false
	}
	lock, err := lockfile.Parse(content)
	if err != nil || lock.Document == "" {
		return false
	}
	dir, err := filepath.Abs(l.input.Dir)
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, filepath.FromSlash(lock.Document)))
	}
	return errors.Is(err, fs.ErrNotExist)
}

func digest(text string) string {
	if text = strings.ToLower(strings.Join(strings.Fields(text), " ")); text == "" {
		return ""
	}
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text)))
}

func entryFor(s *spec, requirement parse.Requirement) entry {
	e := entry{Requirement: s.feature.Requirement, Title: strings.ToValidUTF8(s.title(), "\uFFFD")}
	if e.Story = digest(requirement.Description); requirement.Story != nil {
		e.Story = digest(requirement.Story.Text)
	}
	for _, c := range requirement.Criteria {
		e.Criteria = append(e.Criteria, digest(c.Text+" "+strings.Join(c.Items, " ")))
	}
	slices.Sort(e.Criteria)
	return e
}

// rosterFiles gives the roster of each document in the run that has a page.
func (l *library) rosterFiles(specs []*spec) ([]format.File, error) {
	entries := map[*roster][]entry{}
	for _, s := range specs {
		e, p := s.entry, l.pages[s.home]
		if p == nil {
			continue
		}
		e.Page, e.Heading, e.Class = s.home, p.heading, p.classes[0].name
		if p.fault != nil && s.earlier != nil {
			e.Class = s.earlier.Class
		}
		entries[s.roster] = append(entries[s.roster], e)
	}
	var files []format.File
	for _, r := range l.sortedRosters() {
		for _, e := range r.entries {
			if e.heir == nil && l.pages[e.Page] != nil {
				gone := *e
				gone.Gone = true
				entries[r] = append(entries[r], gone)
			}
		}
		if !r.inRun || len(entries[r]) == 0 {
			continue
		}
		// One line for each page, in a fixed order, keeps two branches' changes apart.
		slices.SortFunc(entries[r], func(a, b entry) int { return strings.Compare(a.Page, b.Page) })
		var lines [][]byte
		for _, e := range entries[r] {
			line, err := json.Marshal(e)
			if err != nil {
				return nil, err
			}
			lines = append(lines, line)
		}
		content := fmt.Appendf(nil, "{\"version\": %d, \"pages\": [\n  %s\n]}\n", rosterVersion, bytes.Join(lines, []byte(",\n  ")))
		files = append(files, format.File{Path: r.path, Content: content, Source: r.source})
	}
	return files, nil
}
