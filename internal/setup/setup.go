// Package setup is the interview that writes a project's first settings file. Each part of the file has
// an adapter, which looks at the project or asks a server, and changes nothing.
package setup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/workflow"
	"github.com/qagen/qagen/plugin"
)

// none is the choice of no tests, provider or store.
const none = "none"

// Config says where the settings go, and what they can name.
type Config struct {
	// Dir is the project's folder, and File the name of the settings file in it.
	Dir, File string
	Plugins   plugin.Registry
	// Getenv tells whether a provider's address is a server of the user's own.
	Getenv func(name string) string
}

// Open gives the interview. It reads only the settings file, if there is one.
func Open(config Config) (*workflow.Workflow, error) {
	existing, exists, err := config.read()
	if err != nil {
		return nil, err
	}
	documents, models := &documents{config: config}, &models{config: config}
	definition := workflow.Definition{
		Name: "init", Revision: fmt.Sprintf("%x", sha256.Sum256(existing)),
		Steps: []workflow.Step{{
			ID: "replace", Type: workflow.Boolean, When: strconv.FormatBool(exists), Next: []workflow.Transition{{When: "!replace", To: workflow.End}},
			Wording: workflow.Wording{Prompt: config.File + " exists. Replace it?", Help: "All that it holds now would go.", Default: "false"},
		},
			{ID: "documents", Adapter: documents.adapter()}, {ID: "tests", Adapter: documents.testsAdapter()},
			{ID: "model", Adapter: models.adapter()}, {ID: "store", Adapter: storeAdapter()},
		},
		Effects: []workflow.Effect{{Name: "write " + config.File, When: fmt.Sprintf("%t || replace", !exists), Apply: func(_ context.Context, answers workflow.Answers) (workflow.Undo, error) {
			if now, there, err := config.read(); err != nil || there != exists || !bytes.Equal(now, existing) {
				return nil, errors.Join(err, errors.New("it has changed during the interview"))
			}
			return workflow.WriteFile(config.Dir, config.File, settingsOf(answers))
		}}},
		Summary: func(answers workflow.Answers) string {
			if exists && !answers.Bool("replace") {
				return config.File + " is unchanged"
			}
			return summary(config.File, answers, models.lack(answers))
		},
	}
	return workflow.Compile(definition)
}

func (c Config) read() (content []byte, exists bool, err error) {
	content, err = bounded.Settings.ReadFile(filepath.Join(c.Dir, c.File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return content, true, err
}

func settingsOf(answers workflow.Answers) []byte {
	lines := []string{"# Each key is a flag of qagen. Keys and passwords belong in environment variables, not here.", "version: 1"}
	if paths := answers.List("documents.paths"); len(paths) > 0 {
		lines = append(lines, "documents:")
		for _, path := range paths {
			lines = append(lines, "  - "+scalar(path))
		}
	}
	for _, setting := range [][2]string{
		{"type", answers.Text("tests.kind")}, {"lang", answers.Text("tests.language")},
		{"provider", answers.Text("model.provider")}, {"model", answers.Text("model.name")}, {"store", storeOf(answers)},
	} {
		if setting[1] != "" && setting[1] != none {
			lines = append(lines, setting[0]+": "+scalar(setting[1]))
		}
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

// scalar leaves out the quotes only where the settings file reads the text as it stands.
func scalar(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if lower := strings.ToLower(text); strings.Contains(letters, lower[:1]) && strings.Trim(lower, letters+"0123456789./_-") == "" && lower != "null" {
		return text
	}
	return strconv.Quote(text)
}

// summary ends in a command that works as things stand. Lack is what the model still needs.
func summary(file string, answers workflow.Answers, lack string) string {
	var notes []string
	if lack != "" {
		notes = append(notes, `note: before "qagen generate" can use the model: `+lack)
	}
	if answers.Text("store.kind") == postgres {
		notes = append(notes, `note: "qagen generate" connects to the store; put its password in PGPASSWORD`)
	}
	next := "qagen generate"
	switch {
	case !answers.Has("documents.paths"):
		notes, next = append(notes, `note: no document is named; give commands a PATH, or list some under "documents"`), "qagen generate --help"
	case len(notes) > 0:
		next = "qagen plan"
	}
	return strings.Join(append(notes, fmt.Sprintf("wrote %s; next: %s", file, next)), "\n")
}
