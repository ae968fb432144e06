package coverage

import (
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// cueChecks brings about each thing of "the job runs on pushes and merges".
func (t *task) cueChecks(s *statement, part string, setup []parse.Step) []check {
	cue, found := sentence.ReadCue(part, theSystem)
	if !found || acts(setup) {
		return nil
	}
	var checks []check
	for _, thing := range cue.Things {
		if english.IsPlural(thing) {
			thing = english.Indefinite(thing)
		}
		event := "there is " + thing
		c := example(event, inOrder(setup, when(event), then(cue.Outcome)), s.Text).expecting(expectationOf([]string{part}))
		if len(cue.Things) > 1 {
			c.Technique = ByPartition
		}
		checks = append(checks, c)
	}
	return checks
}
