package heal_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/dom/domtest"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/scenario/results"
)

// screen is what the application shows at one path.
type screen struct {
	html string
	// early is shown until lateMs have passed. Pending names the request that it waits for, if any.
	early, pending string
	lateMs         int
	// requests are like "POST /api/order 500", and uncaught is an error of a script.
	requests []string
	uncaught string
	// refusal fails the navigation.
	refusal string
	// redirect is the path that is shown instead.
	redirect string
}

// player plays a test of a few kinds of statement against fixed pages, and writes its trace as Playwright would.
type player struct {
	site      map[string]screen
	helpers   string
	file      string
	path      string
	arrived   bool
	clock     int
	limit     int
	calls     int
	events    bytes.Buffer
	exchanges bytes.Buffer
}

var (
	gotoLine   = regexp.MustCompile(`^await page\.goto\('(.*?)'`)
	actionLine = regexp.MustCompile(`^await (.+)\.(click|fill)\((?:'(.*?)')?`)
	expectLine = regexp.MustCompile(`^await expect\((.+)\)\.(toHaveText|toBeVisible|toBeHidden)\((?:'(.*?)')?`)
	limitLine  = regexp.MustCompile(`^test\.setTimeout\(([\d_]+)`)
	timeoutOf  = regexp.MustCompile(`timeout: ([\d_]+)`)
	stepOf     = regexp.MustCompile(`\.(locator|getBy\w+)\('(.*?)'(?:, \{(?: name: '(.*?)',?)?( exact: true)? \})?\)`)
	matchers   = map[string]string{"toHaveText": "to.have.text", "toBeVisible": "to.be.visible", "toBeHidden": "to.be.hidden"}
	ways       = map[string]locator.By{
		"locator": locator.CSS, "getByRole": locator.Role, "getByLabel": locator.Label, "getByTestId": locator.TestID,
		"getByText": locator.Text, "getByPlaceholder": locator.Placeholder,
	}
)

func milliseconds(digits string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(digits, "_", ""))
	return n
}

func (p *player) play(statement string, line int) *results.Failure {
	timeout := 5000
	if found := timeoutOf.FindStringSubmatch(statement); found != nil {
		timeout = milliseconds(found[1])
	}
	if found := limitLine.FindStringSubmatch(statement); found != nil {
		p.limit = milliseconds(found[1])
	} else if found := gotoLine.FindStringSubmatch(statement); found != nil {
		return p.open(found[1], line)
	} else if found := expectLine.FindStringSubmatch(statement); found != nil {
		return p.call("expect", matchers[found[2]], p.selectorOf(found[1]), found[3], timeout, line)
	} else if found := actionLine.FindStringSubmatch(statement); found != nil {
		return p.call(found[2], "", p.selectorOf(found[1]), found[3], timeout, line)
	}
	return nil
}

// selectorOf reads a chain of locators, or the call of a helper that gives one.
func (p *player) selectorOf(code string) string {
	if name, isHelper := strings.CutSuffix(code, "(page)"); isHelper {
		code = regexp.MustCompile(`const ` + name + ` = .*`).FindString(p.helpers)
	}
	var chain locator.Locator
	for _, found := range stepOf.FindAllStringSubmatch(code, -1) {
		step := locator.Step{By: ways[found[1]], Value: found[2], Exact: found[4] != ""}
		if step.By == locator.Role {
			step.Role, step.Value = found[2], found[3]
		}
		chain = append(chain, step)
	}
	return chain.Selector("")
}

func (p *player) open(path string, line int) *results.Failure {
	p.path, p.arrived = cmp.Or(p.site[path].redirect, path), false
	to := p.site[p.path]
	if to.refusal != "" {
		return &results.Failure{Cause: "page.goto: " + to.refusal, Detail: "Error: page.goto: " + to.refusal}
	}
	p.begin("goto", fmt.Sprintf(`"url":%q`, path), line)
	p.request("document", "GET "+path+" 200", 5)
	for _, request := range to.requests {
		p.request("fetch", request, 5)
	}
	if to.uncaught != "" {
		fmt.Fprintf(&p.events, `{"type":"event","method":"pageError","time":%d,"params":{"error":{"error":{"message":%q}}}}`+"\n", p.clock, to.uncaught)
	}
	p.end(10, "")
	return nil
}

