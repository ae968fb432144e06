package httpsteps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

var listSteps = handlers{
	apistep.Includes: func(s *Scenario, ctx context.Context, a arguments) error { return s.checkInList(ctx, a[0].Text, true) },
	apistep.Omits:    func(s *Scenario, ctx context.Context, a arguments) error { return s.checkInList(ctx, a[0].Text, false) },
	apistep.Every:    (*Scenario).checkEvery,
	apistep.PageSize: func(s *Scenario, _ context.Context, a arguments) error {
		if got := len(s.last.items()); strconv.Itoa(got) != a[0].Text {
			return s.last.fail(s.last.listing()+" gives a page of the wrong size", a[0].Text+" items", words.Count(got, "item"))
		}
		return nil
	},
	apistep.Ordered:     (*Scenario).checkOrdered,
	apistep.Sorted:      (*Scenario).checkSorted,
	apistep.StartsLater: steadily((*Scenario).checkStart),
	apistep.EachOnce:    steadily((*Scenario).checkEachOnce),
	apistep.Pages:       steadily((*Scenario).checkPageCount),
	apistep.Total:       steadily((*Scenario).checkTotal),
}

var errLongList = skip("the list is too long to be read to its end")

// steadily repeats the request and a check that fails, since others may change a list between two reads.
func steadily(check func(*Scenario, context.Context, arguments) error) func(*Scenario, context.Context, arguments) error {
	return func(s *Scenario, ctx context.Context, a arguments) error {
		err := check(s, ctx, a)
		for try := 0; try < 2 && err != nil && apishape.IsSafe(s.last.operation); try++ {
			if err = s.sendAgain(ctx, nil); err == nil {
				err = check(s, ctx, a)
			}
		}
		return err
	}
}

// listing names the operation and its query parameters, for a cause.
func (e *exchange) listing() string {
	var names []string
	for _, field := range valueAt(e.values, []string{"query"}).Fields {
		names = append(names, jsonvalue.Quote(field.Name))
	}
	return strings.TrimSuffix(e.operation.String()+" with "+strings.Join(names, ", "), " with ")
}

func (i *instance) is(item jsonvalue.Value) bool {
	id := i.idOf(item)
	return id.IsScalar() && id.Text == i.id().Text
}

// idOf reads a listed item's key. What a creation calls "silenceID" a list may call "id".
func (r *resource) idOf(item jsonvalue.Value) jsonvalue.Value {
	if id, found := item.Get(r.key...); found {
		return id
	}
	return valueAt(item, []string{"id"})
}

func (s *Scenario) checkInList(ctx context.Context, name string, wanted bool) error {
	i, err := s.instanceNamed(name)
	if err != nil {
		return err
	}
	return s.checkPresence(ctx, s.last, i, name, wanted)
}

func (s *Scenario) checkPresence(ctx context.Context, first *exchange, i *instance, name string, wanted bool) error {
	if _, err := s.fieldOf(ctx, i, i.key); err != nil {
		return err
	}
	var found jsonvalue.Value
	seen := 0
	complete, err := s.walk(ctx, first, func(item jsonvalue.Value) bool {
		if seen++; i.is(item) {
			found = item
		}
		return found.Kind == jsonvalue.Null
	})
	subject := fmt.Sprintf("the %q, whose %s is %s,", name, jsonvalue.JoinPath(i.key), i.id())
	switch {
	case err != nil:
		return err
	case !complete:
		return errLongList
	case wanted && found.Kind == jsonvalue.Null:
		return first.fail(fmt.Sprintf("%s leaves out a %s that belongs in it", first.listing(), i.name), subject+" in the list", words.Count(seen, "other item"))
	case !wanted && found.Kind != jsonvalue.Null:
		return first.fail(fmt.Sprintf("%s shows a %s that does not belong in it", first.listing(), i.name), subject+" on no page", masked(found).String())
	case wanted:
		_, schema := apishape.List(s.api.set, apishape.Answer(s.api.set, first.operation))
		return cmp.Or(first.report(fieldDifference(s.api.set, schema, i.lastingFields(), found), "shows another %s than the "+i.name+" has", first), first.withholds(i, schema, found))
	}
	return nil
}

func (s *Scenario) checkEvery(ctx context.Context, a arguments) error {
	field, err := s.wantedField(ctx, a[0], a[1])
	if err != nil {
		return err
	}
	var failure error
	_, err = s.walk(ctx, s.last, func(item jsonvalue.Value) bool {
		if got := valueAt(item, field.path); differenceOf(s.api.set, nil, field.wanted, got) != nil && !strings.EqualFold(got.Plain(), field.wanted.Plain()) {
			failure = s.last.fail(s.last.listing()+" shows an item that does not match", fmt.Sprintf("%s to be %s", a[0], field.wanted), masked(item).String())
		}
		return failure == nil
	})
	return cmp.Or(failure, err)
}

func (s *Scenario) checkOrdered(ctx context.Context, a arguments) error {
	var wanted, got []string
	for _, name := range a[0].Items {
		if _, err := s.instanceNamed(name.Text); err != nil {
			return err
		}
		wanted = append(wanted, name.Text)
	}
	complete, err := s.walk(ctx, s.last, func(item jsonvalue.Value) bool {
		if at := slices.IndexFunc(wanted, func(name string) bool { return s.named[name].is(item) }); at >= 0 {
			got = append(got, wanted[at])
		}
		return len(got) < len(wanted)
	})
	switch {
	case err != nil || !complete:
		return cmp.Or(err, errLongList)
	case !slices.Equal(wanted, got):
		return s.last.fail(s.last.listing()+" is in the wrong order", strings.Join(wanted, ", "), cmp.Or(strings.Join(got, ", "), "none of them"))
	}
	return nil
}

// checkSorted passes over items without the field, which may stand at either end.
func (s *Scenario) checkSorted(_ context.Context, a arguments) error {
	var before jsonvalue.Value
	for _, item := range s.last.items() {
		value := valueAt(item, jsonvalue.SplitPath(a[1].Text))
		if !value.IsScalar() {
			continue
		}
		if order := compareValues(before, value); before.IsScalar() && order != 0 && order > 0 == (a[0].Text == "ascending") {
			return s.last.fail(s.last.listing()+" is in the wrong order", fmt.Sprintf("%s order of %s", a[0].Text, a[1]), fmt.Sprintf("%s before %s", before, value))
		}
		before = value
	}
	return nil
}

func compareValues(a, b jsonvalue.Value) int {
	first, firstErr := time.Parse(time.RFC3339, a.Text)
	second, secondErr := time.Parse(time.RFC3339, b.Text)
	switch {
	case a.Kind == jsonvalue.Number:
		return cmp.Compare(a.Float(), b.Float())
	case firstErr == nil && secondErr == nil:
		return first.Compare(second)
	}
	// Text has many collations, so it counts only where a plain one and a dictionary's agree.
	if order := cmp.Compare(a.Text, b.Text); order == cmp.Compare(apishape.Key(a.Text), apishape.Key(b.Text)) && isPlain.MatchString(a.Text+b.Text) {
		return order
	}
	return 0
}

var isPlain = lazy.Regexp(`^[A-Za-z ._@-]*$|^[0-9-]*$`)
