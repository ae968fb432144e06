package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// Scenario is the state of one running scenario, which a host's own steps may use.
type Scenario struct {
	run    *Steps
	api    *api
	tags   []string
	filler placeholder.Filler
	// step is the one that is running, performed the latest that was ours, and lastStep the scenario's last.
	step, performed, lastStep *godog.Step
	// verdict ends the scenario at its first step.
	verdict error
	release func()

	pending request
	last    *exchange
	// probed is true where last is the pending request with a change.
	probed bool
	// named holds the instances that placeholders and steps name, and made all that need cleaning up.
	named scope
	made  []*instance
	// reading holds those that are being read for a field, and sharing is true while one is made for the whole run.
	reading []*instance
	sharing bool
	// spares are those of made that came from the scenario before, and are not in use.
	spares  []*instance
	feature string
	// touched is true once something may have changed an instance.
	touched bool
}

type scenarioKey struct{}

// From gives the scenario that a step's context belongs to. It is nil unless [Steps.Register] was called for it.
func From(ctx context.Context) *Scenario {
	s, _ := ctx.Value(scenarioKey{}).(*Scenario)
	return s
}

// Response is what the server answered.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// Response gives the answer to the scenario's latest "I send" step, if there has been one.
func (s *Scenario) Response() (Response, bool) {
	if s.last == nil {
		return Response{}, false
	}
	return Response{s.last.status, s.last.header, s.last.body}, true
}

// Set changes an input of the request, which is named as in a step. The value is sent as it stands.
func (s *Scenario) Set(input string, value parse.Value) error {
	return s.set(input, placeholder.Escape(jsonvalue.From(value)))
}

// Fill gives the value of a text with placeholders, such as "${book.id}". It creates the resources that it names.
func (s *Scenario) Fill(ctx context.Context, text string) (parse.Value, error) {
	if s.api == nil {
		return parse.Value{}, s.verdict
	}
	value, err := s.fill(ctx, s.named, jsonvalue.Text(text))
	return value.Public(), err
}

// arguments are those of a step, in order. Texts and counts are strings.
type arguments []jsonvalue.Value

// definition is one step.
type definition struct {
	pattern *regexp.Regexp
	slots   []apistep.Slot
	// checks marks a step that looks at the response.
	checks bool
	run    func(*Scenario, context.Context, arguments) error
}

type handlers map[apistep.Step]func(*Scenario, context.Context, arguments) error

// definitions are compiled at first use, so that a command which runs nothing does not pay for them.
var definitions = sync.OnceValue(func() []definition {
	return slices.Concat(define(setUpSteps, false), define(sendSteps, false), define(responseSteps, true), define(storedSteps, true), define(listSteps, true))
})

func define(all handlers, checks bool) []definition {
	var defined []definition
	for phrase, run := range all {
		pattern, slots := phrase.Pattern()
		defined = append(defined, definition{pattern, slots, checks, run})
	}
	return defined
}

func newFiller() placeholder.Filler {
	filler := placeholder.Filler{Now: time.Now().Truncate(time.Second), Pick: rand.IntN}
	// These placeholders exist.
	word, _ := filler.Fill(jsonvalue.Text("${unique}"))
	password, _ := filler.Fill(jsonvalue.Text("${capitals(2)}${letters(8)}${digits(3)}!"))
	filler.Word, filler.Password = word.Text, password.Text
	return filler
}

// Register adds the steps to a scenario, and hooks that clean up after it. The
// scenario's description is the one beside or above its feature.
func (s *Steps) Register(sc *godog.ScenarioContext) {
	state := &Scenario{run: s, filler: newFiller(), named: scope{}}
	sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
		for _, d := range s.definitionsFor(scenario) {
			sc.Step(d.pattern, func(ctx context.Context) error { return state.perform(ctx, d) })
		}
		state.begin(ctx, scenario)
		return context.WithValue(ctx, scenarioKey{}, state), nil
	})
	sc.StepContext().Before(func(ctx context.Context, step *godog.Step) (context.Context, error) {
		// A step that was not ours may have done anything.
		state.touched = state.touched || state.step != state.performed
		state.step = step
		return ctx, nil
	})
	sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
		state.end(ctx, err)
		return ctx, nil
	})
}

// definitionsFor lists the steps that a scenario uses. godog tries each text on each
// pattern twice, which for all of them would cost more than the requests do.
func (s *Steps) definitionsFor(scenario *godog.Scenario) []*definition {
	var used []*definition
	all := definitions()
	for _, step := range scenario.Steps {
		cached, known := s.matched.Load(step.Text)
		if !known {
			cached = slices.IndexFunc(all, func(d definition) bool { return d.pattern.MatchString(step.Text) })
			s.matched.Store(step.Text, cached)
		}
		if at, _ := cached.(int); at >= 0 && !slices.Contains(used, &all[at]) {
			used = append(used, &all[at])
		}
	}
	return used
}

