package ground

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

const (
	defaultRounds = 3
	mostModelOps  = 12
)

type modelReply struct {
	Declined bool      `json:"declined"`
	Ops      []modelOp `json:"ops"`
	More     bool      `json:"more"`
}

type modelOp struct {
	Op string `json:"op" jsonschema:"enum=open,enum=click,enum=tick,enum=untick,enum=enter,enum=choose,enum=text,enum=noText,enum=contains,enum=value,enum=visible,enum=enabled,enum=disabled,enum=checked,enum=unchecked,enum=accepted,enum=refused"`
	// Element counts the page's elements from 1, as the prompt lists them.
	Element int    `json:"element"`
	Value   string `json:"value"`
}

// byModel has a model finish a step at which the rules got stuck. Its operations are tried as the rules' are.
func (t *trip) byModel(why *stuck) error {
	if !t.Steps[t.at].Open || len(t.request.Models.Route(llm.Code).Models) == 0 {
		return why
	}
	if t.page == nil {
		if err := t.startOn(t.fresh, t.likeliestPath()); err != nil {
			return err
		}
	}
	finding := ""
	for range cmp.Or(t.options.Rounds, defaultRounds) {
		elements := elementsFor(t.page)
		reply, err := t.ask(elements, finding)
		switch {
		case llm.IsFatal(err) || t.ctx.Err() != nil:
			return errors.Join(err, t.ctx.Err())
		case err != nil:
			return t.fellShort(why, "the model failed: "+strings.ReplaceAll(err.Error(), "\n", "; "))
		case reply.Declined:
			return t.fellShort(why, "the model declined")
		}
		t.leg().ByModel, t.guessed, finding = true, true, ""
		err = t.follow(reply, elements)
		switch failure := asStuck(err); {
		case failure != nil && !failure.final:
			finding = failure.Reason
		case err != nil, !reply.More:
			return err
		}
	}
	return t.fellShort(why, "nor did the model bind it: "+cmp.Or(finding, "it did not come to an end"))
}

// fellShort gives up a step that the model was asked for. Under NoFallback that fails the run.
func (t *trip) fellShort(why *stuck, how string) *stuck {
	s := stuckf("%s; %s", why.Reason, how)
	if t.options.NoFallback {
		t.notes = append(t.notes, parse.Diagnostic{
			Position: t.Source, Severity: parse.SeverityError, Code: scenario.CodeFallback,
			Message: fmt.Sprintf("%s: the step %q has no body: %s", t.Criterion, t.Steps[t.at].Text, s.Reason),
		})
	}
	return s
}

func (t *trip) likeliestPath() string {
	topic := wordsOf(t.Topic + " " + t.Steps[t.at].Text)
	pages := best(t.fresh.pages, func(page *inspect.Outline) int { return shared(topic, wordsOf(subjectOf(page))) })
	if len(pages) == 0 {
		return t.home
	}
	return address(pages[0])
}

// follow checks a whole reply before it does any of it.
func (t *trip) follow(reply modelReply, elements []*node) error {
	if len(reply.Ops) == 0 || len(reply.Ops) > mostModelOps {
		return stuckf("an answer needs 1 to %d operations", mostModelOps)
	}
	for _, op := range reply.Ops {
		if why := t.vet(op, elements); why != nil {
			return why
		}
	}
	if why := t.coversStep(reply.Ops); why != nil {
		return why
	}
	for _, op := range reply.Ops {
		var element target
		if op.Element > 0 && needsElement(op.Op) {
			if element.node = t.page.ByRef(elements[op.Element-1].Ref); element.node == nil {
				return stuckf("element %d had gone by then; give the operations of one page, and set more", op.Element)
			}
		}
		if t.halted != "" {
			return &stuck{Refusal: script.Refusal{Reason: t.halted}, final: true}
		}
		if err := t.apply(op, element); err != nil {
			return err
		}
	}
	return nil
}

var modelActions = []string{"open", "click", "tick", "untick", "enter", "choose"}

func needsElement(op string) bool {
	return !slices.Contains([]string{"open", "text", "noText", "accepted", "refused"}, op)
}

