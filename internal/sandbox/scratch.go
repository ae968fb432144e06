package sandbox

import (
	"errors"
	"os"
	"path/filepath"
)

// scratch is the folder on the host that holds a command's home and temporary files.
type scratch string

func newScratch() (scratch, error) {
	// The names are short because Chromium puts a socket below them, whose path may have 104 bytes.
	folder, err := os.MkdirTemp("", "qagen")
	if err != nil {
		return "", err
	}
	s := scratch(folder)
	return s, errors.Join(os.Mkdir(s.home(), 0o700), os.Mkdir(s.temp(), 0o700))
}

func (s scratch) home() string { return filepath.Join(string(s), "h") }
func (s scratch) temp() string { return filepath.Join(string(s), "t") }
