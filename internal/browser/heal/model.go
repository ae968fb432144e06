package heal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/codegen"
)

const modelMark = codegen.ByModel + " wrote this locator; remove this line once you have reviewed it."

// adviser is a model that mends locators.
type adviser struct {
	client *llm.Client
	rounds int
	system prompts.Template[instructions]
	user   prompts.Template[material]
}

type reply struct {
	Same       bool   `json:"same"`
	Hypothesis string `json:"hypothesis"`
	Edits      []edit `json:"edits"`
}

type edit struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

func newAdviser(options Options) (*adviser, error) {
	if options.Models == nil || len(options.Models.Route(llm.Debug).Models) == 0 {
		return nil, nil
	}
	sample := material{Files: []shownFile{{Lines: []shownLine{{}}}}, Refusals: []string{""}}
	system, systemErr := prompts.Load(options.Prompts, "heal-system.tmpl", systemTemplate, instructions{})
	user, userErr := prompts.Load(options.Prompts, "heal.tmpl", userTemplate, sample)
	return &adviser{options.Models, cmp.Or(options.Rounds, DefaultRounds), system, user}, errors.Join(systemErr, userErr)
}

func (p *patch) isByModel() bool { return p.author != byRules && p.author != byFile }

// consult asks the model until a patch passes every check, the model declines, or the test's rounds
// are used up. Without a patch, refusal says why. An error ends the healing.
func (r *round) consult(ctx context.Context, s *subject, d *diagnosis, byRules error) (p *patch, refusal, err error) {
	// Like failures share one answer.
	for _, made := range r.made {
		if match, err := d.scene.vet(guard.Changes(r.files, r.files.With(made.files))); made.isByModel() && made.touches(s) && err == nil {
			d.confidence = match.Confidence
			return made, nil, nil
		}
	}
	obstacle := strings.Join(d.evidence, "; ")
	if refusal = byRules; byRules != nil {
		obstacle = byRules.Error()
	}
	for s.asked < r.adviser.rounds {
		s.asked++
		prompt, err := r.prompt(s, d, obstacle)
		if err != nil {
			return nil, nil, err
		}
		answer, err := llm.Ask[reply](ctx, r.adviser.client, prompt)
		switch {
		case err != nil && (llm.IsFatal(err) || ctx.Err() != nil):
			return nil, nil, err
		case errors.Is(err, llm.ErrMalformed):
			refusal = llm.ErrMalformed
		case err != nil:
			return nil, fmt.Errorf("the model gave no answer: %w", err), nil
		case !answer.Value.Same:
			d.evidence = append(d.evidence, fmt.Sprintf("%s does not take it for the same element: %s", answer.Model, d.scene.quote(answer.Value.Hypothesis)))
			return nil, byRules, nil
		default:
			if p, refusal = r.fromReply(s, d, answer); refusal == nil {
				return p, nil, nil
			}
		}
		s.refusals = append(s.refusals, refusal.Error())
	}
	d.evidence = append(d.evidence, "the model was asked "+words.Count(s.asked, "time"))
	return nil, refusal, nil
}

// fromReply makes a patch of an answer, and holds it to package guard and to the record.
func (r *round) fromReply(s *subject, d *diagnosis, answer llm.Answer[reply]) (*patch, error) {
	p := &patch{author: answer.Model.String(), hypothesis: plainSentence(answer.Value.Hypothesis), files: testcode.Files{}}
	edits := slices.Clone(answer.Value.Edits)
	slices.SortStableFunc(edits, func(a, b edit) int { return b.Line - a.Line })
	for i, e := range edits {
		if !slices.Contains(s.uses, e.File) || r.files[e.File] == nil {
			return nil, fmt.Errorf("the model named %q, which is not one of the test's own files", e.File)
		}
		var comments []string
		if !slices.ContainsFunc(edits[i+1:], func(next edit) bool { return next.File == e.File && next.Line == e.Line }) {
			comments = commentsFor(codegen.LanguageOf(e.File), p.hypothesis)
		}
		var err error
		if p.files[e.File], err = e.apply(r.files.With(p.files)[e.File], comments); err != nil {
			return nil, err
		}
	}
	if _, err := r.checked(p); err != nil {
		return nil, err
	}
	changes := guard.Changes(r.files, r.files.With(p.files))
	for _, change := range changes {
		alone := d.scene.renamesIn([]guard.Change{change})
		switch {
		case change.IsLocator && len(alone) == 0:
			return nil, r.reject(p, errBuilt.Error())
		case len(alone) == 0 || replaceSteps(d.scene.call.Selector, alone[0].from, alone[0].to) == d.scene.call.Selector:
			return nil, r.reject(p, "it changes more than the locator that failed: "+change.Text)
		}
	}
	match, err := d.scene.vet(changes)
	if err != nil {
		return nil, r.reject(p, err.Error())
	}
	p.renames, d.confidence = d.scene.renamesIn(changes), match.Confidence
	d.evidence = appendNew(d.evidence, match.Evidence...)
	return p, nil
}

// commentsFor defuses any marker in the hypothesis, and adds the one that keeps the patch in isolation.
func commentsFor(language codegen.Language, hypothesis string) []string {
	comment := language.Comment("HYPOTHESIS: " + hypothesis)
	opening, _, _ := strings.Cut(comment, " ")
	return []string{comment, opening + " " + modelMark}
}

func plainSentence(text string) string {
	const longest = 160
	letters := []rune(words.OneLine(text))
	return cmp.Or(string(letters[:min(len(letters), longest)]), "the element is still there under another locator.")
}

// apply makes the edit, and puts comments above its line.
func (e edit) apply(source []byte, comments []string) ([]byte, error) {
	lines := slices.Collect(strings.Lines(string(source)))
	if e.Line < 1 || e.Line > len(lines) || e.Old == "" || strings.Count(lines[e.Line-1], e.Old) != 1 {
		return nil, fmt.Errorf("the model's old text does not stand exactly once on line %d of %s", e.Line, e.File)
	}
	line, ending := lines[e.Line-1], "\n"
	if strings.HasSuffix(line, "\r\n") {
		ending = "\r\n"
	}
	above := ""
	for _, comment := range comments {
		above += line[:len(line)-len(strings.TrimLeft(line, " \t"))] + comment + ending
	}
	lines[e.Line-1] = above + strings.Replace(line, e.Old, e.New, 1)
	return []byte(strings.Join(lines, "")), nil
}