func (t *trip) vet(op modelOp, elements []*node) *stuck {
	expects := slices.Contains([]string{"text", "noText", "contains", "value"}, op.Op)
	switch {
	case slices.Contains(modelActions, op.Op) == t.isCheck(t.at):
		return stuckf("%q is not for this kind of step: an action checks nothing, and a check does nothing", op.Op)
	case op.Op == "open" && !slices.Contains(t.knownPaths(), op.Value):
		return stuckf("that path is not among the listed ones")
	case expects && (len(wordsOf(op.Value)) == 0 || !hasPhrase(t.Steps[t.at].Text, op.Value)):
		return stuckf("the expected value does not stand in the step")
	case !needsElement(op.Op):
		return nil
	case op.Element < 1 || op.Element > len(elements):
		return stuckf("the outline has no element %d", op.Element)
	}
	n := elements[op.Element-1]
	fits, isLimited := map[string]bool{
		"click": isClickable(n), "tick": isTickable(n), "untick": isTickable(n), "checked": isTickable(n), "unchecked": isTickable(n),
		"enter": isTyped(n), "choose": isSelect(n), "value": isTyped(n) || isSelect(n), "enabled": n.IsControl(), "disabled": n.IsControl(),
		// Any other element would be found by its text, which would then be an expected value from the page.
		"visible": n.IsControl() || n.TestID != "" || n.Role != "" && n.Role != "heading" && n.Name != n.Text || hasRole("alert", "status", "dialog")(n),
	}[op.Op]
	if isLimited && !fits {
		return stuckf("element %d cannot take %q", op.Element, op.Op)
	}
	return nil
}

// coversStep keeps a check from leaving out a text or a number that the step gives, and from turning the step around.
func (t *trip) coversStep(ops []modelOp) *stuck {
	if !t.isCheck(t.at) {
		return nil
	}
	said, text := "", t.Steps[t.at].Text
	for _, op := range ops {
		said += " | " + op.Value
	}
	for _, op := range t.leg().Ops {
		said += " | " + op.Value.Text
	}
	isOfState := !slices.ContainsFunc(ops, func(op modelOp) bool { return op.Value != "" || !needsElement(op.Op) || op.Op == "visible" })
	for _, given := range givenValue.FindAllString(text, -1) {
		if given = strings.Trim(given, `"“”`); !hasPhrase(said, given) && (!isOfState || !strings.Contains(text, `"`+given+`"`)) {
			return stuckf("the answer does not check %q", given)
		}
	}
	if slices.ContainsFunc(ops, func(op modelOp) bool { return op.Op == "noText" }) && !denial.MatchString(text) {
		return stuckf("the step does not say that a text is absent")
	}
	return nil
}

func (t *trip) apply(op modelOp, element target) error {
	value := intent.Value{Text: op.Value}
	planned := func(do deed, why *stuck) error {
		if why != nil {
			return why
		}
		return do()
	}
	switch op.Op {
	case "open":
		return t.do(script.Op{Kind: script.Visit, Value: script.Value{Text: op.Value}})
	case "click":
		return t.sendOrClick(element)
	case "tick", "untick":
		return t.set(element, script.Op{Kind: script.Tick, Not: op.Op == "untick"})
	case "enter":
		return t.set(element, script.Op{Kind: script.Enter, Value: t.literalFor(intent.Intent{Value: value}, element.node, formOf(element.node, t.page))})
	case "choose":
		return planned(t.planChoice(intent.Intent{Value: value}, element, t.page))
	case "text", "noText":
		return planned(t.planText(intent.Intent{Kind: intent.See, Value: value, Not: op.Op == "noText"}, t.page))
	case "contains":
		return t.containing(element, intent.Intent{Value: value})()
	case "value":
		return planned(t.planFieldValue(intent.Intent{Value: value}, element))
	case "visible":
		return t.expectOf(element, script.Op{Kind: script.Visible}, true, "")
	case "enabled", "disabled":
		return t.expectOf(element, script.Op{Kind: script.Enabled, Not: op.Op == "disabled"}, !element.Disabled, "it is not")
	case "checked", "unchecked":
		return t.expectOf(element, script.Op{Kind: script.Checked, Not: op.Op == "unchecked"}, element.Checked, "it is not")
	case "accepted", "refused":
		return planned(t.planVerdict(intent.Intent{Not: op.Op == "refused"}))
	}
	return fmt.Errorf("the model's operation %q is not known", op.Op)
}
