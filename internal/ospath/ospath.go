// Package ospath answers questions about paths on this machine.
package ospath

import (
	"os"
	"path/filepath"
)

// Holds tells whether a path is the folder or lies below it. It follows no links.
func Holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// UpFrom gives a path and the folders above it, the nearest first.
func UpFrom(path string) []string {
	paths := []string{path}
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		paths = append(paths, filepath.Dir(path))
	}
	return paths
}

// Exists is false for a link that leads nowhere.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Real gives the absolute path with its links resolved, as test runners report it.
func Real(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
