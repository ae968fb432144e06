package review_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/service/review"
	"github.com/qagen/qagen/internal/service/servicetest"
	"github.com/qagen/qagen/scenario"
)

// The criteria of [servicetest.Signup].
const (
	password = iota
	activation
	email
	vague
)

// desk is one review, as its owner sees it.
type desk struct {
	review.Result
	t       *testing.T
	ctx     context.Context
	service *service.Service
	reviews *review.Reviews
	id      string
}

func begin(t *testing.T, request service.Request) desk {
	t.Helper()
	d := desk{t: t, ctx: servicetest.As(t, "ana")}
	d.service = servicetest.New(t, service.Config{}, func(s *service.Service) { d.reviews = review.New(s) })
	if request.Text == "" {
		request.Text = servicetest.Signup
	}
	return d.await(d.reviews.Start(d.ctx, request, ""))
}

func (d desk) await(job jobs.Job, err error) desk {
	d.t.Helper()
	require.NoError(d.t, err)
	job, err = d.service.Wait(d.ctx, job.ID)
	require.NoError(d.t, err)
	require.Equal(d.t, jobs.Succeeded, job.State, job.Error)
	d.id, d.Result = job.ID, review.Result{}
	require.NoError(d.t, json.Unmarshal(job.Result, &d.Result))
	return d
}

func (d desk) revise(revision review.Revision) desk {
	d.t.Helper()
	return d.await(d.reviews.Revise(d.ctx, d.id, revision, ""))
}

func (d desk) criterion(n int) review.Criterion { return d.Requirements[0].Criteria[n] }

// edit replaces some text in a criterion's first scenario.
func (d desk) edit(criterion int, old, with string) review.Edit {
	d.t.Helper()
	s := d.criterion(criterion).Scenarios[0]
	require.Contains(d.t, s.Gherkin, old)
	return review.Edit{File: s.File, Line: s.Line, Gherkin: strings.Replace(s.Gherkin, old, with, 1)}
}

func (d desk) answer(wording string) desk {
	d.t.Helper()
	require.NotEmpty(d.t, d.criterion(vague).Questions)
	return d.revise(review.Revision{Answers: map[string]string{d.criterion(vague).Questions[0].ID: wording}})
}

// files joins those whose paths end alike.
func (d desk) files(suffix string) (all string) {
	d.t.Helper()
	files, err := d.service.Files(d.ctx, d.id)
	require.NoError(d.t, err)
	for _, file := range slices.DeleteFunc(files, func(f jobs.File) bool { return !strings.HasSuffix(f.Path, suffix) }) {
		file, err := d.service.File(d.ctx, d.id, file.Path)
		require.NoError(d.t, err)
		all += string(file.Content)
	}
	return all
}

func TestRevisionsAddUpInEveryFormat(t *testing.T) {
	t.Parallel()
	for format, suffix := range map[string]string{"gherkin": ".feature", "markdown": ".md", "json": "account.json", "qase": ".csv"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			first := begin(t, service.Request{Settings: service.Settings{Format: format}})
			assumed := slices.IndexFunc(first.criterion(activation).Obligations, func(o review.Obligation) bool { return o.Assumed })

			d := first.revise(review.Revision{
				Edits:     []review.Edit{first.edit(password, "  When", "  Given the form is open\n  When"), first.edit(activation, "  Then", "  And the visitor waits\n  Then")},
				Confirmed: []string{first.criterion(activation).Obligations[assumed].ID},
			}).answer("The form should feel snappy.").answer("The form responds within 2 seconds.")

			for _, text := range []string{"the form is open", "the visitor waits", "responds within 2 seconds"} {
				assert.Contains(t, d.files(suffix), text)
				assert.NotContains(t, first.files(suffix), text)
			}
			assert.False(t, d.criterion(activation).Obligations[assumed].Assumed)
			assert.Equal(t, "The form responds within 2 seconds.", d.criterion(vague).Answer)
			assert.Equal(t, suite.Changed, d.criterion(password).Scenarios[0].Author)
			assert.Equal(t, d.Summary.Obligations, d.Summary.MetObligations)
			assert.Equal(t, []any{first.id, 3}, []any{d.Origin, d.Revision})
			assert.Empty(t, d.Diagnostics)
			assert.Empty(t, d.files("request.json"), "the documents are in no download")
		})
	}
}

