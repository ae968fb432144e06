package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/clarify/answersfile"
)

const (
	answersFlag    = "answers"
	answersDefault = answersfile.Name + " beside the settings file"
	documentsFlag  = "documents"
)

// settingsFile need not exist.
func (s *settings) settingsFile() string { return cmp.Or(s.configFile, defaultConfigFile) }

func (s *settings) projectDir() string { return filepath.Dir(s.settingsFile()) }

func (s *settings) besideSettings(names ...string) string {
	return filepath.Join(s.projectDir(), filepath.Join(names...))
}

func (s *settings) answersPath() string {
	return cmp.Or(s.answersFile, s.besideSettings(answersfile.Name))
}

// readAnswers lets the usual file be missing, and any that the command is going to write.
func (s *settings) readAnswers() (coverage.Answers, error) {
	path := s.answersPath()
	content, err := bounded.Settings.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && (s.answersFile == "" || s.keepsAnswers) {
		return coverage.Answers{}, nil
	} else if err != nil {
		return coverage.Answers{}, fmt.Errorf("read the answers: %w; check the path", err)
	}
	answers, err := coverage.ReadAnswers(content)
	if err != nil {
		return answers, fmt.Errorf("%s: %w", path, err)
	}
	answers.Shared = s.answersFile == ""
	return answers, nil
}

func (s *settings) addDocumentsFlag(command *cobra.Command) {
	command.Flags().StringArrayVar(&s.documents, documentsFlag, nil, "read this `path` where the command is given no PATH; it is meant for the settings file")
	_ = command.MarkFlagFilename(documentsFlag) // This fails only for a missing flag.
}

// pathsToRead gives the command's own, or else those of the settings.
func (s *settings) pathsToRead(command *cobra.Command, paths []string) ([]string, error) {
	switch {
	case len(paths) > 0:
		return paths, nil
	case len(s.documents) > 0:
		return s.documents, nil
	}
	return nil, fmt.Errorf(`name a file, a folder, or - for standard input: %s requirements.md; "qagen init" makes that the default`, command.CommandPath())
}
