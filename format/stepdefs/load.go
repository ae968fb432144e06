package stepdefs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/parse"
)

// The codes of the diagnostics, which are all warnings.
const (
	// CodeUnreadablePattern is a definition whose pattern is built at run time, or is not valid here.
	CodeUnreadablePattern = "unreadable-step-pattern"
	// CodeUnreadableFile is a feature or a source file that was skipped.
	CodeUnreadableFile = "unreadable-step-file"
	// CodeNoSteps is a path with no definition and no feature.
	CodeNoSteps = "no-steps"
)

// maxFileSize keeps out bundles and generated tables.
const maxFileSize = 4 << 20

var foreignFolders = []string{"vendor", "node_modules", "site-packages"}

// Load reads files and folders of fsys, or all of it where no path is given. Below
// a folder it skips hidden folders and those of dependencies. A path that cannot be
// opened is an error; whatever else it cannot read is named in a diagnostic.
func Load(ctx context.Context, fsys fs.FS, paths ...string) (*Library, []parse.Diagnostic, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var roots []root
	for _, name := range paths {
		roots = append(roots, root{fsys: fsys, name: path.Clean(name), shown: path.Clean(name)})
	}
	return load(ctx, roots)
}

// LoadPaths is [Load] for paths on disk, absolute or relative. With none, the
// library is empty.
func LoadPaths(ctx context.Context, paths ...string) (*Library, []parse.Diagnostic, error) {
	var roots []root
	for _, given := range paths {
		absolute, err := filepath.Abs(given)
		if err != nil {
			return nil, nil, fmt.Errorf("read the steps in %s: %w", given, err)
		}
		// The whole volume is in view, since a feature's lock may lie above the path.
		volume := filepath.VolumeName(absolute) + string(filepath.Separator)
		name := path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, volume)))
		roots = append(roots, root{fsys: os.DirFS(volume), name: name, shown: filepath.ToSlash(given)})
	}
	return load(ctx, roots)
}

// root is a path to read, with the caller's spelling of it.
type root struct {
	fsys        fs.FS
	name, shown string
}

func (r root) show(name string) string {
	if r.name != "." {
		name = strings.TrimPrefix(name, r.name)
	}
	return path.Join(r.shown, name)
}

type loader struct {
	definitions []definition
	steps       []writtenStep
	diagnostics []parse.Diagnostic
	seen        map[string]bool
	// goFolders wait for the end, since a constant may be in another file.
	goFolders map[string][]sourceFile
}

type sourceFile struct{ name, text string }

func load(ctx context.Context, roots []root) (*Library, []parse.Diagnostic, error) {
	l := loader{seen: map[string]bool{}}
	for _, r := range roots {
		if err := l.readRoot(ctx, r); err != nil {
			var pathError *fs.PathError
			if errors.As(err, &pathError) {
				err = pathError.Err
			}
			return nil, nil, fmt.Errorf("read the steps in %s: %w", r.shown, err)
		}
	}
	slices.SortStableFunc(l.diagnostics, func(a, b parse.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Position.File, b.Position.File), a.Position.Line-b.Position.Line)
	})
	return newLibrary(l.definitions, l.steps), l.diagnostics, nil
}

func (l *loader) findings() int { return len(l.definitions) + len(l.steps) + len(l.diagnostics) }

func (l *loader) readRoot(ctx context.Context, r root) error {
	before, overlaps := l.findings(), false
	l.goFolders = map[string][]sourceFile{}
	var folders []string
	err := fs.WalkDir(r.fsys, r.name, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil && name == r.name:
			return err
		case err != nil:
			l.skipFile(parse.Position{File: r.show(name)}, "it cannot be opened")
		case entry.IsDir() && name != r.name && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(foreignFolders, entry.Name())):
			return fs.SkipDir
		case entry.IsDir():
		case l.seen[name]:
			overlaps = true
		default:
			l.seen[name] = true
			l.readFile(r, name)
			folders = append(folders, path.Dir(name))
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.readGo(l.goFolders[folder])
		delete(l.goFolders, folder)
	}
	if l.findings() == before && !overlaps {
		l.warn(parse.Position{File: r.shown}, CodeNoSteps, "no step definition and no feature was found here", "name the folder that holds the project's step definitions or its .feature files")
	}
	return nil
}

func (l *loader) readFile(r root, name string) {
	extension := strings.ToLower(path.Ext(name))
	script, isScript := languages[extension]
	if !isScript && extension != ".go" && extension != ".feature" || strings.HasSuffix(name, ".d.ts") || strings.HasSuffix(name, ".min.js") {
		return
	}
	file := parse.Position{File: r.show(name)}
	if info, err := fs.Stat(r.fsys, name); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		l.skipFile(file, fmt.Sprintf("it is no plain file of up to %d MB", maxFileSize>>20))
		return
	}
	content, err := fs.ReadFile(r.fsys, name)
	if err != nil {
		l.skipFile(file, "it cannot be opened")
		return
	}
	if extension == ".feature" {
		l.readFeature(file.File, content, isGenerated(r.fsys, name))
		return
	}
	switch decoded, isText := textenc.Decode(content); {
	case !isText:
		l.skipFile(file, "it is not text")
	case isScript:
		l.define(script.declarations(sourceFile{file.File, decoded.Text}))
	default:
		l.goFolders[path.Dir(name)] = append(l.goFolders[path.Dir(name)], sourceFile{file.File, decoded.Text})
	}
}

func (l *loader) readFeature(name string, content []byte, generated bool) {
	feature, err := format.ReadGherkin(name, content)
	if syntax, broken := errors.AsType[*format.SyntaxError](err); broken {
		l.skipFile(syntax.Position, syntax.Message)
		return
	}
	l.steps = append(l.steps, stepsOf(feature, generated)...)
}

// isGenerated tells whether a folder above a file holds a lock for it.
func isGenerated(fsys fs.FS, name string) bool {
	for folder := path.Dir(name); ; folder = path.Dir(folder) {
		if _, err := fs.Stat(fsys, path.Join(folder, lockfile.Path(strings.TrimPrefix(name, folder+"/")))); err == nil {
			return true
		}
		if folder == "." {
			return false
		}
	}
}

func (l *loader) define(declarations []declaration) {
	for _, declared := range declarations {
		if d, err := declared.compile(); err != nil {
			l.warn(declared.position, CodeUnreadablePattern, "this step definition is left out: "+err.Error(), "the steps that only it matches count as undefined")
		} else {
			l.definitions = append(l.definitions, d)
		}
	}
}

func (l *loader) skipFile(at parse.Position, reason string) {
	l.warn(at, CodeUnreadableFile, "the steps of this file are left out: "+reason, "")
}

func (l *loader) warn(at parse.Position, code, message, hint string) {
	l.diagnostics = append(l.diagnostics, parse.Diagnostic{Position: at, Severity: parse.SeverityWarning, Code: code, Message: message, Hint: hint})
}