func TestTheVerifierSaysWhyAnEditFails(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{})
	for name, c := range map[string]struct {
		edit review.Edit
		want []scenario.FaultCode
	}{
		"an added step":       {d.edit(activation, "  Then", "  And the visitor waits\n  Then"), nil},
		"the opposite":        {d.edit(activation, "system activates", "system does not activate"), []scenario.FaultCode{scenario.Reversed}},
		"no condition":        {d.edit(activation, "Given the visitor accepts the terms", "Given it rains"), []scenario.FaultCode{scenario.MissingCondition}},
		"another test":        {review.Edit{File: d.edit(email, "", "").File, Line: d.edit(email, "", "").Line, Gherkin: "Scenario: Rain\n  Then the roof holds"}, []scenario.FaultCode{scenario.MissingOutcome}},
		"a row's outcome":     {d.edit(password, "| 7      | refused", "| 7      | accepted"), []scenario.FaultCode{scenario.Reversed}},
		"a row's value":       {d.edit(password, "| 64 ", "| 30 "), []scenario.FaultCode{scenario.MissingValue}},
		"a row that has gone": {d.edit(password, "\n    | 65     | refused  |", ""), []scenario.FaultCode{scenario.MissingValue}},
	} {
		verdict, err := d.reviews.Verify(d.ctx, d.id, c.edit)
		require.NoError(t, err, name)
		require.Len(t, verdict.Scenarios, 1, name)
		var got []scenario.FaultCode
		for _, f := range verdict.Scenarios[0].Faults {
			got = append(got, f.Code)
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestAnEditThatFailsIsAGapUntilItIsAccepted(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{})
	d = d.revise(review.Revision{Edits: []review.Edit{d.edit(activation, "the system activates the account", "the door opens")}})
	require.Equal(t, check.Partial, d.criterion(activation).Design)

	d = d.revise(review.Revision{Accepted: []string{d.criterion(activation).Scenarios[0].ID}})

	assert.Equal(t, check.Designed, d.criterion(activation).Design)
	assert.Empty(t, d.criterion(activation).Scenarios[0].Faults)
}

func TestAnEditOutlastsAnAnswerToItsOwnCriterionAndWaitsForADecision(t *testing.T) {
	t.Parallel()
	const rule = "WHEN the user saves a note THEN the system SHALL store the note AND the system SHALL %s."
	d := begin(t, service.Request{Input: service.Input{Text: "## N-1 Notes\n\n1. " + fmt.Sprintf(rule, "respond quickly")}})
	require.NotEmpty(t, d.criterion(0).Questions)
	d = d.revise(review.Revision{Edits: []review.Edit{d.edit(0, "  When", "  Given the editor is open\n  When")}})

	d = d.revise(review.Revision{Answers: map[string]string{d.criterion(0).Questions[0].ID: fmt.Sprintf(rule, "respond within 2 seconds")}})

	edited := d.criterion(0).Scenarios[0]
	assert.Contains(t, edited.Gherkin, "the editor is open")
	assert.NotEmpty(t, edited.Stale)
	assert.NotContains(t, fmt.Sprint(d.Diagnostics), "qagen-work-")
	assert.Empty(t, d.revise(review.Revision{Accepted: []string{edited.ID}}).criterion(0).Scenarios[0].Stale)
}

func TestAnAddedScenarioStaysBesideItsCriterion(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{})
	edit := d.edit(email, "", "")
	edit.Gherkin += "\n\nScenario: The mail has a logo\n  Then the mail shows the logo"

	d = d.revise(review.Revision{Edits: []review.Edit{edit}}).answer("The form responds within 2 seconds.")

	require.Len(t, d.criterion(email).Scenarios, 2)
	assert.Equal(t, suite.Own, d.criterion(email).Scenarios[1].Author)
}

func TestAnOperationIsItsOwnCriterion(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{Input: service.Input{Text: servicetest.NotesAPI}, Settings: service.Settings{Type: "integration", Lang: "python", Format: "csv"}})

	d = d.revise(review.Revision{Edits: []review.Edit{d.edit(0, "Scenario: ", "Scenario: Renamed ")}})

	assert.Equal(t, check.Designed, d.criterion(0).Design)
	assert.Contains(t, d.files(".csv"), "Renamed")
	assert.Contains(t, d.files(".py"), "def test_")
}

func TestBadRevisionsAreRefusedAtOnce(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{})
	good := d.edit(activation, "", "")
	text := func(gherkin string) review.Revision {
		return review.Revision{Edits: []review.Edit{{File: good.File, Line: good.Line, Gherkin: gherkin}}}
	}
	for want, revision := range map[string]review.Revision{
		"edits[0].gherkin: line 6":       text(good.Gherkin + "\nstray words"),
		"edits[0].gherkin: line 1: writ": text(""),
		"edits[0].gherkin: line 1: wri":  text("Rule: Another\n" + good.Gherkin),
		"edits[0].gherkin: line 1: wr":   text(good.Gherkin + "\n@for-the-next-one"),
		"edits[0].gherkin: it has more":  text(good.Gherkin + strings.Repeat("a", 256<<10)),
		"edits[0].line: no scenario":     {Edits: []review.Edit{{File: good.File, Line: 1}}},
		"edits[1].line: another edit":    {Edits: []review.Edit{good, good}},
		"edits[0].file: the review":      {Edits: []review.Edit{{File: "../other.feature"}}},
		"edits[0].file: the review has":  {Edits: []review.Edit{{File: service.RequestFile}}},
		"answers: the review has no":     {Answers: map[string]string{"Q-0": "Words."}},
		"answers: the answer for":        {Answers: map[string]string{d.criterion(vague).Questions[0].ID: " "}},
		"confirmed[0]: the review":       {Confirmed: []string{"O-0"}},
		"accepted[0]: the review":        {Accepted: []string{""}},
	} {
		_, err := d.reviews.Revise(d.ctx, d.id, revision, "")
		require.Error(t, err, want)
		assert.Contains(t, fault.Of(err).Field+": "+fault.Of(err).Message, want)
	}
}

func TestOnlyItsOwnerRevisesAReviewAndNeedsTheScope(t *testing.T) {
	t.Parallel()
	d := begin(t, service.Request{})
	for want, ctx := range map[fault.Code]context.Context{fault.NotFound: servicetest.As(t, "ben"), fault.Forbidden: servicetest.As(t, "ana", service.Read)} {
		_, err := d.reviews.Revise(ctx, d.id, review.Revision{}, "")
		assert.Equal(t, want, fault.Of(err).Code)
		_, err = d.reviews.Verify(ctx, d.id, d.edit(email, "", ""))
		assert.Equal(t, want, fault.Of(err).Code)
	}
}
