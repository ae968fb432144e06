package script

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/plugin/codegen"
)

// Writer turns bodies into source code, whose blocks are indented by tabs.
type Writer struct {
	Language codegen.Language
	// Params are those of the method, with what one caller gives them.
	Params []Param
	// Table and DocString name the parameters that hold a step's attachments.
	Table, DocString string
	// RestName gives the name of the method that holds a Rest.
	RestName func(*Rest) string

	used map[string]bool
	// byModel is true within a body that may allow itself nothing.
	byModel bool
}

// Param is a parameter, with the argument of one call.
type Param struct {
	Name, Argument string
	IsNumber       bool
}

// statements have the TypeScript and the Python of each kind. UI, PAGE, TARGET, VALUE and NUMBER
// stand for expressions, and NOT for a negation.
var statements = map[Kind][2]string{
	Open:         {"UI.open(VALUE)", "UI.open(VALUE)"},
	Visit:        {"UI.visit(VALUE)", "UI.visit(VALUE)"},
	Reload:       {"UI.reload()", "UI.reload()"},
	Back:         {"PAGE.goBack()", "PAGE.go_back()"},
	Click:        {"TARGET.click()", "TARGET.click()"},
	Hover:        {"TARGET.hover()", "TARGET.hover()"},
	Press:        {"PAGE.keyboard.press(VALUE)", "PAGE.keyboard.press(VALUE)"},
	Enter:        {"UI.enter(TARGET, VALUE)", "UI.enter(TARGET, VALUE)"},
	Choose:       {"UI.choose(TARGET, VALUE)", "UI.choose(TARGET, VALUE)"},
	ChooseOther:  {"UI.chooseOtherThan(TARGET, LISTED)", "UI.choose_other_than(TARGET, LISTED)"},
	Tick:         {"UI.tick(TARGET)", "UI.tick(TARGET)"},
	Leave:        {"UI.leave(TARGET)", "UI.leave(TARGET)"},
	Submit:       {"UI.submit(TARGET)", "UI.submit(TARGET)"},
	SubmitByKey:  {"UI.submitByKey(TARGET)", "UI.submit_by_key(TARGET)"},
	AcceptDialog: {"UI.acceptNextDialog()", "UI.accept_next_dialog()"},
	Supply:       {"UI.supply(TARGET, VALUE)", "UI.supply(TARGET, VALUE)"},
	Text:         {"UI.expectText(VALUE)", "UI.expect_text(VALUE)"},
	Heading:      {"UI.expectHeading(VALUE)", "UI.expect_heading(VALUE)"},
	Dialog:       {"UI.expectDialog(VALUE)", "UI.expect_dialog(VALUE)"},
	NoControl:    {"UI.expectNoControl(VALUE)", "UI.expect_no_control(VALUE)"},
	Verdict:      {"UI.expectForm(VALUE)", "UI.expect_form(VALUE)"},
	Rested:       {"UI.expectLoaded()", "UI.expect_loaded()"},
	Title:        {"expect(PAGE).NOTtoHaveTitle(UI.phrase(VALUE))", "expect(PAGE).NOTto_have_title(UI.phrase(VALUE))"},
	Path:         {"expect(PAGE).NOTtoHaveURL(UI.path(VALUE))", "expect(PAGE).NOTto_have_url(UI.path(VALUE))"},
	Address:      {"expect(PAGE).NOTtoHaveURL(UI.phrase(VALUE))", "expect(PAGE).NOTto_have_url(UI.phrase(VALUE))"},
	Contains: {
		"expect(TARGET).NOTtoContainText(UI.phrase(VALUE), { useInnerText: true })",
		"expect(TARGET).NOTto_contain_text(UI.phrase(VALUE), use_inner_text=True)",
	},
	HasValue: {"expect(TARGET).NOTtoHaveValue(VALUE)", "expect(TARGET).NOTto_have_value(VALUE)"},
	Visible:  {"expect(TARGET).NOTtoBeVisible()", "expect(TARGET).NOTto_be_visible()"},
	Enabled:  {"expect(TARGET).toBeEnabled()", "expect(TARGET).to_be_enabled()"},
	Checked:  {"expect(TARGET).NOTtoBeChecked()", "expect(TARGET).NOTto_be_checked()"},
	Focused:  {"expect(TARGET).NOTtoBeFocused()", "expect(TARGET).NOTto_be_focused()"},
	Items:    {"expect(UI.itemsOf(TARGET)).NOTtoHaveCount(NUMBER)", "expect(UI.items_of(TARGET)).NOTto_have_count(NUMBER)"},
}

