package releasetest_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var keep = flag.Bool("keep", false, "make the files of each format version that has none")

func TestKeptFilesAreMade(t *testing.T) {
	if !*keep {
		t.Skip("only with -keep")
	}
	stated := statedVersions(t)
	for name, places := range formats {
		var numbers []string
		for _, place := range places {
			numbers = append(numbers, strconv.Itoa(stated[place]))
		}
		folder := filepath.Join("testdata", "kept", name, "v"+strings.Join(numbers, "."))
		if _, err := os.Stat(folder); err == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			params := scriptParams(t, name, "make.txtar", func(string) error { return nil })
			params.Cmds["keep"] = func(ts *testscript.TestScript, _ bool, paths []string) { keepFiles(ts, folder, paths) }
			testscript.Run(t, params)
		})
	}
}

func TestKeptFilesOpenWhole(t *testing.T) {
	for name := range formats {
		for _, folder := range keptVersions(t, name) {
			t.Run(name+"/"+filepath.Base(folder), func(t *testing.T) {
				t.Parallel()
				testscript.Run(t, scriptParams(t, name, "open.txtar", func(work string) error { return unpack(folder, work, "\n") }))
			})
		}
	}
}

// keepFiles copies files and folders out of a script's own. It compresses databases.
func keepFiles(ts *testscript.TestScript, folder string, paths []string) {
	work, kept := os.DirFS(ts.Getenv("WORK")), map[string][]byte{}
	repository, err := filepath.Abs(checkout)
	ts.Check(err)
	for _, path := range paths {
		ts.Check(fs.WalkDir(work, path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || entry.Name() == ".gitignore" { // That would hide the files from our own repository.
				return err
			}
			content := []byte(ts.ReadFile(name))
			if bytes.Contains(content, []byte(ts.Getenv("WORK"))) || bytes.Contains(content, []byte(repository)) {
				ts.Fatalf("%s holds a path of this machine", name)
			}
			if isDatabase(name) {
				name, content = name+".gz", compress(content)
			}
			kept[name] = content
			return nil
		}))
	}
	for name, content := range kept {
		ts.Check(writeFile(filepath.Join(folder, name), content))
	}
}

func isDatabase(name string) bool {
	return filepath.Ext(name) == ".db" || filepath.Ext(name) == ".sql"
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(content) // A buffer takes everything.
	_ = writer.Close()
	return packed.Bytes()
}

func unpack(folder, work, lineEnd string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		plain, packed := strings.CutSuffix(name, ".gz")
		if !packed {
			content = bytes.ReplaceAll(content, []byte("\n"), []byte(lineEnd))
		}
		if !isDatabase(plain) {
			return writeFile(filepath.Join(work, name), content)
		}
		reader, err := gzip.NewReader(bytes.NewReader(content))
		if err != nil {
			return err
		}
		if content, err = io.ReadAll(reader); err != nil {
			return err
		}
		return writeFile(filepath.Join(work, plain), content)
	})
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}

// Git for Windows checks text files out with CRLF unless it is told otherwise.
func TestKeptFilesOpenWholeAfterACheckoutWithCRLF(t *testing.T) {
	for _, name := range []string{"answers", "api", "case-ids", "domain", "gaps", "lock", "pages", "policy", "service", "settings"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folders := keptVersions(t, name)
			require.NotEmpty(t, folders)
			withCRLF := func(work string) error { return unpack(folders[len(folders)-1], work, "\r\n") }
			testscript.Run(t, scriptParams(t, name, "open.txtar", withCRLF))
		})
	}
}
