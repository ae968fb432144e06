package coder

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/internal/textenc"
)

const largestFile = 256 << 10

// application is the code that the user named for the model.
type application struct {
	files []shownFile
	// withheld are the files that may hold secrets, are too large or are no text.
	withheld []string
}

// shownFile is a file in a prompt.
type shownFile struct {
	Path, Text string
	// ImportPath is set for Go within a module.
	ImportPath string
}

var (
	// sourceExtensions are those that a folder gives. Settings, where secrets live, are not among them.
	sourceExtensions = strings.Fields(".go .py .ts .tsx .js .jsx .mjs .vue .svelte .html .gohtml .tmpl .jinja .java .kt .cs .rb .php .rs .proto .graphql")
	foreignFolders   = strings.Fields("node_modules vendor site-packages venv testdata dist __pycache__")
	secretName       = lazy.Regexp(`(?i)^\.|secret|credential|^id_(rsa|dsa|ecdsa|ed25519)|\.(env|pem|key|p12|pfx|jks|keystore|tfvars|tfstate|kdbx)$`)
)

func readApplication(paths []string) (application, error) {
	var a application
	for _, root := range paths {
		info, err := os.Stat(root)
		switch {
		case err != nil:
		case !info.IsDir():
			err = a.add(root, info)
		default:
			err = a.addFolder(root)
		}
		if err != nil {
			return a, fmt.Errorf("read the application's code: %w", err)
		}
	}
	return a, nil
}

// addFolder follows no link, which could lead to what the user did not name.
func (a *application) addFolder(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (secretName.MatchString(entry.Name()) || slices.Contains(foreignFolders, entry.Name())):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !slices.Contains(sourceExtensions, path.Ext(name)) || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return a.add(filepath.Join(root, name), info)
	})
}

func (a *application) add(name string, info fs.FileInfo) error {
	file := shownFile{Path: shownPath(name)}
	target, err := filepath.EvalSymlinks(name)
	if err != nil || slices.ContainsFunc(a.files, func(f shownFile) bool { return f.Path == file.Path }) {
		return err
	}
	if secretName.MatchString(filepath.Base(name)) || secretName.MatchString(filepath.Base(target)) || info.Size() > largestFile || !info.Mode().IsRegular() {
		a.withheld = append(a.withheld, file.Path)
		return nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	decoded, isText := textenc.Decode(content)
	if !isText || prompts.HasPrivateKey(decoded.Text) {
		a.withheld = append(a.withheld, file.Path)
		return nil
	}
	if file.Text = prompts.Masked(decoded.Text); path.Ext(name) == ".go" {
		file.ImportPath = importPathOf(filepath.Dir(name))
	}
	a.files = append(a.files, file)
	return nil
}

// absolute gives a slash-separated path.
func absolute(name string) string {
	if whole, err := filepath.Abs(name); err == nil {
		name = whole
	}
	return filepath.ToSlash(name)
}

// shownPath is relative to the working folder, so that a prompt does not depend on where that is.
func shownPath(name string) string {
	if relative, err := filepath.Rel(absolute("."), absolute(name)); err == nil {
		name = relative
	}
	return filepath.ToSlash(name)
}

// importPathOf gives "" for a folder outside any Go module.
func importPathOf(dir string) string {
	dir = absolute(dir)
	for root := dir; ; root = path.Dir(root) {
		if content, err := os.ReadFile(path.Join(root, "go.mod")); err == nil {
			return path.Join(modfile.ModulePath(content), strings.TrimPrefix(dir, root))
		}
		if path.Dir(root) == root {
			return ""
		}
	}
}
