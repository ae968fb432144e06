package inputs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/qagen/qagen/parse"
)

// Whole is a folder that one parser reads as one document.
type Whole struct {
	// Origin is a [Disk] or a [Tree].
	Origin Origin
	Parser parse.Parser
}

func (w Whole) addTo(_ context.Context, search *Search) error {
	if w.Parser == nil {
		return errors.New("the parser of a folder is nil")
	}
	file := File{Parser: w.Parser}
	switch origin := w.Origin.(type) {
	case Disk:
		if origin == "" {
			return errors.New("a path is empty; name a folder")
		}
		file.Name, file.OnDisk, file.beside = filepath.ToSlash(filepath.Clean(string(origin))), true, os.DirFS(string(origin))
	case Tree:
		if origin.FS == nil {
			return fmt.Errorf("the file system of %q is nil", origin.Name)
		}
		sub, err := fs.Sub(origin.FS, path.Clean(origin.Name))
		if err != nil {
			return fmt.Errorf("open %s: %w", origin.Name, err)
		}
		file.Name, file.beside = path.Clean(origin.Name), sub
	default:
		return errors.New("a folder must come from Path or FS")
	}
	search.add(file)
	return nil
}
