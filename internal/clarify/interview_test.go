package clarify_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/clarify"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/workflow"
)

const (
	fast  = "The form should feel fast."
	terms = "If the visitor accepts the terms and confirms the email, the system activates the account."
)

func (p project) refuses(session *workflow.Session, answer, reason string) {
	p.Helper()
	before := session.State()
	var refusal *workflow.Refusal
	require.ErrorAs(p, session.Answer(p.Context(), "", answer), &refusal, answer)
	assert.Contains(p, refusal.Reason, reason)
	assert.Equal(p, before, session.State())
}

func TestAnAnswerThatIsStillUntestableIsRefused(t *testing.T) {
	p := newProject(t, story(fast))
	session := p.start()
	p.refuses(session, "tiem", "one of time, replace, words, skip, finish")
	p.refuses(session, "The form must be fast.", `"fast" has no measure`)
	p.refuses(session, "The form must be intuitive.", `"intuitive" is a matter of opinion`)
	p.answer(session, "words")
	p.refuses(session, "", "the same as before")
	p.refuses(session, "ok", "too short")
	p.answer(session, workflow.None, "time")
	p.refuses(session, "two", "in digits")
	p.refuses(session, "1,5", "in digits")
	p.answer(session, "2", "seconds", "no")
	assert.Contains(t, session.State().Question.Prompt, "How soon must the form respond?")
}

func TestAQuestionThatAnAnswerRaisesIsFollowedUp(t *testing.T) {
	p := newProject(t, story(fast))
	session := p.start("The form shows the name, the date, etc.")
	assert.Contains(t, session.State().Question.Help, "Next: ")
	p.answer(session, "yes")
	assert.Contains(t, session.State().Question.Prompt, "What is the complete list?")

	p.clarify("The form shows the name, the date, etc.", "yes", "skip")
	assert.Len(t, p.generate().Plan.Questions, 1, "a partial answer is kept, and the rest is asked next time")
	p.clarify("complete", "yes")
	assert.Equal(t, 1, strings.Count(p.read(answersfile.Name), "Q-"))
	assert.Contains(t, p.gherkin(), "the form shows the name and the date")
	assert.Empty(t, p.generate().Diagnostics)
}

func TestAContradictionThatAnAnswerRaisesIsFollowedUp(t *testing.T) {
	p := newProject(t, story("The title must be short.", "The title must be at most 40 characters."))
	p.clarify("limit", "at most", "80 characters", "yes", "other", "yes")
	result := p.generate()
	assert.Empty(t, result.Plan.Questions)
	assert.Contains(t, p.gherkin(), "| 81 ")
	assert.NotContains(t, p.gherkin(), "40")
}

func TestOfTwoLimitsOneIsWithdrawn(t *testing.T) {
	for way, kept := range map[string]string{"this": "20", "other": "64"} {
		p := newProject(t, story("The password must be at most 64 characters.", "The password must be at most 20 characters."))
		state := p.clarify(way, "yes")
		assert.Contains(t, state.Summary, "1 criterion withdrawn; 0 questions")
		result := p.generate()
		require.Len(t, result.Diagnostics, 1)
		assert.Equal(t, "withdrawn", result.Diagnostics[0].Code)
		require.Len(t, result.Plan.Readings, 1)
		assert.Contains(t, result.Plan.Readings[0].Text, kept)
		assert.Nil(t, p.start().State().Question)
	}
}

func TestAStoryGetsItsFirstCriterion(t *testing.T) {
	const source = "## US-1 Search\nAs a reader, I want to search so that I find posts.\n\n## US-2 Print\n- The page shows a print button.\n"
	p := newProject(t, source)
	p.clarify("outcome", "the reader searches for a title", "the post is listed", "yes")
	assert.Empty(t, p.rewrite())
	assert.Equal(t, strings.Replace(source, "posts.\n", "posts.\n\nAcceptance criteria:\n- When the reader searches for a title, the post is listed.\n", 1), p.read(p.document))
}

func TestTheAuthorsStepsKeepTheirShape(t *testing.T) {
	p := newProject(t, "## R-1 Pay\n\nScenario: Pay\n  Given a cart\n  And a card\n  When I pay\n  Then the page responds quickly\n  And the cart is empty\n")
	p.clarify("2 seconds", "yes")
	assert.Contains(t, p.gherkin(), "Given a cart\n    And a card\n    When I pay\n    Then the page responds within 2 seconds\n    And the cart is empty\n")
}

