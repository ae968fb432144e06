package httpsteps

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/placeholder"
)

// sending makes a step that sends the request with a change.
func sending(change func(request, arguments) request) func(*Scenario, context.Context, arguments) error {
	return func(s *Scenario, ctx context.Context, a arguments) error {
		if s.pending.operation == nil {
			return errNoRequest
		}
		e, err := s.send(ctx, s.named, s.pending, func(r request) request { return change(r, a) })
		if err != nil {
			return err
		}
		s.probed = !e.written.values.Equal(s.pending.values) || e.raw != nil
		return s.received(e)
	}
}

// confirmRefusal makes sure, once for each operation, that the request without its
// change is accepted. The @smoke scenario shows that too, but it may not have run.
func (s *Scenario) confirmRefusal(ctx context.Context) error {
	probe := s.last
	if probe == nil || !s.probed || probe.succeeded() || probe.status != http.StatusBadRequest && probe.status != http.StatusUnprocessableEntity && len(probe.errors) == 0 {
		return nil
	}
	if _, known := s.api.accepting.Load(probe.operation.String()); known || s.api.refusalOf(probe.operation.String()) != nil {
		return nil
	}
	e, err := s.send(ctx, s.named, s.pending, nil)
	if err != nil {
		return err
	}
	if s.probed = false; !e.succeeded() && e.outcome() == probe.outcome() {
		s.api.noteRefusal(e.operation.String(), e)
	}
	return s.received(e)
}

var sendSteps = handlers{
	apistep.Send:        sending(func(r request, _ arguments) request { return r }),
	apistep.SendWith:    sending(func(r request, a arguments) request { return r.with(a[0].Text, a[1]) }),
	apistep.SendWithout: sending(func(r request, a arguments) request { return r.without(a[0].Text) }),
	apistep.SendChanged: sending(func(r request, a arguments) request { return r.changed(a[0]) }),
	apistep.SendRaw: sending(func(r request, a arguments) request {
		r.raw = &a[0].Text
		return r
	}),
	apistep.SendLabelled: sending(func(r request, a arguments) request {
		r.label = a[0].Text
		return r
	}),
	apistep.SendCredentials: sending(func(r request, a arguments) request {
		r.authorized, r.flaw = true, a[0].Text
		return r
	}),
	apistep.SendAs: sending(func(r request, a arguments) request {
		r.authorized, r.role = true, a[0].Text
		return r
	}),
	apistep.SendAgain: (*Scenario).sendAgain,
}

var errNotSent = errors.New(`no request has been sent; put "When I send it" before this step`)

func (s *Scenario) sendAgain(ctx context.Context, _ arguments) error {
	if s.last == nil {
		return errNotSent
	}
	e, err := s.run.exchange(ctx, s.api, s.last.request)
	if err != nil {
		return err
	}
	e.written = s.last.written
	return s.received(e)
}

// received notes what the scenario's own request created, changed or deleted.
func (s *Scenario) received(e *exchange) error {
	s.last = e
	if s.run.config.DryRun && s.tagged("negative") {
		return nil
	}
	s.touched = s.touched || e.message.write && (e.succeeded() || e.status >= http.StatusInternalServerError)
	if refused := s.api.refusalOf(e.operation.String()); refused != nil && e.flaw == "" && !s.tagged(apistep.TagSmoke) && refused.outcome() == e.outcome() && !e.succeeded() {
		return refused.block(fmt.Sprintf("the valid request to %s was refused with %d, so no other answer of that kind proves anything", e.operation, e.status), "a success")
	}
	if !e.succeeded() {
		return nil
	}
	s.api.accepting.Store(e.operation.String(), true)
	if r := s.api.createdBy(e.operation); r != nil {
		s.named[r.name] = s.register(s.named, r, e)
		return nil
	}
	if target := s.targetOf(e); target != nil && target.owned {
		if target.remove != nil && target.remove.operation == e.operation {
			target.deleted = true
		}
		// A request may rename a thing, and clean-up must then use the new name.
		sent, schema := e.sentEntity()
		answered, _ := e.entity()
		if own := s.api.set.At(schema, target.key...); target.key != nil && own != nil && !own.ReadOnly {
			if id, renamed := sent.Get(target.key...); renamed && id.Equal(valueAt(answered, target.key)) {
				target.record = target.record.With(target.key, id)
			}
		}
	}
	return nil
}

// targetOf gives the instance that a request is about, or nil.
func (s *Scenario) targetOf(e *exchange) *instance {
	names := pathResources(e.written)
	if e.operation.IsGraphQL() {
		names = placeholder.Resources(e.written.values)
		slices.Reverse(names)
	}
	if len(names) == 0 {
		return nil
	}
	return s.named[names[len(names)-1]]
}
