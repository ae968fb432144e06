package merge

import (
	"context"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
)

// Reunite finds the file that each lock was written for, and calls take with their indexes, the surest first. A file
// must hold most of the lock's scenarios, or some and the requirement's tag. It fails only when the context ends.
func Reunite(ctx context.Context, files []*featuretext.File, locks []*lockfile.Lock, take func(file, lock int)) error {
	contents, fileKeys := make([]fileContents, len(files)), make([][]string, len(files))
	for i, file := range files {
		contents[i] = fileContents{names: map[string]bool{}, prints: map[string]bool{}}
		for _, part := range file.Parts {
			switch part.Role {
			case featuretext.Header:
				contents[i].tags = part.Tags()
				fileKeys[i] = append(fileKeys[i], contents[i].tags...)
			case featuretext.Scenario:
				prints := part.Prints()
				contents[i].names[part.Name], contents[i].prints[prints], fileKeys[i] = true, prints != "", append(fileKeys[i], part.Name, prints)
			}
		}
	}
	lockKeys := make([][]string, len(locks))
	for i, lock := range locks {
		lockKeys[i] = []string{lock.Feature.Requirement}
		for _, c := range lock.Criteria {
			for _, entry := range c.Scenarios {
				lockKeys[i] = append(lockKeys[i], entry.Name, entry.Prints)
			}
		}
	}
	pairAlike(ctx, fileKeys, lockKeys, func(file, lock int) float64 { return contents[file].descent(locks[lock]) }, take)
	return ctx.Err()
}

// fileContents has a feature's tags, and the names and the prints of its scenarios.
type fileContents struct {
	tags          []string
	names, prints map[string]bool
}

// descent is above 0 where the file may be the lock's, and higher the surer that is.
func (f fileContents) descent(lock *lockfile.Lock) float64 {
	listed, found := 0, 0
	for _, c := range lock.Criteria {
		for _, entry := range c.Scenarios {
			if listed++; f.names[entry.Name] || f.prints[entry.Prints] {
				found++
			}
		}
	}
	if found == 0 {
		return 0
	}
	share := float64(found) / float64(listed)
	if slices.Contains(f.tags, lock.Feature.Requirement) {
		return 1 + share
	}
	return points(share > 0.5, share)
}
