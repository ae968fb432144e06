package chat

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/service"
)

var (
	// A wish that is denied does not count: "not in Python".
	deniedPattern     = lazy.Regexp(`(?i)\b(?:not|no|don't use|do not use|without|instead of|rather than)(?: in| too)? [\w#+-]+`)
	languagePattern   = lazy.Regexp(`(?i)\b(?:(pytest|python|httpx)|(typescript|ts)|(golang|godog|testify|(?:in|using|with) go|go(?: \w+)? tests?))\b`)
	foreignPattern    = lazy.Regexp(`(?i)\b(java|javascript|kotlin|ruby|rust|php|junit|jest|cypress|selenium|postman|rspec|csharp|c#)(?:\W|$)`)
	quickPattern      = lazy.Regexp(`(?i)\b(?:quick|smoke|minimal|basic|sanity|happy[- ]paths?)\b`)
	exhaustivePattern = lazy.Regexp(`(?i)\b(?:exhaustive\w*|thorough\w*|comprehensive\w*|in[- ]depth|edge[- ]cases?|extensive\w*)\b`)
	unitPattern       = lazy.Regexp(`(?i)\bunit[- ]tests?\b`)
	pathPattern       = lazy.Regexp(`(?:^|\s)(/[\w{}./-]*[\w}])`)
	documentAddress   = lazy.Regexp(`(?i)\.(?:json|ya?ml|md|txt|pdf|docx|csv|xlsx|graphqls?)(?:$|\?)|openapi|swagger|api-docs`)
)

// wishes gives the settings that the request's own words ask for. The subject is left out, since
// "basic auth" asks for no depth.
func (m message) wishes() (settings service.Settings, foreign string) {
	asked := deniedPattern.ReplaceAllString(addressPattern.ReplaceAllString(m.asked, ""), "")
	if found := languagePattern.FindStringSubmatch(asked); found != nil {
		settings.Lang = []string{"python", "typescript", "go"}[slices.IndexFunc(found[1:], func(group string) bool { return group != "" })]
	} else if found := foreignPattern.FindStringSubmatch(asked); found != nil {
		foreign = found[1]
	}
	switch {
	case exhaustivePattern.MatchString(asked):
		settings.Level = coverage.Exhaustive
	case quickPattern.MatchString(strings.Replace(asked, m.subject, "", 1)):
		settings.Level = coverage.Quick
	}
	if unitPattern.MatchString(asked) {
		settings.Type = "unit"
	}
	if slices.ContainsFunc(m.material(), describesAPI) || documentAddress.MatchString(m.address()) {
		for _, found := range pathPattern.FindAllStringSubmatch(asked, -1) {
			settings.Paths = append(settings.Paths, found[1])
		}
	}
	return settings, foreign
}
