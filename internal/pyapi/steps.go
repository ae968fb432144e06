package pyapi

import (
	"errors"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario"
)

// argument is one of a step.
type argument struct {
	expression
	// bare is the text of one that is a few fixed words.
	bare string
}

// translation gives the statement for a step, whose doc string is its last argument.
type translation func(arguments []argument) expression

// method calls one of Api. Each keyword, which may be empty, stands before the argument in its place.
func method(name string, keywords ...string) translation {
	return func(arguments []argument) expression {
		statement := call("api." + name)
		for i, a := range arguments {
			if i < len(keywords) && keywords[i] != "" {
				a.expression = a.after(keywords[i] + "=")
			}
			statement.parts = append(statement.parts, a.expression)
		}
		return statement
	}
}

var translations = map[apistep.Step]translation{
	apistep.Skip:         func(a []argument) expression { return call("pytest.skip", a[0].expression) },
	apistep.Authorize:    method("authorize"),
	apistep.AuthorizeAs:  method("authorize"),
	apistep.Exists:       method("ensure"),
	apistep.ExistsWith:   method("create", "", "set"),
	apistep.ExistsAs:     method("create", "", "name"),
	apistep.ExistsAsWith: method("create", "", "name", "set"),
	apistep.ExistsNew:    method("create"),
	apistep.ExistMany:    method("create_many", "", "", "set"),
	apistep.ExistSeveral: method("create_many"),
	apistep.Deleted:      method("delete"),
	apistep.Done:         method("call_first"),
	apistep.Request:      method("request"),
	apistep.RequestWith:  method("request", "", "body"),
	apistep.Query:        method("use_query"),
	apistep.ContentType:  method("use_content_type"),
	apistep.Set:          method("set"),
	apistep.LeaveOut:     method("leave_out"),

	apistep.Send:      method("send"),
	apistep.SendAgain: method("send_again"),
	apistep.SendWith: func(a []argument) expression {
		return call("api.send", dict(a[1].after(a[0].oneLine()+": ")).after("set="))
	},
	apistep.SendWithout:     method("send", "without"),
	apistep.SendChanged:     method("send", "set"),
	apistep.SendRaw:         method("send", "raw"),
	apistep.SendLabelled:    method("send", "labelled"),
	apistep.SendCredentials: method("send", "credentials"),
	apistep.SendAs:          method("send", "role"),

	apistep.Status:        statusCheck,
	apistep.NoServerError: method("assert_no_server_error"),
	apistep.NoConflict:    method("assert_no_conflict"),
	apistep.HasData:       method("assert_data"),
	apistep.HasErrors:     method("assert_errors"),
	apistep.HasNothing:    method("assert_errors_or_nothing"),
	apistep.Matches:       method("assert_matches_description"),
	apistep.Echoes:        method("assert_echoes_request"),
	apistep.Has:           method("assert_field"),
	apistep.Shows:         method("assert_shows"),
	apistep.Locates:       method("assert_location"),

	apistep.Stored:           method("assert_stored"),
	apistep.StoredIfAccepted: method("assert_stored_if_accepted"),
	apistep.StoredAnswer:     method("assert_stored_as_answered"),
	apistep.Ignored:          method("assert_refused_or_ignored"),
	apistep.StoredField:      method("assert_stored_field"),
	apistep.KeepsOthers:      method("assert_keeps_other_fields"),
	apistep.Lost:             method("assert_lost_field"),
	apistep.Unchanged:        method("assert_unchanged"),
	apistep.Gone:             method("assert_gone"),
	apistep.Listed:           method("assert_listed"),
	apistep.NotListed:        method("assert_not_listed"),
	apistep.NoneListed:       method("assert_none_created"),

	apistep.Includes:    method("assert_includes"),
	apistep.Omits:       method("assert_omits"),
	apistep.Every:       method("assert_every_item"),
	apistep.PageSize:    method("assert_page_size"),
	apistep.Ordered:     method("assert_order"),
	apistep.Sorted:      sortedCheck,
	apistep.StartsLater: method("assert_page_starts_at"),
	apistep.EachOnce:    method("assert_each_once"),
	apistep.Pages:       method("assert_counts_pages"),
	apistep.Total:       method("assert_counts_items"),
}

var statusCode = lazy.Regexp(`[1-9]\d\d`)

func statusCheck(a []argument) expression {
	switch a[0].bare {
	case apistep.Success:
		return call("api.assert_success")
	case apistep.ClientError:
		return call("api.assert_client_error")
	}
	check := call("api.assert_status")
	for _, code := range statusCode.FindAllString(a[0].bare, -1) {
		check.parts = append(check.parts, word(code))
	}
	return check
}

func sortedCheck(a []argument) expression {
	check := call("api.assert_sorted", a[1].expression)
	if a[0].bare == "descending" {
		check.parts = append(check.parts, word("descending=True"))
	}
	return check
}

// phrase is a step of the vocabulary, with the slots of its arguments.
type phrase struct {
	apistep.Step
	slots []apistep.Slot
}

var phrases = func() map[string]phrase {
	byAction := map[string]phrase{}
	for step := range translations {
		p := phrase{Step: step}
		step.Spell(func(slot apistep.Slot) string {
			if slot.Form != apistep.Grammar {
				p.slots = append(p.slots, slot)
			}
			return ""
		})
		byAction[step.Action] = p
	}
	return byAction
}()

// binder gives the parameter that an argument stands for, if it does.
type binder func(slot apistep.Slot, written string) (parameter string, bound bool)

func translate(step scenario.Step, bind binder) (expression, error) {
	p, known := phrases[step.Action]
	if !known || len(step.Args) != len(p.slots) {
		return expression{}, errors.New("it is none of the API steps")
	}
	var arguments []argument
	for i, slot := range p.slots {
		written := step.Args[i].Value.String()
		if parameter, bound := bind(slot, written); bound {
			arguments = append(arguments, argument{expression: word(parameter)})
			continue
		}
		value, err := valueOf(slot, written)
		if err != nil {
			return expression{}, err
		}
		arguments = append(arguments, argument{value, written})
	}
	if strings.HasSuffix(p.Template, ":") {
		document, err := docStringOf(step)
		if err != nil {
			return expression{}, err
		}
		arguments = append(arguments, argument{expression: document})
	}
	return translations[p.Step](arguments), nil
}

func valueOf(slot apistep.Slot, written string) (expression, error) {
	if slot.Form != apistep.JSON && slot.Name != "count" {
		return text(written), nil
	}
	value, err := jsonvalue.Parse(written)
	if err != nil {
		return expression{}, fmt.Errorf("its %s is not JSON: %w", slot.Name, err)
	}
	return literal(value), nil
}

func docStringOf(step scenario.Step) (expression, error) {
	switch {
	case step.DocString == nil:
		return expression{}, errors.New("it has no doc string")
	case step.Action == apistep.Query.Action:
		return longText(step.DocString.Content), nil
	}
	return valueOf(apistep.Slot{Name: "body", Form: apistep.JSON}, step.DocString.Content)
}
