package pyapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/httpsteps"
	"github.com/qagen/qagen/scenario/results"
)

// verdicts has scenarios for scriptOf, each with the status that it must get.
type verdicts struct {
	texts []string
	want  []results.Status
}

func (v *verdicts) add(want results.Status, template string, fillings ...string) {
	for _, filling := range fillings {
		v.texts, v.want = append(v.texts, "I am authorized; "+fmt.Sprintf(template, filling)), append(v.want, want)
	}
}

func (v *verdicts) addSchemaChecks() {
	const echo = `a request to "POST /echo"; I send it with the body set to {%s}; the response matches the API description`
	v.add(results.Passed, echo,
		`"whole": 2.0, "ratio": 0.15, "short": "日本", "code": "É1", "level": 1.0, "day": "2024-02-29", "moment": "2024-01-02t03:04:05.123456789+05:30"`,
		`"short": null, "link": "urn:x", "address": "10.0.0.1", "bytes": "YQ==", "tags": ["a", "b"], "closed": {}, "counts": {"a": 1}`,
		`"merged": {"id": 1, "name": "a"}, "either": 6, "other": 1, "pet": {"kind": "Cat", "lives": 9}, "unlisted": null`)
	v.add(results.Failed, echo,
		`"whole": true`, `"whole": 1.5`, `"whole": 2147483648`, `"whole": null`, `"ratio": 0`, `"ratio": 1.05`, `"ratio": 0.16`, `"short": ""`, `"short": "abc"`,
		`"code": "é1"`, `"code": "A1\n"`, `"code": "A٣"`, `"level": true`, `"day": "2023-02-29"`, `"moment": "2024-01-02T03:04:05"`, `"link": "/here"`,
		`"address": "::1"`, `"bytes": "a"`, `"tags": ["a", "a"]`, `"tags": ["a", "b", "c"]`, `"tags": [1]`, `"closed": {"x": 1}`, `"closed": {"pin": "1"}`,
		`"counts": {"a": "1"}`, `"merged": {"id": 1}`, `"merged": {"id": 1, "name": "ab"}`, `"either": 1`, `"other": "a"`, `"pet": {"kind": "Cat"}`,
		`"pet": {"kind": "Fish"}`, `"passwordHash": "x"`)
}

func (v *verdicts) addComparisons() {
	const compare = `a request to "POST /echo"; I send it with the body set to {"moment": "2024-01-01T12:00:00Z", "tags": ["a", "b"], "whole": 1, "ratio": "0.50",` +
		` "list": ["${times(2)}", "${count(5)}"], "word": "${word}$${x}", "day": "${leap+1y}"}; the response has %s`
	v.add(results.Passed, compare, `"moment" equal to "2024-01-01T13:30:00+01:30"`, `"tags" equal to ["b", "a"]`, `"ratio" equal to 0.5`, `"absent" equal to 0`,
		`"list" equal to [5, 6]`, `"word" equal to "${word}$${x}"`, `"day" equal to "${leap+1y}"`)
	v.add(results.Failed, compare, `"moment" equal to "2024-01-01T12:00:00+01:00"`, `"tags" equal to ["a"]`, `"whole" equal to true`, `"absent" equal to 1`, `"whole" equal to null`)
}

func (v *verdicts) addLists() {
	styles := []string{"link", "cursor", "page", "offset"}
	const listed = `a "note" exists as "a"; 3 "note" resources exist; a "note" exists as "z"; a request to "GET /paged/%s"; I send it; `
	v.add(results.Passed, listed+`the page has 2 items; the list includes the "z"; the list has ["a", "z"] in this order; the pages hold each "note" once; `+
		`"total" counts the items of all pages; "pages" counts the pages; the page is in ascending order of "id"; the "z" is listed`, styles...)
	v.add(results.Failed, listed+`the list leaves out the "z"`, styles...)
	v.add(results.Skipped, `a request to "GET /paged/%s"; I send it; every item has "name" equal to "Theirs"`, "endless")
	v.add(results.Failed, fmt.Sprintf(listed, "offset")+"%s", `the list has ["z", "a"] in this order`, `the page is in descending order of "id"`, `the page has 1 item`,
		`"pages" counts the items of all pages`, `"total" counts the pages`, `the page starts 1 item into the list`, `every item has "name" equal to "Theirs"`,
		`the "a" is gone`, `the "a" is not listed`, `the "a" no longer has its "name"`, `the "a" has "name" equal to "x"`, `the Location header leads to the "a"`)
}

