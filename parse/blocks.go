package parse

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/blocks/bridge"
	"github.com/qagen/qagen/internal/extract"
)

func init() { bridge.FromBlocks = fromBlocks }

// fromBlocks is documented at intake.FromBlocks.
func fromBlocks(ctx context.Context, name string, tree blocks.Document) (Document, []Diagnostic, error) {
	if err := tree.CheckLimits(); err != nil {
		return Document{}, nil, named(name, fmt.Errorf("%w: %w", ErrTooLarge, err))
	}
	found, err := extract.Extract(ctx, tree)
	if err != nil {
		return Document{}, nil, named(name, err)
	}
	file := sourceFile(name)
	diagnostics := file.skipNotes(found.Skipped)
	documents := []Document{{Path: name, Key: documentKey(name, found.Title), Title: found.Title, Language: found.Language, skipped: found.Skipped}}
	labels := newLabeller(documents[0].Key, found.Requirements)
	for _, requirement := range found.Requirements {
		converted := file.requirement(requirement)
		labels.label(&converted, requirement)
		documents[0].Requirements = append(documents[0].Requirements, converted)
	}
	diagnostics = append(diagnostics, AssignIDs(documents)...)
	documents[0].Passages = file.passages(found, documents[0].Requirements, labels)
	if len(found.Requirements) == 0 {
		return documents[0], diagnostics, named(name, ErrNoRequirements)
	}
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Position.Page, b.Position.Page), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return documents[0], diagnostics, nil
}

// sourceFile converts the extractor's findings, which know no file name.
type sourceFile string

func (f sourceFile) position(at blocks.Position) Position {
	return Position{File: string(f), Page: at.Page, Line: at.Line, Column: at.Column}
}

func (f sourceFile) requirement(found *extract.Requirement) Requirement {
	requirement := Requirement{
		Title:       found.Title,
		Description: found.Description,
		Story:       (*Story)(found.Story),
		Priority:    Priority(found.Priority),
		Position:    f.position(found.Position),
		Criteria:    make([]Criterion, 0, len(found.Criteria)),
	}
	if found.Topic != "" {
		requirement.Title = found.Topic + ": " + found.Title
	}
	for _, criterion := range found.Criteria {
		requirement.Criteria = append(requirement.Criteria, f.criterion(criterion))
	}
	for _, table := range found.Tables {
		requirement.Tables = append(requirement.Tables, *f.table(&table))
	}
	return requirement
}

func (f sourceFile) criterion(found extract.Criterion) Criterion {
	criterion := Criterion{
		Title:    found.Title,
		Text:     found.Text,
		Position: f.position(found.Position),
		Priority: Priority(found.Priority),
		Items:    found.Items,
		Table:    f.table(found.Table),
		Diagram:  found.Diagram,
		Sample:   (*DocString)(found.Sample),
		Tags:     found.Tags,
	}
	for _, step := range found.Steps {
		criterion.Steps = append(criterion.Steps, Step{
			Keyword:   Keyword(step.Phase),
			But:       step.But,
			Text:      step.Text,
			DocString: (*DocString)(step.DocString),
			Table:     step.Table,
		})
	}
	return criterion
}

func (f sourceFile) table(found *extract.Table) *Table {
	if found == nil {
		return nil
	}
	return &Table{Caption: found.Caption, Header: found.Header, Rows: found.Rows, Position: f.position(found.Position)}
}