// opposites are for the kinds whose negation is a statement of its own.
var opposites = map[Kind][2]string{
	Tick:    {"UI.untick(TARGET)", "UI.untick(TARGET)"},
	Text:    {"UI.expectNoText(VALUE)", "UI.expect_no_text(VALUE)"},
	Heading: {"UI.expectNoHeading(VALUE)", "UI.expect_no_heading(VALUE)"},
	Enabled: {"expect(TARGET).toBeDisabled()", "expect(TARGET).to_be_disabled()"},
}

// Body gives the statements of a method.
func (w *Writer) Body(body Body) string {
	text := ""
	if w.byModel = body.ByModel; w.byModel {
		text = w.either("// ", "# ") + codegen.ByModel + "\n"
	}
	// The start has the values of other steps, so no parameter stands in for them.
	plain := Writer{Language: w.Language, RestName: w.RestName, byModel: w.byModel}
	switch {
	case len(body.Start) == 1 && body.Start[0].Kind == Open:
		text += w.statement(w.self() + w.either(".ui.startAt(", ".ui.start_at(") + plain.value(body.Start[0].Value) + ")")
	case len(body.Start) > 0:
		text += w.block(w.self()+w.either(".ui.isBlank", ".ui.is_blank"), plain.Ops(body.Start))
	case len(body.Ops) == 0:
		text += w.either("// This step asks for nothing to be done.\n", "pass  # This step asks for nothing to be done.\n")
	}
	return text + w.Ops(body.Ops)
}

// Ops gives a statement for each operation.
func (w *Writer) Ops(ops []Op) string {
	var text strings.Builder
	for _, op := range ops {
		if op.Rest != nil {
			call := w.statement(w.self() + "." + w.RestName(op.Rest) + "()")
			if op.Rest.OnlyIfEntered {
				call = w.block(w.self()+w.either(".ui.hasEntered", ".ui.has_entered"), call)
			}
			text.WriteString(call)
		}
		if !w.byModel && slices.ContainsFunc(op.Target, func(step locator.Step) bool { return step.By == locator.CSS }) {
			text.WriteString(w.either("// ", "# ") + "qagen:allow css-selector: no role, label or test ID tells this element from others\n")
		}
		switch op.Kind {
		case Complete:
		case AcceptDialog:
			text.WriteString(strings.TrimPrefix(w.statement(w.expression(op)), "await "))
		default:
			text.WriteString(w.statement(w.expression(op)))
		}
	}
	return text.String()
}

func (w *Writer) expression(op Op) string {
	forms, negation := statements[op.Kind], ""
	if opposite, found := opposites[op.Kind]; found && op.Not {
		forms = opposite
	} else if op.Not {
		negation = w.either("not.", "not_")
	}
	form := w.either(forms[0], forms[1])
	if op.Kind == Supply && op.Value.Form == Literal && op.Value.Text == "" {
		form = strings.Replace(form, ", VALUE", "", 1)
	}
	value := ""
	if strings.Contains(form, "VALUE") {
		value = w.value(op.Value)
	} else if strings.Contains(form, "NUMBER") {
		value = w.number(op.Value.Text)
	}
	listed := slices.Clone(op.Listed)
	for i, text := range listed {
		listed[i] = w.text(text)
	}
	// A replacer does not read what it has put in, so a page's words cannot pass for a mark.
	return strings.NewReplacer(
		"UI", w.self()+".ui", "PAGE", w.self()+".page", "TARGET", w.target(op.Target), "NOT", negation,
		"VALUE", value, "NUMBER", value, "LISTED", "["+strings.Join(listed, ", ")+"]",
	).Replace(form)
}

func (w *Writer) target(target locator.Locator) string {
	return w.self() + ".page." + target.Code(w.Language)
}

func (w *Writer) statement(expression string) string {
	return w.either("await "+expression+";\n", expression+"\n")
}

func (w *Writer) block(condition, statements string) string {
	inner := "\t" + strings.ReplaceAll(strings.TrimSuffix(statements, "\n"), "\n", "\n\t") + "\n"
	return w.either("if ("+condition+") {\n"+inner+"}\n", "if "+condition+":\n"+inner)
}

func (w *Writer) self() string { return w.either("this", "self") }

func (w *Writer) either(typeScript, python string) string {
	if w.Language == codegen.Python {
		return python
	}
	return typeScript
}
