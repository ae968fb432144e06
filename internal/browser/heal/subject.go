package heal

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/scenario/results"
)

// standing says what healing wants of a test.
type standing int

const (
	// watched did not fail, and no patch may make it.
	watched standing = iota
	// mending failed, and may yet be healed.
	mending
	// givenUp still fails, and no patch may make it pass.
	givenUp
	// setAside fails in a way that a rerun tells nothing of.
	setAside
)

// subject is one test, followed through the reruns.
type subject struct {
	// test is as the analysed run has it.
	test     results.Scenario
	standing standing
	// uses are the test's file and those that it loads.
	uses []string
	// attempts has its latest result for each state of those files.
	attempts map[string]*attempt
	// diagnosis is that of its latest failure, and nil for a test that has had none.
	diagnosis *diagnosis
	// steps are the patches that it needed, in order.
	steps []step
	// passing is true from a pass until the test needs another patch.
	passing bool
	// rejected is the last patch for it that broke a rule.
	rejected *Patch
	// asked counts the questions to a model, and refusals say why its replies were not kept.
	asked    int
	refusals []string
}

// attempt is one result of a test.
type attempt struct {
	results.Scenario
	run *suiterun.Result
	// patches were in the files.
	patches []*patch
	// verified is true once a pass has been held against the record.
	verified bool
	scene    *scene
}

func (a *attempt) passed() bool { return a.Status == results.Passed }
func (a *attempt) failed() bool { return a.Status == results.Failed || a.Status == results.Blocked }

// step is a patch, with the failure that called for it.
type step struct {
	patch     *patch
	diagnosis *diagnosis
	// shared is true where the patch is another test's, and not the one that the diagnosis asks for.
	shared bool
	// otherwise is set for a wait that is only a try. It holds, with the refusal of any other patch, if that fails.
	otherwise *diagnosis
	refusal   error
}

func (s *subject) patches() []*patch {
	var patches []*patch
	for _, step := range s.steps {
		patches = appendNew(patches, step.patch)
	}
	return patches
}

func (s *subject) label() string { return fmt.Sprintf("%q in %s", s.test.Name, s.test.File) }

func (s *subject) is(test results.Scenario) bool {
	return s.test.File == test.File && s.test.Name == test.Name
}

// giveUp ends the mending, and says why where the diagnosis does not.
func (s *subject) giveUp(advice string) {
	s.standing = givenUp
	if advice != "" {
		ended := *s.diagnosis
		ended.advice, s.diagnosis = advice, &ended
	}
}

// unpatched is the state of a test whose files are as they were.
const unpatched = ""

// state names the content of a test's files, given all files that differ from the original.
func (s *subject) state(changed testcode.Files) string {
	state := unpatched
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		if slices.Contains(s.uses, file) {
			state += fmt.Sprintf("%s %x\n", file, sha256.Sum256(changed[file]))
		}
	}
	return state
}

// current gives a test's result with the active patches, or nil if it has not run with them.
func (h *healer) current(s *subject) *attempt { return s.attempts[s.state(h.draft.changed(h.active))] }

// admit makes a subject of each test, and diagnoses those that failed.
func (h *healer) admit() {
	suite, imports := testcode.Parse(h.draft.original), map[string][]string{}
	for _, test := range h.analysed.Run.Scenarios {
		if imports[test.File] == nil {
			imports[test.File] = append([]string{test.File}, suite.Imports(test.File)...)
		}
		first := &attempt{Scenario: test, run: &h.analysed}
		s := &subject{test: test, uses: slices.Clone(imports[test.File]), attempts: map[string]*attempt{unpatched: first}}
		h.subjects = append(h.subjects, s)
		switch {
		case first.failed():
			s.standing, s.diagnosis = mending, h.diagnose(first)
			if s.diagnosis.class == Environment || suiterun.IsSuiteFailure(test) {
				s.standing = setAside
			}
		case test.Status != results.Passed && !suiterun.DidNotRun(test):
			s.standing = setAside
		case test.Flaky:
			h.note("%s is flaky: it passed only on a retry", s.label())
		}
	}
}

// spread marks the tests that may load a file which a patch for one test changes. Imports can go
// through aliases that only the runner resolves, so a mention of the file's name is enough, and
// where not even that links the one test to the file, any test may load it.
func (h *healer) spread(p *patch, needy *subject) {
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		isTest := slices.ContainsFunc(h.subjects, func(s *subject) bool { return s.test.File == file })
		name := []byte(strings.TrimSuffix(path.Base(file), path.Ext(file)))
		mayLoad := func(s *subject) bool {
			return slices.Contains(s.uses, file) ||
				!isTest && slices.ContainsFunc(s.uses, func(used string) bool { return bytes.Contains(h.draft.original[used], name) })
		}
		hidden := needy != nil && !mayLoad(needy)
		for _, s := range h.subjects {
			if hidden || mayLoad(s) || suiterun.DidNotRun(s.test) {
				s.uses = appendNew(s.uses, file)
			}
		}
	}
}
