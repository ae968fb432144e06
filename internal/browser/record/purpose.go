package record

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/lazy"
)

func formOf(n *dom.Node) *dom.Node {
	if form := n.Page().ByID(n.Attr("form")); form.Is("form") {
		return form
	}
	return n.Within("form")
}

func (s *surveyed) fieldsOf(form *dom.Node) string {
	const most = 6
	var names []string
	for _, n := range form.Descendants() {
		if name := s.clean(cmp.Or(n.Attr("name"), n.Attr("id"))); n.Is("input", "select", "textarea") && name != "" && kindOf(n) != pressable && n.InputType() != "hidden" {
			names = append(names, name)
		}
	}
	names = slices.Compact(names)
	return strings.Join(names[:min(most, len(names))], " ")
}

func submits(n *dom.Node) bool {
	kind := strings.ToLower(n.Attr("type"))
	return formOf(n) != nil && (n.Is("button") && kind != "button" && kind != "reset" || n.Is("input") && (kind == "submit" || kind == "image"))
}

func (s *surveyed) effectOf(n *dom.Node) string {
	switch href := n.Attr("href"); {
	case n.Is("a") && href != "" && href != "#" && !strings.HasPrefix(href, "javascript:"):
		return s.destination(href)
	case submits(n):
		return "submit " + s.destination(cmp.Or(n.Attr("formaction"), formOf(n).Attr("action")))
	case strings.EqualFold(n.Attr("type"), "reset"):
		return "reset"
	}
	return s.clean(n.Attr("data-action"))
}

var secretKey = lazy.Regexp(`(?i)token|key|secret|pass|sig|auth|session|sid|code|csrf|nonce|state|otp`)

// destination gives a link without its host, which changes from run to run, and without secrets.
func (s *surveyed) destination(link string) string {
	const longestValue = 16
	parsed, err := url.Parse(link)
	if err != nil || parsed.Opaque != "" {
		scheme, _, _ := strings.Cut(link, ":")
		return s.clean(scheme) + ":"
	}
	text, query, joiner := parsed.Path, parsed.Query(), "?"
	text, _, _ = strings.Cut(text, ";")
	for _, key := range slices.Sorted(maps.Keys(query)) {
		if text, joiner = text+joiner+key, "&"; !secretKey.MatchString(key) && len(query.Get(key)) <= longestValue {
			text += "=" + query.Get(key)
		}
	}
	if parsed.Fragment != "" && !strings.Contains(parsed.Fragment, "=") {
		text += "#" + parsed.Fragment
	}
	return s.clean(text)
}

// onlyOf names what an element alone is: no other could take its job.
func (s *surveyed) onlyOf(n *dom.Node) string {
	job := jobOf(n)
	if job == "" {
		if role := singularRole(n); s.roles[role] == 1 && !n.Hidden() && n.Text() != "" {
			return role
		}
		return ""
	}
	within := cmp.Or(formOf(n), s.page.Root)
	if slices.ContainsFunc(within.Descendants(), func(other *dom.Node) bool {
		return other != n && !other.Hidden() && other.Is("input", "button", "select", "textarea") && jobOf(other) == job
	}) {
		return ""
	}
	return job
}

func jobOf(n *dom.Node) string {
	switch {
	case submits(n):
		return "submit"
	case n.Is("textarea", "select"):
		return n.Tag
	case kindOf(n) == field || kindOf(n) == toggle:
		return n.InputType()
	}
	return ""
}

func singularRole(n *dom.Node) string {
	if role := n.Role(); slices.Contains([]string{"alert", "status", "dialog", "alertdialog", "table", "main", "log", "progressbar"}, role) {
		return role
	}
	if n.Has("aria-live") {
		return "status"
	}
	if n.Is("h1", "form") {
		return n.Tag
	}
	return ""
}
