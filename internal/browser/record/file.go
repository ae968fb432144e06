package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lazy"
)

// File is where a suite's record lies, within its root.
const File = ".qagen/locators.json"

const (
	version     = 1
	maxFileSize = 64 << 20
)

// Read reads the record of a suite. One that does not exist yet is empty.
func Read(suiteRoot string) (*Record, error) {
	file := filepath.Join(suiteRoot, filepath.FromSlash(File))
	if err := checkFile(file); errors.Is(err, fs.ErrNotExist) {
		return &Record{Version: version}, nil
	} else if err != nil {
		return nil, fmt.Errorf("reading the locator record: %w", err)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("reading the locator record: %w", err)
	}
	var r Record
	err = json.Unmarshal(data, &r)
	if r.Version > version {
		return nil, fmt.Errorf("the locator record %s has version %d, and this qagen reads version %d: upgrade qagen", file, r.Version, version)
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, fmt.Errorf("the locator record %s is damaged (%w): restore it, or delete it and run the tests while they pass", file, err)
	}
	return &r, nil
}

// checkFile refuses links, through which a write could leave the suite.
func checkFile(file string) error {
	for _, name := range []string{filepath.Dir(file), file} {
		info, err := os.Lstat(name)
		switch {
		case err != nil:
			return err
		case info.Mode()&fs.ModeSymlink != 0:
			return fmt.Errorf("%s is a symbolic link", name)
		case name == file && (!info.Mode().IsRegular() || info.Size() > maxFileSize):
			return fmt.Errorf("%s is not a file of at most %d MiB", name, maxFileSize>>20)
		}
	}
	return nil
}

func (r *Record) check() error {
	if r.Version != version {
		return errors.New("it has no version")
	}
	for i, entry := range r.Entries {
		if entry.Selector == "" || entry.Element.Tag == "" {
			return fmt.Errorf("locator %d lacks its selector or its element", i+1)
		}
	}
	return nil
}

var (
	// shortValues are the objects that get one line each, so that a diff shows one element a line.
	shortValues = lazy.Regexp(`(?ms)^ {8}\{\n.*?^ {8}\}|^ {6}"page": \{\n.*?^ {6}\}`)
	lineBreak   = lazy.Regexp(`\n *`)
)

func (r *Record) write(suiteRoot string) error {
	data, err := jsontext.Marshal(r)
	if err != nil {
		return fmt.Errorf("writing the locator record: %w", err)
	}
	data = shortValues.ReplaceAllFunc(data, func(object []byte) []byte { return lineBreak.ReplaceAll(object, []byte(" ")) })
	file := filepath.Join(suiteRoot, filepath.FromSlash(File))
	if earlier, err := os.ReadFile(file); err == nil && bytes.Equal(earlier, data) {
		return nil
	}
	if err := atomicfile.Write(file, 0o644, data); err != nil {
		return fmt.Errorf("writing the locator record: %w", err)
	}
	return nil
}

// content is the same for entries that differ only in their uses.
func (e Entry) content() string {
	e.UsedBy = nil
	data, _ := json.Marshal(e) // An Entry holds nothing that JSON cannot.
	return string(data)
}

func (u Use) key() string { return u.Test + "\x00" + strconv.Itoa(u.After) }
