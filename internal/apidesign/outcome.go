package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/parse"
)

var matches = then(apistep.Matches)

func (o *operation) add(c Check) {
	if c.Position == (parse.Position{}) {
		c.Position = o.position
	}
	o.feature.Checks = append(o.feature.Checks, c.withDistinctBlanks())
}

// statusStep expects those of the statuses that the operation declares, or else the fallback.
func (o *operation) statusStep(fallback string, statuses ...string) Step {
	statuses = slices.DeleteFunc(slices.Clone(statuses), func(status string) bool { return !o.declares(status) })
	if len(statuses) == 0 {
		return then(apistep.Status, fallback)
	}
	return then(apistep.Status, english.Alternatives(statuses))
}

func (o *operation) successStep() Step {
	if o.IsGraphQL() {
		return then(apistep.HasData)
	}
	var successes, redirects []string
	for _, response := range o.Responses {
		switch status := response.Status; {
		case strings.EqualFold(status, "2XX"):
			return then(apistep.Status, apistep.Success)
		case len(status) != len("200") || strings.Trim(status, "0123456789") != "":
		case status[0] == '2':
			successes = append(successes, status)
		case status[0] == '3' && status != "304":
			redirects = append(redirects, status)
		}
	}
	if len(successes) == 0 {
		successes = redirects
	}
	if len(successes) > 1 && (o.role == patches || o.role == replaces) {
		successes = slices.DeleteFunc(successes, func(status string) bool { return status == "201" })
	}
	return o.statusStep(apistep.Success, successes...)
}

// written is the resource whose fields the request sets, if they can be read back.
func (o *operation) written() *resource {
	r := o.creates
	if o.role == patches || o.role == replaces {
		r = o.target
	}
	if r == nil || r.read == nil || r.create == nil || o.sentEntity == nil || o.isQueued() || o.encoding >= apishape.Raw || o.sentEntity.Kind() == "array" {
		return nil
	}
	return r
}

// echoes tells whether the response shows fields of the request.
func (o *operation) echoes() bool {
	if o.entity == nil || o.sentEntity == nil || o.creates == nil && o.role != patches && o.role != replaces {
		return false
	}
	return slices.ContainsFunc(o.sentEntity.Properties, func(p parse.Property) bool {
		return !o.set.Flat(p.Schema).ReadOnly && o.set.At(o.entity, p.Name) != nil
	})
}

// refusal gives the Then steps of a request that must fail with one of the statuses, and change nothing.
func (o *operation) refusal(fallback string, statuses ...string) []Step {
	steps := []Step{o.statusStep(fallback, statuses...), matches}
	if o.IsGraphQL() {
		steps = []Step{then(apistep.HasErrors)}
	}
	if t := o.target; o.role > reads && t.read != nil && t.create != nil {
		steps = append(steps, then(apistep.Unchanged, t.name))
	}
	return steps
}

func (o *operation) wordOutcomes() {
	o.accepted = []Step{o.successStep(), matches}
	if o.echoes() {
		o.accepted = append(o.accepted, then(apistep.Echoes))
	}
	if r := o.written(); r != nil {
		o.accepted = append(o.accepted, then(apistep.Stored, r.name))
	}
	o.refused = o.refusal(apistep.ClientError, "400", "422")
	o.handled = []Step{then(apistep.NoServerError), matches}
}
