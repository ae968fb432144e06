// Package integration emits tests of a service through its interface.
//
// Those from an API description are complete, in Go or in Python. From stories
// there is a godog suite, in which people write the bodies of the steps.
package integration

import (
	_ "embed"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/pyapi"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/plugin/internal/godogs"
	"github.com/qagen/qagen/scenario/flow"
)

const name = "integration"

var (
	//go:embed static/suite.go.txt
	suiteFile string
	//go:embed static/world.go.txt
	worldFile string
	//go:embed static/service.go.txt
	serviceFile string
)

// Go gives the emitter of the package integration in the output folder. It needs Gherkin.
func Go() plugin.Emitter {
	suite := godogs.Suite{
		Name: name, LeavesOut: flow.Tag,
		Stories: map[string]string{"suite_test.go": suiteFile, "world_test.go": worldFile},
		API:     map[string]string{"service_test.go": serviceFile},
	}
	return plugin.Emitter{
		Name: name, Language: string(codegen.Go), Doc: "a godog suite of what a service does with requests", Suits: showsInService, Emit: suite.Emit,
		Focus: "These are integration tests. Say what is asked of the service, and what it answers, stores or sends on. Name no screen or control.",
	}
}

// Python gives the emitter of pytest tests for API descriptions.
func Python() plugin.Emitter {
	return plugin.Emitter{
		Name: name, Language: string(codegen.Python), Doc: "in Python, pytest with httpx from an API description", Emit: pyapi.Emit,
		Suits: func(r parse.Requirement, _ parse.Criterion, _ coverage.Obligation) bool { return r.Operation != nil },
	}
}

var looks = lazy.Regexp(`(?i)\b(buttons?|icons?|tooltips?|fonts?|colou?red|highlight(s|ed)?|layout|animat\w+|spinners?|hover\w*|scroll\w*|` +
	`focus(ed)?|checkbox(es)?|drop-?downs?|sidebar|modal|dialog|pop-?up|toast|gr[ae]yed|strikethrough|\d+ ?px|screen readers?|responsive)\b`)

// showsInService is false where each outcome is a matter of how a screen looks.
func showsInService(r parse.Requirement, _ parse.Criterion, o coverage.Obligation) bool {
	if r.Operation != nil || o.Sketch == nil || o.Sketch.Manual {
		return true
	}
	outcomes := 0
	for _, step := range o.Sketch.Steps {
		if step.Keyword != parse.Then {
			continue
		}
		if outcomes++; !looks.MatchString(step.Text) {
			return true
		}
	}
	return outcomes == 0
}
