package scenario

import (
	"cmp"
	"slices"
	"sync"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/parse"
)

// planIndex finds the parts of a plan by ID. It is safe for concurrent use.
type planIndex struct {
	scopes []*scope
	// scopeOf has the IDs of requirements and of criteria.
	scopeOf map[string]*scope
	demands map[string]*demand
	// sieve has the demands of all scopes.
	sieve func() sieve
}

// scope is one requirement, with all that its scenarios may draw on.
type scope struct {
	parse.Requirement
	language   string
	readings   []coverage.Reading
	background []parse.Step
	demands    []*demand
	// demandsOf and words are by criterion.
	demandsOf map[string][]*demand
	words     func() map[string][]string
	sieve     func() sieve
	source    func() *claim.Source
	story     func() *claim.Source
	role      func() claim.Statement

	mutex      sync.Mutex
	statements map[string]claim.Statement
}

func indexPlan(plan coverage.Plan) *planIndex {
	x := &planIndex{scopeOf: map[string]*scope{}, demands: map[string]*demand{}}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			s := &scope{Requirement: requirement.Worded(), language: document.Language, demandsOf: map[string][]*demand{}, statements: map[string]claim.Statement{}}
			s.words, s.sieve = sync.OnceValue(s.readWords), sync.OnceValue(func() sieve { return newSieve(s.demands, nil) })
			s.source = sync.OnceValue(s.readSource)
			s.story = sync.OnceValue(func() *claim.Source { return s.sourceOf(s.storyTexts()) })
			s.role = sync.OnceValue(func() claim.Statement { return claim.Read(s.language, cmp.Or(s.Story, &parse.Story{}).Role) })
			x.scopes, x.scopeOf[requirement.ID] = append(x.scopes, s), s
			for _, criterion := range requirement.Criteria {
				x.scopeOf[criterion.ID] = s
			}
		}
	}
	for _, reading := range plan.Readings {
		if s := x.scopeOf[reading.Criterion]; s != nil {
			s.readings = append(s.readings, reading)
		}
	}
	for _, background := range plan.Backgrounds {
		if s := x.scopeOf[background.Requirement]; s != nil {
			s.background = background.Steps
		}
	}
	for _, obligations := range [][]coverage.Obligation{plan.Obligations, plan.Omitted} {
		for _, obligation := range obligations {
			if s := x.scopeOf[obligation.Criterion]; s != nil {
				d := newDemand(obligation, s)
				s.demands, x.demands[obligation.ID] = append(s.demands, d), d
				s.demandsOf[d.Criterion] = append(s.demandsOf[d.Criterion], d)
			}
		}
	}
	var all []*demand
	operations := map[*scope]string{}
	for _, s := range x.scopes {
		operations[s] = s.operationMark()
		for _, d := range s.demands {
			d.order, all = len(all), append(all, d)
		}
	}
	x.sieve = sync.OnceValue(func() sieve { return newSieve(all, operations) })
	return x
}

// place finds the requirements that a case belongs to, or none where it does not say. It also gives
// the criteria and the obligations that the case names, and the IDs that it has and the plan lacks.
func (x *planIndex) place(c Case) (scopes []*scope, criteria []string, named []*demand, unknown []string) {
	enter := func(s *scope) {
		if !slices.Contains(scopes, s) {
			scopes = append(scopes, s)
		}
	}
	for i, id := range append([]string{c.Requirement, c.Criterion}, c.Tags...) {
		switch s := x.scopeOf[id]; {
		case s != nil:
			if enter(s); id != s.ID && !slices.Contains(criteria, id) {
				criteria = append(criteria, id)
			}
		case i < 2 && id != "":
			unknown = append(unknown, id)
		}
	}
	for _, id := range c.Obligations {
		if d := x.demands[id]; d == nil {
			unknown = append(unknown, id)
		} else {
			named = append(named, d)
			enter(d.scope)
		}
	}
	return scopes, criteria, named, unknown
}

func (s *scope) storyTexts() []string {
	return []string{s.Title, cmp.Or(s.Story, &parse.Story{}).Text}
}

// wordsOf gives all that the author and the engine say of one criterion.
func (s *scope) wordsOf(id string) []string { return slices.Clip(s.words()[id]) }

func (s *scope) readWords() map[string][]string {
	words := make(map[string][]string, len(s.Criteria))
	for _, c := range s.Criteria {
		words[c.ID] = slices.Concat([]string{c.Title, c.Text, c.Diagram, cmp.Or(c.Sample, &parse.DocString{}).Content}, c.Items, cellsOf(c.Table))
	}
	for _, reading := range s.readings {
		words[reading.Criterion] = append(words[reading.Criterion], reading.Text)
	}
	return words
}

func (s *scope) readSource() *claim.Source {
	texts := append([]string{s.Title, s.Description, cmp.Or(s.Story, &parse.Story{}).Text}, s.wordsOf(s.ID)...)
	for _, criterion := range s.Criteria {
		texts = append(texts, s.wordsOf(criterion.ID)...)
	}
	for _, table := range s.Tables {
		texts = append(texts, cellsOf(&table)...)
	}
	for _, step := range s.background {
		texts = append(texts, step.Text)
	}
	for _, d := range s.demands {
		texts = append(append(texts, d.values()...), d.stepTexts()...)
	}
	return s.sourceOf(texts)
}

// read remembers, since a requirement's obligations share most of their steps.
func (s *scope) read(text string) claim.Statement {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	statement, found := s.statements[text]
	if !found {
		statement = claim.Read(s.language, text)
		s.statements[text] = statement
	}
	return statement
}

func (s *scope) sourceOf(texts []string) *claim.Source {
	source := &claim.Source{}
	for _, text := range texts {
		source.Add(s.read(text))
	}
	return source
}

func cellsOf(table *parse.Table) []string {
	if table == nil {
		return nil
	}
	return slices.Concat(table.Header, slices.Concat(table.Rows...))
}
