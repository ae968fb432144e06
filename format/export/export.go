// Package export writes test cases as one file that a test-management tool imports, or that
// people open in a spreadsheet. Each row of an outline is a case of its own, and no cell is a formula.
//
// A [Formatter] writes one [Layout]; give it to a pipeline as qagen.Config.Formatter. For a second
// import to update cases, export them from the tool, and put what [ReadKeys] makes of that file
// in [Options].
package export

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/caselist"
	"github.com/qagen/qagen/internal/reqlink"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario"
)

// Layout says whom a file is for.
type Layout string

// The layouts. All but XLSX are CSV.
const (
	TestRail Layout = "testrail"
	Xray     Layout = "xray"
	Zephyr   Layout = "zephyr"
	Azure    Layout = "azure"
	Qase     Layout = "qase"
	CSV      Layout = "csv"
	XLSX     Layout = "xlsx"
)

// Formatter is the [format.Exporter] of one layout.
type Formatter struct {
	Layout Layout
	Options
}

// Options are a team's own facts. The zero value is ready to use.
type Options struct {
	// RequirementURL is the address of a requirement, with "{id}" for its ID.
	RequirementURL string
	// AreaPath is that of the cases in Azure DevOps.
	AreaPath string
	// Imported names the cases that the tool already has, so that an import updates them.
	Imported Keys
}

// layout is what one kind of file needs. A limit of 0 is none.
type layout struct {
	// tool names the reader in messages, and file is the name without its extension.
	tool, file string
	// longestTitle and longestCell count UTF-16 units, as the tools do.
	longestTitle, longestCell int
	mostCases, mostBytes      int
	// table gives the header, and then all rows.
	table func([]testCase, Options) [][]string
}

var layouts = map[Layout]layout{
	TestRail: {tool: "TestRail", file: "testrail", longestTitle: 250, table: testRailTable},
	Xray:     {tool: "Xray", file: "xray", longestTitle: 255, longestCell: 32767, mostCases: 1000, table: xrayTable},
	Zephyr:   {tool: "Zephyr Scale", file: "zephyr", longestTitle: 255, table: zephyrTable},
	Azure:    {tool: "Azure Test Plans", file: "azure", longestTitle: 128, mostBytes: 20_000_000, table: azureTable},
	Qase:     {tool: "Qase", file: "qase", longestTitle: 255, table: qaseTable},
	CSV:      {file: "test-cases", table: plainTable},
	XLSX:     {tool: "Excel", file: "test-cases", longestCell: 32767, mostCases: 1<<20 - 1, table: plainTable},
}

// Format exports the features' cases with the IDs that they have.
func (f Formatter) Format(ctx context.Context, input format.Input) (format.Output, error) {
	return f.Export(ctx, input, caselist.Generated(input.Features))
}

// Export gives one file, or several where the tool limits the cases of an import. With no case, it gives none.
func (f Formatter) Export(ctx context.Context, input format.Input, cases []scenario.Case) (format.Output, error) {
	l, known := layouts[f.Layout]
	if !known {
		return format.Output{}, words.Unknown("layout", string(f.Layout), words.Strings(slices.Sorted(maps.Keys(layouts))))
	}
	if err := reqlink.Check(f.RequirementURL); err != nil || len(cases) == 0 {
		return format.Output{}, err
	}
	fit := fitting{layout: l}
	all := testCasesOf(input, cases, f.Options)
	for i := range all {
		if err := ctx.Err(); err != nil {
			return format.Output{}, err
		}
		fit.title(&all[i])
	}
	var output format.Output
	perFile := len(all)
	if l.mostCases > 0 {
		perFile = l.mostCases
	}
	for part := range slices.Chunk(all, perFile) {
		if err := ctx.Err(); err != nil {
			return format.Output{}, err
		}
		file, err := f.fileOf(ctx, fit.cells(l.table(part, f.Options)), l.file, len(output.Files)+1)
		if err != nil {
			return format.Output{}, err
		}
		if len(output.Files) > 0 && len(input.Plan.Documents) > 0 { // So that a later run removes a part that it does not need.
			file.Source = input.Plan.Documents[0].Path
		}
		output.Files = append(output.Files, file)
	}
	output.Diagnostics = append(fit.diagnostics(output.Files), f.Imported.diagnostics(all)...)
	return output, nil
}

func (f Formatter) fileOf(ctx context.Context, table [][]string, name string, number int) (format.File, error) {
	if number > 1 {
		name = fmt.Sprintf("%s-%d", name, number)
	}
	if f.Layout != XLSX {
		return format.File{Path: name + ".csv", Content: csvOf(table, f.Layout == CSV)}, nil
	}
	content, err := workbookOf(ctx, table)
	if err != nil {
		return format.File{}, fmt.Errorf("%s.xlsx: %w", name, err)
	}
	return format.File{Path: name + ".xlsx", Content: content}, nil
}
