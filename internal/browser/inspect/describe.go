package inspect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/codegen"
)

// Report describes one page as it is after loading.
type Report struct {
	Outline
	// Warnings are what a tester should know of the load: a redirect, a dialog, a request that failed.
	Warnings []string `json:"warnings"`
	// Failure explains an HTTP status from 400. The outline is then that of the error page.
	Failure string `json:"failure,omitempty"`
	Summary string `json:"summary"`
}

// maxLocated caps the search for locators, whose cost grows with the square of a page's size.
const maxLocated = 300

// Describe opens the base URL, and outlines it with a locator for each control, message and marked element.
func Describe(ctx context.Context, options Options, language codegen.Language) (report Report, err error) {
	session, err := Open(ctx, options)
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	effect, err := session.Goto(ctx, session.base.String())
	if err != nil {
		return Report{}, err
	}
	outline, err := session.Outline(ctx)
	if err != nil {
		return Report{}, err
	}
	wanted := worthLocating(outline)
	if len(wanted) > maxLocated {
		outline.LeftOut = append(outline.LeftOut, fmt.Sprintf("the locators of %d elements, beyond the first %d", len(wanted)-maxLocated, maxLocated))
		wanted = wanted[:maxLocated]
	}
	if err := session.LocateAll(ctx, wanted); err != nil {
		return Report{}, err
	}
	for _, node := range wanted {
		node.Code = node.Locator.Code(language)
		node.NoLocator = node.Locator == nil
	}
	report = Report{Outline: *outline, Warnings: warningsOf(effect), Failure: failureOf(outline.Status), Summary: summaryOf(outline)}
	if landed, err := session.base.Parse(outline.URL); err == nil && strings.Trim(landed.Path, "/") != strings.Trim(session.base.Path, "/") {
		report.Warnings = slices.Insert(report.Warnings, 0, "the address led to "+landed.Path+signInHint(outline))
	}
	return report, nil
}

const useStorageState = "; for a page behind a sign-in, use --storage-state"

func signInHint(outline *Outline) string {
	for node := range outline.All() {
		if node.Field != nil && node.Field.Type == "password" {
			return useStorageState
		}
	}
	return ""
}

// worthLocating puts links last, so that on a long page the cap falls on them.
func worthLocating(outline *Outline) []*Node {
	var first, links []*Node
	for node := range outline.All() {
		switch {
		case node.Role == "link":
			links = append(links, node)
		case node.IsControl(), node.TestID != "", node.TestAttribute != "", slices.Contains(messageRoles, node.Role),
			node.Role != "heading" && len(node.Children) == 0 && node.OwnText && isSteady(node.ID):
			first = append(first, node)
		}
	}
	return append(first, links...)
}

var messageRoles = []string{"alert", "alertdialog", "dialog", "log", "progressbar", "status", "timer"}

func warningsOf(effect Effect) []string {
	var warnings []string
	if effect.Busy != "" {
		warnings = append(warnings, "the page had not come to rest: "+effect.Busy)
	}
	for _, dialog := range effect.Dialogs {
		warnings = append(warnings, fmt.Sprintf("a dialog was dismissed: %s %q", dialog.Type, dialog.Message))
	}
	for _, address := range effect.Blocked {
		warnings = append(warnings, "not opened, since it is on another origin or in a new tab: "+address)
	}
	for _, failure := range effect.Failures {
		warnings = append(warnings, "failed: "+failure)
	}
	return warnings
}

func failureOf(status int) string {
	answer := strings.TrimSpace(fmt.Sprintf("the server answered %d %s", status, http.StatusText(status)))
	switch {
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return answer + useStorageState
	case status >= 500:
		return answer + "; see the application's log"
	case status >= 400:
		return answer + "; check the URL"
	}
	return ""
}

func summaryOf(outline *Outline) string {
	var fields, buttons, links, others, unlocated int
	for node := range outline.All() {
		switch {
		case node.Field != nil:
			fields++
		case node.Role == "button":
			buttons++
		case node.Role == "link":
			links++
		case node.IsControl():
			others++
		}
		if node.NoLocator {
			unlocated++
		}
	}
	summary := words.Count(fields, "field") + ", " + words.Count(buttons, "button") + ", " + words.Count(links, "link")
	if others > 0 {
		summary += ", " + words.Count(others, "other control")
	}
	if unlocated > 0 {
		summary += "; " + words.Count(unlocated, "element") + " with no locator"
	}
	if len(outline.LeftOut) > 0 {
		summary += "; " + words.Count(len(outline.LeftOut), "part") + " left out"
	}
	return summary
}
