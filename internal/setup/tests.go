package setup

import (
	"context"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/workflow"
)

func (d *documents) testsAdapter() *workflow.Adapter {
	kinds := []workflow.Option{{Value: none, Label: "None: only Gherkin features"}}
	languages := map[string][]workflow.Option{}
	for _, emitter := range d.config.Plugins.Emitters {
		if languages[emitter.Name] == nil {
			kinds = append(kinds, workflow.Option{Value: emitter.Name, Label: emitter.Name + " tests"})
		}
		languages[emitter.Name] = append(languages[emitter.Name], workflow.Option{Value: emitter.Language, Label: emitter.Language + ": " + emitter.Doc})
	}
	// suits refuses tests that the next command could not write.
	suits := func(ctx context.Context, _ string, answers workflow.Answers) error {
		if answers.Text("kind") == none || !answers.Has("documents.paths") {
			return nil
		}
		return d.run(ctx, qagen.Config{Emitter: answers.Text("kind"), EmitterLanguage: answers.Text("language")}, answers.List("documents.paths"), (*qagen.Pipeline).Generate)
	}
	return &workflow.Adapter{Name: "tests", Inputs: []workflow.Step{{
		ID: "kind", Wording: workflow.Wording{Prompt: "Which runnable tests should go with the features?", Default: none}, Choices: kinds, Validate: suits,
	}, {
		ID: "language", Validate: suits,
		Applies: func(answers workflow.Answers) bool { return len(languages[answers.Text("kind")]) > 1 },
		Offer: func(_ context.Context, answers workflow.Answers) ([]workflow.Option, error) {
			return languages[answers.Text("kind")], nil
		},
		Tailor: func(answers workflow.Answers) workflow.Wording {
			return workflow.Wording{Prompt: "In which language?", Default: languages[answers.Text("kind")][0].Value}
		},
	}}}
}
