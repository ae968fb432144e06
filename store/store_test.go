package store_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

var _ store.Embedder = (*llm.Client)(nil)

func newCase(id, when, then string) store.Case {
	step := scenario.CaseStep{Action: &scenario.Step{Keyword: parse.When, Text: when}, Expected: []scenario.Step{{Keyword: parse.Then, Text: then}}}
	return store.Case{Project: "shop", Case: scenario.Case{ID: id, Title: id, Steps: []scenario.CaseStep{step}}}
}

func holding(t *testing.T, config store.Config, cases ...store.Case) *store.Store {
	t.Helper()
	s, err := store.New(store.InMemory(), config)
	require.NoError(t, err)
	require.NoError(t, s.Cases().Save(t.Context(), cases...))
	return s
}

type embedFunc func(texts []string) ([][]float32, error)

func (f embedFunc) Embed(_ context.Context, texts []string) ([][]float32, error) { return f(texts) }

func always(vector ...float32) embedFunc {
	return func(texts []string) (vectors [][]float32, _ error) {
		for range texts {
			vectors = append(vectors, vector)
		}
		return vectors, nil
	}
}

func TestItLinksNoDriver(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	assert.NotRegexp(t, `modernc|jackc|qagen/format`, string(packages))
}

func TestNewRefusesABadConfig(t *testing.T) {
	for _, config := range []store.Config{{Similarity: 1.1}, {Similarity: -1}, {Similarity: math.NaN()}, {Embedder: always(1)}} {
		_, err := store.New(store.InMemory(), config)
		assert.Error(t, err)
	}
}

func TestABadItemSavesNoneOfItsBatch(t *testing.T) {
	s := holding(t, store.Config{})
	for _, bad := range []store.Case{{Project: "shop"}, {Case: scenario.Case{ID: "x"}}, {Project: "shop", Case: scenario.Case{ID: "x"}, Fate: "lost"}} {
		require.ErrorIs(t, s.Cases().Save(t.Context(), newCase("good", "a", "b"), bad), store.ErrInvalid)
	}
	_, err := s.Cases().Get(t.Context(), "shop", "good")
	assert.ErrorIs(t, err, store.ErrNotFound)
}

func TestRecallHeedsHowCasesFared(t *testing.T) {
	fared := func(id string, fate store.Fate, caught bool) store.Case {
		c := newCase(id, "the customer redeems a coupon "+id, "the total is lowered")
		c.Fate, c.Caught = fate, caught
		return c
	}
	row := newCase("row", "the customer redeems a coupon kept2", "the total is lowered")
	s := holding(t, store.Config{}, fared("deleted", store.Deleted, true), fared("kept", store.Kept, false), row, fared("edited", store.Edited, false),
		fared("caught", store.Edited, true), newCase("unrelated", "the clerk prints a label", "the label is printed"))
	require.NoError(t, s.Patterns().Save(t.Context(), store.Pattern{Project: "team", Name: "pattern", Advice: "Redeem a coupon twice."}))

	found, err := s.Memory("shop").Recall(t.Context(), scenario.RecallQuery{Texts: []string{"A customer can redeem a coupon"}, Limit: 10})
	require.NoError(t, err)
	precedents := found[0]
	var names []string
	for _, p := range precedents {
		names = append(names, p.Name)
	}
	assert.Equal(t, []string{"caught", "edited", "kept", "pattern", "deleted"}, names)
	assert.Len(t, precedents[0].Steps, 2)
}

func TestRecallIsBlindToTheRunsOwnOutput(t *testing.T) {
	query := scenario.RecallQuery{Texts: []string{"A customer can redeem a coupon", "A zebra can redeem stripes at noon"}, Documents: []string{"pay"}, Limit: 10}
	from := func(id, project, document string, fate store.Fate) store.Case {
		c := newCase(id, "the customer redeems a coupon "+id, "the total is lowered")
		c.Project, c.Document, c.Fate = project, document, fate
		return c
	}
	for _, config := range []store.Config{{}, {Embedder: always(1), Model: "blind"}} {
		s := holding(t, config, from("edited", "shop", "pay", store.Edited), from("own", "shop", "pay", store.Own),
			from("elsewhere", "shop", "cart", store.Kept), from("namesake", "bank", "pay", store.Kept))
		before, err := s.Memory("shop").Recall(t.Context(), query)
		require.NoError(t, err)
		assert.Len(t, before[0], 4)
		for i := range 1100 {
			output := newCase(fmt.Sprint(i), "the customer redeems a coupon", "the zebra has stripes at noon")
			output.Document = "pay"
			require.NoError(t, s.Cases().Save(t.Context(), output))
		}
		after, err := s.Memory("shop").Recall(t.Context(), query)
		require.NoError(t, err)
		assert.Equal(t, before, after)
	}
}

