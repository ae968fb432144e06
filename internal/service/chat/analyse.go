package chat

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

const forAnalysis = "the requirements, a story with its criteria or an API description"

func (t *turn) analyse(ctx context.Context) error {
	wishes, _ := t.said.wishes()
	settings := service.Settings{Level: wishes.Level, Paths: wishes.Paths}
	writes, more := writingPattern.MatchString(t.said.asked), ""
	if writes {
		more = "; then write features"
	}
	t.plan("list the obligations at the %s level, the questions and the gaps%s", t.levelOf(settings), more)
	input, features, found := t.input(forAnalysis)
	if !found {
		t.say("There is nothing to analyse. qagen writes API and browser tests, explains failed ones, and finds what requirements oblige to be tested.")
		return nil
	}
	request := service.CoverageRequest{Input: input, Settings: settings, Features: features}
	if t.job.State == jobs.Succeeded && !t.said.aboutRun {
		request.Job = t.job.ID
	} else if t.job.ID != "" {
		t.say("The job %s was left out, since it has no features.", t.job.ID)
	}
	var err error
	if t.result.Analysis, err = t.service.Analyze(ctx, request); t.isNeed(err, forAnalysis) {
		return nil
	} else if err != nil {
		return err
	}
	hasTests := len(features) > 0 || request.Job != ""
	t.sumUp(hasTests)
	switch {
	case writes:
		if err = t.generate(ctx, service.Request{Input: input, Settings: settings}, nil); err == nil {
			t.need("For runnable tests too, ask for API, unit or browser tests.")
		}
	case !hasTests:
		t.need("To learn which of these your tests miss, also attach their .feature files, or name the job that wrote them by its ID.")
	}
	return err
}

func (t *turn) sumUp(hasTests bool) {
	analysis := t.result.Analysis
	var open, remarks []string
	total := 0
	for _, criterion := range analysis.Criteria {
		for _, obligation := range criterion.Obligations {
			if total++; len(obligation.Scenarios) == 0 && obligation.Waived == "" {
				open = append(open, criterion.ID+": "+obligation.Summary)
			}
		}
	}
	summary := fmt.Sprintf("%s, %s, %s", words.Count(len(analysis.Criteria), "criterion"), words.Count(total, "obligation"), words.Count(len(analysis.Questions), "question"))
	if hasTests {
		summary += ", " + words.Count(len(open), "gap")
	}
	t.log("%s", summary)
	t.say("Found %s.", summary)
	if len(open) > 0 {
		t.say("%s", map[bool]string{true: "No scenario checks these:", false: "A suite must check these:"}[hasTests])
		t.list(open)
	}
	t.listQuestions(analysis.Questions)
	for _, finding := range analysis.Findings {
		if len(finding.Gaps) == 0 && finding.Severity == parse.SeverityError {
			remarks = append(remarks, finding.String())
		}
	}
	if len(remarks) > 0 {
		t.say("Also:")
		t.list(remarks)
	}
}
