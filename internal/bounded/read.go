// Package bounded holds the limits that all of qagen's own files share: settings, answers,
// baselines, reports and the like. Requirements have their limits in their parsers.
package bounded

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Size is the most bytes that a file may have. As an error, it says that a file has more.
type Size int64

const (
	// Settings is for what people write, and for all that is YAML.
	Settings Size = 16 << 20
	// Records is for what programs write: reports, exports and lock files.
	Records Size = 256 << 20
)

func (s Size) Error() string { return fmt.Sprintf("it is larger than %d MiB", s>>20) }

// Read is [io.ReadAll] for a reader that may never end.
func (s Size) Read(reader io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(reader, int64(s)+1))
	if Size(len(content)) > s {
		return nil, s
	}
	return content, err
}

// ReadFile is [os.ReadFile] for a file that may be huge, or a pipe.
func (s Size) ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return s.readOpen(file, name)
}

// ReadFS is [fs.ReadFile] for a file that may be huge.
func (s Size) ReadFS(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	return s.readOpen(file, name)
}

// ReadIn is [os.Root.ReadFile] for a file that may be huge.
func (s Size) ReadIn(root *os.Root, name string) ([]byte, error) {
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	return s.readOpen(file, name)
}

func (s Size) readOpen(file fs.File, name string) ([]byte, error) {
	defer file.Close() //nolint:errcheck // Nothing was written.
	tooLarge := &fs.PathError{Op: "read", Path: name, Err: s}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if Size(info.Size()) > s {
		return nil, tooLarge
	}
	var content []byte
	if info.Mode().IsRegular() && info.Size() > 0 {
		sized := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
		_, err = sized.ReadFrom(io.LimitReader(file, int64(s)+1)) // The file may grow meanwhile.
		content = sized.Bytes()
	} else {
		content, err = io.ReadAll(io.LimitReader(file, int64(s)+1)) // This needs less room for an unknown size.
	}
	if Size(len(content)) > s {
		return nil, tooLarge
	}
	return content, err
}
