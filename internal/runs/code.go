package runs

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/qagen/qagen/internal/testfiles"
)

// codeState holds the digests of a folder's source, from before a run.
type codeState struct {
	tests map[string]string
	// shared covers the rest, such as page objects and settings, which any test may use.
	shared string
}

func readCode(dir string) codeState {
	state := codeState{tests: map[string]string{}}
	shared := sha256.New()
	// What cannot be read cannot have been run.
	_ = testfiles.Walk(dir, func(name string) {
		isFeature := filepath.Ext(name) == ".feature"
		if !isFeature && !testfiles.IsSource(name) && filepath.Base(name) != "fixtures.yaml" {
			return
		}
		_, digest, _ := measure(filepath.Join(dir, name))
		if isFeature || testfiles.IsSpec(name) || testfiles.IsPytest(name) {
			state.tests[name] = digest
		} else {
			fmt.Fprintln(shared, name, digest)
		}
	})
	state.shared = string(shared.Sum(nil))
	return state
}

// of gives a short digest of all the code that a file's tests may depend on.
func (c codeState) of(file string) string {
	digest := sha256.Sum256([]byte(c.shared + c.tests[file]))
	return fmt.Sprintf("%x", digest[:6])
}