var requestPattern, _ = apistep.Step{Template: apistep.Request.Template + "(?: with:)?"}.Pattern()

func (s *Scenario) begin(ctx context.Context, scenario *godog.Scenario) {
	for _, tag := range scenario.Tags {
		s.tags = append(s.tags, strings.TrimPrefix(tag.Name, "@"))
	}
	if s.api = s.run.apiOf(scenario.Uri); s.api == nil {
		s.verdict = blocked("there is no " + apifolder.DescriptionFile + " beside the feature or above it; generate again")
		return
	}
	// A server may give a deleted thing's ID to the next one.
	alone, allowed := s.tagged(apistep.TagList), false
	for _, step := range scenario.Steps {
		s.lastStep, alone = step, alone || strings.HasSuffix(step.Text, " has been deleted")
		if match := requestPattern.FindStringSubmatch(step.Text); match != nil {
			name, _ := jsonvalue.Parse(match[1])
			allowed = s.mayDestroy(s.api.operations[name.Text])
		}
		if match := otherUserPattern.FindStringSubmatch(step.Text); match != nil {
			role, _ := jsonvalue.Parse(match[1])
			s.verdict = cmp.Or(s.verdict, s.needRole(role.Text))
		}
	}
	if s.tagged(apistep.TagDestructive) && !allowed {
		s.verdict = errDestructive
	}
	if alone {
		s.run.turn.Lock()
		s.release = s.run.turn.Unlock
	} else {
		s.run.turn.RLock()
		s.release = s.run.turn.RUnlock
	}
	// What a list shows must not depend on which scenario came before.
	if s.takeSpares(ctx, scenario.Uri); alone {
		s.run.cleanUp(context.WithoutCancel(ctx), s.made)
		s.made, s.spares = nil, nil
	}
}

var otherUserPattern, _ = apistep.SendAs.Pattern()

var errDestructive = skip("it may change what the run did not create; allow that for its operation with --allow-destructive")

func (s *Scenario) tagged(tag string) bool { return slices.Contains(s.tags, tag) }

func (s *Scenario) mayDestroy(operation *parse.Operation) bool {
	return operation != nil && slices.ContainsFunc(s.run.config.AllowDestructive, func(name string) bool { return s.api.operations[name] == operation })
}

func (s *Scenario) needRole(role string) error {
	if s.run.hasRole(s.api, role) {
		return nil
	}
	if role == OtherRole {
		return skip("it needs a second identity; give one with --other-token")
	}
	return skip(fmt.Sprintf("it needs credentials for the role %q", role))
}

func (s *Scenario) end(ctx context.Context, err error) {
	if _, failed := errors.AsType[*results.Failure](err); failed && s.run.config.KeepFailed {
		for _, kept := range s.made {
			s.run.leave(kept, "kept for a failed scenario")
		}
	} else if ended := err == nil || s.run.config.DryRun; !ended || s.step != s.performed || !s.leaveSpares() {
		s.run.cleanUp(context.WithoutCancel(ctx), s.made)
	}
	if s.made = nil; s.release != nil {
		s.release()
		s.release = nil
	}
}

func (s *Scenario) perform(ctx context.Context, d *definition) error {
	if s.performed = s.step; s.verdict != nil {
		return s.verdict
	}
	args, err := d.read(s.step.Text)
	switch {
	case err != nil:
		return err
	case d.checks && s.last == nil:
		return errNotSent
	case !d.checks || !s.run.config.DryRun:
		err = d.run(s, ctx, args)
	}
	if err == nil && s.run.config.DryRun && s.step == s.lastStep {
		return skip(results.DryRunReason)
	}
	if err == nil && s.step == s.lastStep {
		err = s.confirmRefusal(ctx)
	}
	if failure, ok := errors.AsType[*results.Failure](err); ok && failure.Repeat != "" && !s.run.config.KeepFailed && s.repeatNeedsSetUp() {
		failure.Repeat += "  # what it names is cleaned up, unless --keep-failed"
	}
	return err
}

func (s *Scenario) repeatNeedsSetUp() bool {
	return slices.ContainsFunc(s.made, func(i *instance) bool { return !i.deleted && i.remove != nil && i.origin != s.last })
}

func (d *definition) read(text string) (arguments, error) {
	groups := d.pattern.FindStringSubmatch(text)
	if groups == nil {
		return nil, errors.New("an HTTP step cannot be nested in another step")
	}
	args := make(arguments, len(d.slots))
	for i, slot := range d.slots {
		written := groups[i+1]
		if args[i] = jsonvalue.Text(written); slot.Form == apistep.Bare || slot.Name == "input" && written == apistep.TheBody {
			continue
		}
		var err error
		if args[i], err = jsonvalue.Parse(written); err != nil {
			return nil, fmt.Errorf("%s is not JSON (%w); put text in double quotes", excerpt(written), err)
		}
	}
	return args, nil
}