// addRequests checks only the status. What counts is that both runs send the same.
func (v *verdicts) addRequests() {
	const ok = "; the status is 200"
	for _, value := range []string{`"a&b=c#/ é$${d}"`, `["a b", "c,d"]`, `{"x": 1, "y": [true]}`, `1.50`, `0.0000001`, `99999999999999999999`} {
		inputs := strings.ReplaceAll(`{"simple": V, "label": V, "matrix": V, "form": V, "joined": V, "pipes": V, "deep": V, "json": V, "X-Extra": V, "theme": V}`, "V", value)
		v.add(results.Passed, `a request to "GET /wire/{simple}/{label}/{matrix}"; I send it with %s`+ok, inputs)
	}
	v.add(results.Passed, `a request to "POST /wire/body"; its content type is "%s"; I send it with the body set to {"a\"": [1, "\u0000 "], "b": {"c": null}, "photo": "", "scan": "s", "text": "t"}`+ok,
		"application/json", "application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
	v.add(results.Passed, `a request to "POST /wire/body" with:; "a.b" is set to 1; "c" is set to 2; "c" is left out; I send it %s`+ok,
		`with the raw body "${body} x"`, `labelled as "text/xml"`, `without the body`, `with "query:q" set to null`, `as the "admin" user`)
	for _, path := range []string{"GET /wire/basic", "GET /wire/keys", "POST /wire/body"} {
		v.add(results.Passed, `a request to "`+path+`"; I send it with %s credentials`+ok, "no", "wrong", "empty", "shortened", "lengthened", "recased")
	}
	v.add(results.Passed, `a request to "GET /wire/basic"; I send it with %s credentials`+ok, "misnamed", "mislabelled")
	v.add(results.Skipped, `a request to "GET /wire/keys"; I send it with %s credentials`+ok, "misnamed", "mislabelled")
}

func (v *verdicts) addMishaps() {
	v.add(results.Failed, `a request to "GET /%s"; I send it; the status is a success`, "away", "drop", "leak")
	v.add(results.Skipped, "%s", `a request to "GET /events"; I send it`, `a request to "GET /notes"; I send it as the "other" user`,
		`@destructive; a request to "DELETE /notes"; I send it`, `it is skipped because "it is"`)
	v.add(results.Blocked, `a request to "DELETE /notes/{id}"; I send it with %s`, `"id" set to ""`, `"id" set to ".."`, `{"id": 1, "header:X": "a\nb"}`, `"id" set to "${env.HOME}"`)
	v.add(results.Blocked, `a request to "GET /notes"; I send it as the "admin" user; %s`, "the status is a client error", "there is no server error")
	v.add(results.Blocked, `a request to "POST /notes" with:; I send it with "other" set to %s; the status is 400`, "1", "2")
}

func TestPythonGivesTheVerdictsAndSendsTheRequestsOfTheGoSteps(t *testing.T) {
	t.Parallel()
	var v verdicts
	v.addSchemaChecks()
	v.addComparisons()
	v.addLists()
	v.addRequests()
	v.addMishaps()
	dir, forPython, forGo := t.TempDir(), newLab(t), newLab(t)
	generate(t, dir, "lab.yaml", qagen.Config{Generator: scriptOf(t, v.texts...)})

	got := pytest(t, dir, forPython, variables{"QAGEN_CREDENTIAL": "basic=ada:Pass\nquery=a&b\nadmin/token=root"})
	inGo := godog(t, dir, forGo,
		httpsteps.Credential{Scheme: "basic", Secret: "ada:Pass"}, httpsteps.Credential{Scheme: "query", Secret: "a&b"}, httpsteps.Credential{Role: "admin", Scheme: "token", Secret: "root"})
	require.Len(t, got.statuses, len(v.want), got.output)
	for i, want := range v.want {
		assert.Equal(t, want, got.statuses[i], "in Python: %s", v.texts[i])
		assert.Equal(t, want, inGo[i], "in Go: %s", v.texts[i])
	}
	assert.Equal(t, forGo.wire, forPython.wire)
	assert.NotContains(t, forPython.calls, "GET /v1/wire/followed")
	assert.Equal(t, map[int]note{1: {1, "Theirs"}}, forPython.notes)
}

func TestGeneratedGraphQLTestsGetTheVerdictsOfTheGoSteps(t *testing.T) {
	t.Parallel()
	dir, service := t.TempDir(), newLab(t)
	generate(t, dir, "pets.graphql", qagen.Config{})
	got := pytest(t, dir, service, nil)
	assert.ElementsMatch(t, godog(t, dir, newLab(t)), got.statuses, got.output)
	assert.Subset(t, got.statuses, []results.Status{results.Passed, results.Failed, results.Skipped})
	assert.Contains(t, got.output, `mutation addPet does not answer with the "name" that was sent`)
	assert.Len(t, service.notes, 1)
}

func TestAwkwardTextArrivesAsItWasWritten(t *testing.T) {
	t.Parallel()
	dir, forPython, forGo := t.TempDir(), newLab(t), newLab(t)
	generate(t, dir, "awkward.yaml", qagen.Config{})
	assert.ElementsMatch(t, godog(t, dir, forGo), pytest(t, dir, forPython, nil).statuses)
	// The optional fields get random text.
	fixed := func(l *lab) []string {
		return slices.DeleteFunc(l.wire, func(request string) bool { return strings.Contains(strings.ToLower(request), `"none":"`) })
	}
	sent := fixed(forPython)
	assert.ElementsMatch(t, fixed(forGo), sent)
	for _, value := range []string{`"${env.HOME}"`, `"\"\"\"\\"`, "\"`ls`\\n'''\"", `"{x}%s <value>"`, `"<b>":"two"`, "/wire/%E6%97%A5%E6%9C%AC/x%2Fy%20z"} {
		assert.Contains(t, strings.Join(sent, "\n"), value)
	}
}
