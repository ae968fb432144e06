package selftest_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const nameRule = "The name must be 3 to 9 characters long."

// project is the folder of one scenario, with a document and whatever the command wrote.
type project struct {
	command, dir string
	// criteria are written to the document before each command. With none, there is no document.
	criteria []string
	// flags go to the command under When.
	flags []string

	// The rest tells of the latest command. Before holds the features' files as it found them.
	exit           int
	stdout, stderr string
	before         map[string]string
}

func (p *project) run(ctx context.Context, environment []string, args ...string) (err error) {
	if len(p.criteria) > 0 {
		document := "## R-1 Sign up\n\nAcceptance criteria:\n\n- " + strings.Join(p.criteria, "\n- ") + "\n"
		if err := os.WriteFile(filepath.Join(p.dir, "doc.md"), []byte(document), 0o644); err != nil {
			return err
		}
	}
	if p.before, err = p.files(); err != nil {
		return err
	}
	var stdout, stderr strings.Builder
	command := exec.CommandContext(ctx, p.command, args...)
	command.Dir, command.Env, command.Stdout, command.Stderr = p.dir, append(os.Environ(), environment...), &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return err
	}
	p.exit, p.stdout, p.stderr = command.ProcessState.ExitCode(), stdout.String(), stderr.String()
	return nil
}

// act runs the command that a scenario is about.
func (p *project) act(ctx context.Context, args ...string) error {
	return p.run(ctx, nil, slices.Concat(args, p.flags)...)
}

// prepare runs a command that must succeed.
func (p *project) prepare(ctx context.Context, args ...string) error {
	if err := p.run(ctx, nil, args...); err != nil {
		return err
	}
	return p.exitsWith(0)
}

func (p *project) exitsWith(code int) error {
	return expect(p.exit == code, "the exit code is %d, not %d:\n%s%s", p.exit, code, p.stdout, p.stderr)
}

// files gives the content of each file in the output folder, by its path.
func (p *project) files() (map[string]string, error) {
	files := map[string]string{}
	err := filepath.WalkDir(filepath.Join(p.dir, "features"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		files[path] = string(content)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return files, nil
	}
	return files, err
}

// file finds the one output file with an ending.
func (p *project) file(ending string) (path, content string, err error) {
	files, err := p.files()
	for path, content := range files {
		if strings.HasSuffix(path, ending) {
			return path, content, err
		}
	}
	return "", "", errors.Join(err, fmt.Errorf("no file ends in %q", ending))
}

// change generates the features, and then changes one file as a person would.
func (p *project) change(ctx context.Context, ending string, edit func(string) string) error {
	if err := p.prepare(ctx, "generate", "doc.md"); err != nil {
		return err
	}
	path, content, err := p.file(ending)
	if err != nil {
		return err
	}
	if edit(content) == content {
		return fmt.Errorf("the edit changes nothing in:\n%s", content)
	}
	return os.WriteFile(path, []byte(edit(content)), 0o644)
}

func expect(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}