func (p *player) call(method, matcher, selector, text string, timeout, line int) *results.Failure {
	params := fmt.Sprintf(`"selector":%q,"timeout":%d,"expression":%q`, selector, timeout, matcher)
	if method == "fill" {
		params += fmt.Sprintf(`,"value":%q`, text)
	} else if text != "" {
		params += fmt.Sprintf(`,"expectedText":[{"string":%q}]`, text)
	}
	p.begin(method, params, line)
	at, outOfTime := p.site[p.path], p.clock+timeout > p.limit
	patience, took := min(timeout, p.limit-p.clock), 10
	if !p.arrived && at.lateMs <= patience {
		p.arrived, took = true, took+at.lateMs
	} else if !p.arrived && at.pending != "" {
		p.request("fetch", at.pending+" 0", patience)
	}
	html := at.html
	if !p.arrived {
		html = at.early
	}
	page, _ := domtest.Parse("http://shop.test"+p.path, html)
	found, _ := page.Select(selector)
	p.log("waiting for " + selector)
	if len(found) > 0 {
		p.log("locator resolved to <" + found[0].Tag + ">")
	}
	fmt.Fprintf(&p.events, `{"type":"frame-snapshot","snapshot":{"callId":"%d","phase":"after","frameId":"f","isMainFrame":true,"frameUrl":%q,"html":%s}}`+"\n",
		p.calls, page.URL, snapshotOf(page.Root))
	failure := p.judge(found, matcher, text)
	if failure == nil {
		p.end(took, "")
		return nil
	}
	failure.Cause, failure.Stack = method+" failed for "+selector, []results.Frame{{File: p.file, Line: line}}
	failure.Detail = cmp.Or(failure.Detail, fmt.Sprintf("Timeout %dms exceeded", timeout))
	if p.end(patience, failure.Detail); outOfTime {
		failure.Detail = fmt.Sprintf("Test timeout of %dms exceeded.\n\n%s", p.limit, failure.Detail)
	}
	return failure
}

func (p *player) judge(found []*dom.Node, matcher, text string) *results.Failure {
	shown := slices.ContainsFunc(found, func(n *dom.Node) bool { return !n.Hidden() })
	switch {
	case len(found) > 1:
		return &results.Failure{Detail: "strict mode violation"}
	case matcher == "to.be.hidden" && shown:
		return &results.Failure{Expected: "hidden", Got: "visible"}
	case matcher == "to.be.hidden":
	case !shown:
		return &results.Failure{}
	case matcher == "" && found[0].Disabled():
		p.log("element is not enabled")
		return &results.Failure{}
	case matcher == "" && text != "" && found[0].InputType() == "checkbox":
		return &results.Failure{Detail: `Input of type "checkbox" cannot be filled`}
	case matcher == "to.have.text" && found[0].Text() != text:
		return &results.Failure{Expected: strconv.Quote(text), Got: strconv.Quote(found[0].Text())}
	}
	return nil
}

func (p *player) begin(method, params string, line int) {
	p.calls++
	fmt.Fprintf(&p.events, `{"type":"before","callId":"%d","startTime":%d,"class":"Frame","method":%q,"params":{%s},"stack":[{"file":%q,"line":%d}]}`+"\n",
		p.calls, p.clock, method, params, "/ci/"+p.file, line)
}

func (p *player) log(message string) {
	fmt.Fprintf(&p.events, `{"type":"log","callId":"%d","message":%q}`+"\n", p.calls, message)
}

func (p *player) end(took int, message string) {
	if p.clock += took; message != "" {
		message = fmt.Sprintf(`,"error":{"message":%q}`, message)
	}
	fmt.Fprintf(&p.events, `{"type":"after","callId":"%d","endTime":%d%s}`+"\n", p.calls, p.clock, message)
}

func (p *player) request(kind, request string, took int) {
	parts := strings.Fields(request)
	if strings.HasPrefix(parts[1], "/") {
		parts[1] = "http://shop.test" + parts[1]
	}
	fmt.Fprintf(&p.exchanges, `{"type":"resource-snapshot","snapshot":{"time":%d,"_monotonicTime":%d,"_resourceType":%q,"request":{"method":%q,"url":%q},"response":{"status":%s}}}`+"\n",
		took, p.clock, kind, parts[0], parts[1], parts[2])
}

func snapshotOf(n *dom.Node) string {
	text, _ := json.Marshal(n.Data)
	if n.Tag == "" {
		return string(text)
	}
	attributes, _ := json.Marshal(n.Attributes)
	parts := []string{strconv.Quote(n.Tag), string(attributes)}
	for _, child := range n.Children {
		parts = append(parts, snapshotOf(child))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

func (p *player) archive() []byte {
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for name, content := range map[string][]byte{"trace.trace": p.events.Bytes(), "trace.network": p.exchanges.Bytes()} {
		file, _ := writer.Create(name)
		_, _ = file.Write(content)
	}
	_ = writer.Close()
	return data.Bytes()
}
