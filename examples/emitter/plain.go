package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"path"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

var plain = plugin.Emitter{Name: "plain", Language: string(codegen.Go), Doc: "a plain Go test for each case", Emit: emit}

// emit gives each requirement a file that belongs to people. A later run appends the cases that it lacks.
func emit(ctx context.Context, input plugin.Input) (format.Output, error) {
	var output format.Output
	for i, name := range format.FileNames(input.Features) {
		cases := codegen.Cases(input.Features[i])
		if len(cases) == 0 {
			continue
		}
		folder := codegen.Go.Folder(path.Dir(name))
		first := fmt.Appendf(nil, "package %s_test\n\nimport \"testing\"\n", folder)
		file, err := input.Editable(path.Join("plain", folder, codegen.Go.FileStem(path.Base(name))+"_test.go"), first)
		if err != nil {
			return format.Output{}, err
		}
		for _, c := range cases {
			file.Content = withTest(file.Content, name, c)
		}
		output.Files = append(output.Files, file)
	}
	return output, ctx.Err()
}

// withTest knows a case by a digest at the end of its test's name, so people may change the rest.
func withTest(content []byte, feature string, c scenario.Case) []byte {
	mark := fmt.Sprintf("_%.4x(", sha256.Sum256([]byte(feature+c.ID)))
	if bytes.Contains(content, []byte(mark)) {
		return content
	}
	content = fmt.Appendf(content, "\n%s\n", codegen.Go.Comment(c.Criterion+": "+c.Title))
	for _, step := range c.AllSteps() {
		content = fmt.Appendln(content, codegen.Go.Comment(string(step.Keyword)+" "+step.Text))
	}
	return fmt.Appendf(content, "func %s%st *testing.T) {\n\tt.Skip(%s) // %s\n}\n",
		codegen.Go.Names().New(codegen.Pascal, "test "+c.Title), mark, codegen.Go.Quote("not written yet: "+c.Title), codegen.Unwritten)
}
