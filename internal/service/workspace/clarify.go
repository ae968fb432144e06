package workspace

import (
	"cmp"
	"context"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/clarify"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/workflow"
)

// Clarify gives the interview about the questions that [Workspace.Plan] lists. Completing
// it writes the project's answers file, so whoever does that checks the scope to generate.
func (w *Workspace) Clarify(ctx context.Context, paths []string) (interview *workflow.Workflow, err error) {
	err = w.within(ctx, Source{Paths: paths}, service.Settings{}, func(v *visit) error {
		result, err := v.run(ctx, (*qagen.Pipeline).Parse)
		if err != nil {
			return err
		}
		name, _, err := v.root.locate("the setting answers", cmp.Or(v.project.Answers, answersfile.Name))
		if err != nil {
			return err
		}
		for i, document := range result.Plan.Documents { // The interview may go on where the root has another place.
			result.Plan.Documents[i].Path = v.root.shown(document.Path)
		}
		file := clarify.File{Folder: v.root.Name(), Name: name, Shown: name}
		interview, err = clarify.Open(ctx, clarify.Config{Documents: result.Plan.Documents, Coverage: v.config.Coverage, File: file})
		return err
	})
	return interview, err
}