func TestACorrectionChangesTheScenario(t *testing.T) {
	p := newProject(t, story(terms, "A preview is at most 150 px wide."))
	session := p.start("correct", "1")
	p.refuses(session, "the system does not activate the account", "the assumed outcome")
	p.refuses(session, "the page responds gracefully", "cannot be tested")

	state := p.clarify("correct", "1", "Then the page shows a reminder.", "correct", "2", "", "confirm")
	assert.Contains(t, state.Summary, "1 outcome confirmed, 2 outcomes corrected; 0 questions and 0 assumed")
	gherkin := p.gherkin()
	assert.NotContains(t, gherkin, "@assumed")
	assert.NotContains(t, gherkin, "refused")
	assert.Contains(t, gherkin, "Given the visitor does not accept the terms\n      When the visitor confirms the email\n      Then the page shows a reminder\n")
	for _, o := range p.generate().Plan.Obligations {
		if o.Probe != nil && *o.Probe == 151 {
			assert.Equal(t, coverage.Success, o.Expect)
			assert.Empty(t, o.Rows, "a unit test's table would keep the old result")
		}
	}
}

func TestAssumptionsComeInPages(t *testing.T) {
	var criteria []string
	for _, thing := range []string{"door", "gate", "window", "hatch", "lid", "valve"} {
		criteria = append(criteria, "If the "+thing+" is closed and the alarm is armed, the system locks the "+thing+".")
	}
	p := newProject(t, story(criteria...))
	assert.Contains(t, p.clarify("some", "1,3", "skip", "confirm").Summary, "6 outcomes confirmed; 0 questions and 6 assumed outcomes left")
	assert.Equal(t, 6, strings.Count(p.gherkin(), "@assumed"))
}

func TestRestoringAndChangingAnEarlierAnswer(t *testing.T) {
	p := newProject(t, story(fast, terms))
	saved := p.start("time", "2", "seconds", "yes").Progress()
	w, err := clarify.Open(t.Context(), p.config())
	require.NoError(t, err)
	session, err := workflow.Restore(t.Context(), w, saved, workflow.Options{})
	require.NoError(t, err)
	require.NoError(t, session.Answer(t.Context(), session.State().History[1].Question, "3"))
	p.answer(session, "confirm")
	require.NoError(t, session.Complete(t.Context()))
	assert.Contains(t, p.gherkin(), "within 3 seconds")
}

func TestOfTwoReadingsWithTheSameWordsThePlannersIsShown(t *testing.T) {
	p := newProject(t, story(fast))
	p.write(answersfile.Name, "version: 1\nreadings:\n  The form should feel fast: {as: The form should feel slow.}\n"+
		"  the form should feel fast: {as: The page should load quickly.}\n")
	for range 20 {
		question := p.start().State().Question
		require.Contains(t, question.Prompt, "quickly")
		require.Contains(t, question.Help, "The page should load quickly.")
	}
}

func TestTheAnswersFileKeepsWhatPeopleWrote(t *testing.T) {
	for name, file := range map[string]string{
		"block": "# Ours\nversion: 1\n\nanswers:\n    # Agreed in May\n    Q-1: >\n      Long\n      words. \n\nreadings:\n  R-9: {as: Kept as it is.} # why\nconfirmed:\n- O-1 # checked\n# The end\n",
		"flow":  "version: 1 # Ours\nanswers: {Q-1: Long words.} # Agreed in May\nconfirmed: [\n  O-1, # checked\n]\noutcomes:\nreadings: {R-9: {as: Kept as it is.}}\n",
		"whole": "# Ours\n{version: 1, answers: {Q-1: Long words.}, confirmed: [O-1], readings: {R-9: {as: Kept as it is.}}} # checked\n",
		"crlf":  "\ufeff---\r\nversion: 1\r\nanswers:\r\n  Q-1: Long words. # Ours\r\nconfirmed: [O-1]\r\nreadings:\r\n  R-9:\r\n    as: Kept as it is.\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			const wording = `The form shows "a: b # c" and {x} for 1 second.`
			p := newProject(t, story(fast, terms))
			p.write(answersfile.Name, file)
			p.clarify(wording, "yes", "confirm")
			written := p.read(answersfile.Name)
			answers, err := coverage.ReadAnswers([]byte(written))
			require.NoError(t, err)
			assert.Len(t, answers.Answers, 2)
			assert.Len(t, answers.Confirmed, 3)
			assert.Equal(t, "Kept as it is.", answers.Readings["R-9"].As)
			assert.Contains(t, p.gherkin(), `"a: b # c"`)
			assert.Contains(t, written, "# > shop, R-1.1: "+fast)
			for line := range strings.Lines(file) {
				if _, comment, found := strings.Cut(line, "#"); found {
					assert.Contains(t, written, "#"+comment)
				}
				if name == "block" {
					assert.Contains(t, written, line)
				}
			}
			assert.Equal(t, name == "crlf", strings.Count(written, "\r\n") == strings.Count(written, "\n"))
		})
	}
}

func TestNothingIsWrittenWithoutAnAnswer(t *testing.T) {
	p := newProject(t, story(fast, terms))
	assert.Equal(t, "nothing answered; 1 question and 2 assumed outcomes left", p.clarify("skip", "skip").Summary)
	assert.NoFileExists(t, filepath.Join(p.dir, answersfile.Name))
}

