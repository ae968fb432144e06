package lockfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/parse"
)

// KeyedIDs lists the IDs of a requirement that start with its document's key,
// without those that follow from the requirement's own.
func KeyedIDs(key string, requirement parse.Requirement) []string {
	ids := []string{requirement.ID}
	for _, criterion := range requirement.Criteria {
		if !strings.HasPrefix(requirement.ID, key+"-") || !strings.HasPrefix(criterion.ID, requirement.ID+".") {
			ids = append(ids, criterion.ID)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, key+"-") })
}

// Namings tells what earlier runs called the documents that have files in an
// output folder and still exist. Those among paths are spelled as there, and the
// others have no Path.
//
// It passes over whatever it cannot read: writing to the folder reports that.
func Namings(dir string, paths []string) []parse.Naming {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil
	}
	defer root.Close() //nolint:errcheck // A folder handle has nothing to flush.
	absoluteDir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	inRun := map[string]string{}
	for _, path := range paths {
		if resolved, err := ospath.Real(filepath.FromSlash(path)); err == nil {
			inRun[resolved] = path
		}
	}
	var namings []parse.Naming
	places := map[string]int{}
	files, _ := Files(root.FS())
	for _, file := range files {
		content, _ := bounded.Records.ReadIn(root, Path(file))
		lock := ParseHeader(content) // The header of a damaged lock still names its document.
		if lock.Document == "" || lock.Key == "" {
			continue
		}
		place, seen := places[lock.Document]
		if !seen {
			resolved, err := ospath.Real(filepath.Join(absoluteDir, filepath.FromSlash(lock.Document)))
			if err != nil {
				continue
			}
			place, places[lock.Document] = len(namings), len(namings)
			namings = append(namings, parse.Naming{Path: inRun[resolved], Key: lock.Key})
		}
		namings[place].KeyedIDs = append(namings[place].KeyedIDs, lock.KeyedIDs...)
	}
	return namings
}
