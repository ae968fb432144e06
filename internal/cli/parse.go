package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/parse"
)

// ParseOutput is what "parse --json" prints.
type ParseOutput struct {
	Version     int                `json:"version"`
	Documents   []parse.Document   `json:"documents"`
	Diagnostics []parse.Diagnostic `json:"diagnostics"`
}

func (a *app) parseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "parse PATH...",
		Short: "Show the requirements that were found",
		Long:  "Show the requirements and criteria in each document, with their IDs and lines.",
		Example: `  qagen parse requirements.md
  qagen parse docs/ --exclude archive --json
  cat story.txt | qagen parse -`,
		Args: needsPath,
		RunE: a.runParse,
	}
	a.settings.addParseFlags(command)
	return command
}

func (a *app) runParse(command *cobra.Command, paths []string) error {
	pipeline, inputs, err := a.prepare(command, paths)
	if err != nil {
		return err
	}
	a.progress.start("parse")
	result, err := pipeline.Parse(command.Context(), inputs...)
	a.progress.stop()
	if err != nil {
		return err
	}
	if a.settings.json {
		return finishJSON(a, result, ParseOutput{Version: jsontext.Version, Documents: result.Plan.Documents, Diagnostics: result.Diagnostics})
	}
	for _, document := range result.Plan.Documents {
		writeDocument(a.stdout, document)
	}
	return a.finish(a.stdout, result, found(result.Summary()))
}

func writeDocument(w io.Writer, document parse.Document) {
	fmt.Fprintf(w, "%s\n\n", document.Path)
	for _, requirement := range document.Requirements {
		fmt.Fprintf(w, "%s  %s%s\n", requirement.ID, requirement.Title, remarks(requirement.Position, requirement.Priority))
		if requirement.Story != nil {
			fmt.Fprintf(w, "  %s\n", requirement.Story.Text)
		}
		for _, criterion := range requirement.Criteria {
			lines := criterionLines(criterion)
			lines[0] += remarks(criterion.Position, criterion.Priority)
			fmt.Fprintf(w, "  %s  %s\n", criterion.ID, strings.Join(lines, "\n      "))
		}
		fmt.Fprintln(w)
	}
}

// criterionLines gives at least one line.
func criterionLines(criterion parse.Criterion) []string {
	lines := strings.Split(criterion.Text, "\n")
	if criterion.Title != "" && criterion.Title != criterion.Text {
		lines = append([]string{criterion.Title}, lines...)
	}
	for _, item := range criterion.Items {
		lines = append(lines, "- "+item)
	}
	if table := criterion.Table; table != nil {
		for _, cells := range append([][]string{table.Header}, table.Rows...) {
			lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		}
	}
	return lines
}

func remarks(position parse.Position, priority parse.Priority) string {
	var parts []string
	switch {
	case position.Page > 0:
		parts = append(parts, fmt.Sprintf("page %d", position.Page))
	case position.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", position.Line))
	}
	if priority != "" {
		parts = append(parts, string(priority)+" priority")
	}
	if parts == nil {
		return ""
	}
	return "  (" + strings.Join(parts, ", ") + ")"
}