func TestWhichStoredCaseIsATwin(t *testing.T) {
	fresh := newCase("new", "the customer pays the order", "the receipt is sent").Case
	fresh.Criterion, fresh.Obligations = "PAY-1", []string{"o1"}
	for name, test := range map[string]struct {
		change func(*store.Case)
		twin   bool
	}{
		"another case":                           {func(*store.Case) {}, true},
		"its ID in another project":              {func(c *store.Case) { c.ID, c.Project = "new", "bank" }, true},
		"a person's case for its criterion":      {func(c *store.Case) { c.Criterion, c.Fate = "PAY-1", store.Own }, true},
		"itself":                                 {func(c *store.Case) { c.ID = "new" }, false},
		"itself, renumbered":                     {func(c *store.Case) { c.Obligations = []string{"o1"} }, false},
		"itself, under an older ID":              {func(c *store.Case) { c.Criterion = "PAY-1" }, false},
		"its document's output":                  {func(c *store.Case) { c.Document = "pay" }, false},
		"its document's output, edited":          {func(c *store.Case) { c.Document, c.Fate = "pay", store.Edited }, false},
		"a person's case among that output":      {func(c *store.Case) { c.Document, c.Fate = "pay", store.Own }, true},
		"a namesake's output in another project": {func(c *store.Case) { c.Document, c.Project = "pay", "bank" }, true},
		"a deleted case":                         {func(c *store.Case) { c.Fate = store.Deleted }, false},
	} {
		stored := newCase("old", "a customer pays an order", "a receipt is sent")
		test.change(&stored)
		twins, err := holding(t, store.Config{}, stored).Memory("shop").Twins(t.Context(), scenario.TwinQuery{Document: "pay", Cases: []scenario.Case{fresh, {}}})
		require.NoError(t, err)
		assert.Equal(t, test.twin, twins[0] != nil, name)
		assert.Nil(t, twins[1])
	}
}

func TestTheSimilarityCanBeSet(t *testing.T) {
	stored := newCase("old", "the customer pays the order", "the receipt is sent")
	fresh := newCase("new", "an order gets paid for online by a returning customer", "sending of a receipt follows")
	for similarity, twin := range map[float64]bool{0: false, 0.6: true} {
		twins, err := holding(t, store.Config{Similarity: similarity}, stored).Memory("shop").Twins(t.Context(), scenario.TwinQuery{Document: "pay", Cases: []scenario.Case{fresh.Case}})
		require.NoError(t, err)
		assert.Equal(t, twin, twins[0] != nil, similarity)
	}
}

func TestNoEmbedderMakesTwinsOfOtherProbesOrExpectations(t *testing.T) {
	s := holding(t, store.Config{Embedder: always(1), Model: "blind"}, newCase("old", "the user pays 10 euros by card", "the payment is accepted"))
	twins, err := s.Memory("shop").Twins(t.Context(), scenario.TwinQuery{Document: "pay", Cases: []scenario.Case{
		newCase("number", "the user pays 11 euros by card", "the payment is accepted").Case,
		newCase("word", "the user pays 10 euros by voucher", "the payment is accepted").Case,
		newCase("negation", "the user does not pay 10 euros by card", "the payment is accepted").Case,
		newCase("verdict", "10 euros are paid with a card", "the bank declines it").Case,
	}})
	require.NoError(t, err)
	assert.Equal(t, make([]*scenario.Twin, 4), twins)
}

func TestAFaultyEmbedderIsNamed(t *testing.T) {
	calls := 0
	for want, embedder := range map[string]embedFunc{
		"get vectors from m: down": func([]string) ([][]float32, error) { return nil, errors.New("down") },
		"0 vectors for 1 texts":    func([]string) ([][]float32, error) { return nil, nil },
		"zero":                     always(0, 0),
		"not finite":               always(float32(math.NaN())),
		"of 1 and of 2 dimensions": func([]string) ([][]float32, error) { calls++; return [][]float32{[]float32{1, 1}[:calls]}, nil },
	} {
		s := holding(t, store.Config{Embedder: embedder, Model: "m"}, newCase("a", "b", "c"))
		_, err := s.Cases().Search(t.Context(), "word", store.Filter{}, 0)
		assert.ErrorContains(t, err, want)
	}
}

func TestABadExportSavesNothing(t *testing.T) {
	var export bytes.Buffer
	_, err := holding(t, store.Config{}, newCase("a", "b", "c")).Export(t.Context(), &export, store.Filter{})
	require.NoError(t, err)
	lines := strings.SplitAfter(export.String(), "\n")
	for want, text := range map[string]string{
		"not an export":   lines[1],
		"cut off":         lines[0] + lines[1],
		"upgrade qagen":   strings.Replace(export.String(), `"version":1`, `"version":2`, 1),
		"line 3:":         lines[0] + lines[1] + "{\n" + lines[2],
		"line 3 holds no": lines[0] + lines[1] + "{}\n" + lines[2],
		"needs a project": lines[0] + lines[1] + `{"run": {}}` + "\n" + lines[2],
	} {
		s := holding(t, store.Config{})
		_, err := s.Import(t.Context(), strings.NewReader(text))
		require.ErrorContains(t, err, want)
		_, err = s.Cases().Get(t.Context(), "shop", "a")
		assert.ErrorIs(t, err, store.ErrNotFound)
	}
}