func TestWritingBackChangesOnlyTheWords(t *testing.T) {
	const head = "## R-1 Orders\n\nAcceptance criteria:\n"
	for name, row := range map[string]struct{ source, answer, was, now string }{
		"label":    {head + "* [ ] **AC-7**: The form should feel fast. <!-- ask -->\n* [x] **AC-8**: The form has a title.\n", "2 s", "feel fast", "respond within 2 s"},
		"crlf":     {"\ufeff" + strings.ReplaceAll(head+"1) The form should feel fast.\n2) The form has a title.", "\n", "\r\n"), "2 s", "feel fast", "respond within 2 s"},
		"wrapped":  {head + "- The order form\n  should feel\n  fast.\n- The form has a title.\n", "2 s", "feel\n  fast", "respond\n  within 2 s"},
		"quoted":   {head + "> - The *order* form **should** feel\n>   fast.\n", "2 s", "feel\n>   fast", "respond\n>   within 2 s"},
		"emphasis": {head + "- The form should feel **fast** for [guests](http://localhost/a).\n", "2 s", "feel **fast**", "**respond within 2 s**"},
		"removed":  {head + "- The system **promptly** sends the receipt.\n", "2 s", "**promptly** sends the receipt", "sends the receipt within 2 s"},
		"table": {
			"| ID | Requirement | Priority |\n| --- | --- | --- |\n| FR-1 | The form must be fast. | High |\n| FR-2 | The form must have a title. | Low |\n",
			"The form must show a|b within 2 s.", "be fast", `show a\|b within 2 s`,
		},
		"signs":  {head + "- The form should feel fast.\n", "The form should show *all* <b> tags.", "feel fast", `show \*all\* \<b\> tags`},
		"inline": {head + "- **Given** a cart, **when** I pay, **then** the page responds quickly.\n", "2 s", "quickly", "within 2 s"},
		"steps":  {"### Requirement: Pay\nThe shop SHALL take cards.\n\n#### Scenario: Card\n- **WHEN** I pay\n- **THEN** the page responds quickly\n- **AND** the cart is empty\n", "2 s", "quickly", "within 2 s"},
		"cjk":    {"## R-1 検索\n\n受け入れ基準:\n1. システムは適切なエラーを表示しなければならない\n", "システムは赤いエラーを表示しなければならない", "適切な", "赤い"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, row.source)
			p.clarify(row.answer, "yes")
			assert.Empty(t, p.rewrite())
			assert.Equal(t, strings.Replace(row.source, row.was, row.now, 1), p.read(p.document))
			assert.NotContains(t, p.read(answersfile.Name), "Q-")
			assert.Nil(t, p.start().State().Question)
		})
	}
}

func TestWritingBackKeepsConfirmationsAndCorrections(t *testing.T) {
	p := newProject(t, story("If the cart is full and the user is signed in, the page loads quickly.", fast, fast))
	p.clarify("2 s", "yes", "skip", "3 s", "yes", "correct", "1", "the page shows a hint", "confirm")
	before := p.gherkin()
	require.NotContains(t, before, "@assumed")
	assert.Empty(t, p.rewrite())
	assert.Equal(t, before, p.gherkin())
	assert.Empty(t, p.generate().Diagnostics)
}

func TestAWithdrawalIsWrittenOnlyWhereNoIDMoves(t *testing.T) {
	const a, b = "The password must be at most 64 characters.", "The password must be at most 20 characters."
	p := newProject(t, story(a, b))
	p.clarify("other", "yes")
	assert.Empty(t, p.rewrite())
	assert.Equal(t, story(a), p.read(p.document))
	assert.Empty(t, p.generate().Diagnostics)

	p = newProject(t, story(a, b))
	p.clarify("this", "yes")
	notes := p.rewrite()
	require.Len(t, notes, 1)
	assert.Contains(t, notes[0], "the answer for R-1.1 stays")
	assert.Equal(t, story(a, b), p.read(p.document))
}

func TestAFailedRewriteChangesNothing(t *testing.T) {
	p := newProject(t, story(fast))
	p.clarify("2 s", "yes")
	w, _, err := clarify.Rewrite(t.Context(), p.config())
	require.NoError(t, err)
	session, err := workflow.Start(t.Context(), w, workflow.Options{})
	require.NoError(t, err)
	p.answer(session, "yes")

	p.write(p.document, story(fast, terms))
	require.ErrorContains(t, session.Complete(t.Context()), "has changed since the diff")
	p.write(p.document, story(fast))
	require.NoError(t, os.WriteFile(filepath.Join(p.dir, answersfile.Name), []byte("version: 2\n"), 0o644))
	require.ErrorContains(t, session.Complete(t.Context()), "newer qagen")
	assert.Equal(t, story(fast), p.read(p.document))
}
