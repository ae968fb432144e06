package godogs

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

// stepFile is what one file of steps gains.
type stepFile struct {
	path, feature, title string
	definitions          []*codegen.Definition
}

// missingSteps puts each definition in the file of the first feature that needs it. The
// package's other files of steps are given too, unchanged, so that a model can fill them in.
func (s Suite) missingSteps(ctx context.Context, input plugin.Input, c *code) (format.Output, error) {
	features, diagnostics, err := s.features(ctx, input)
	if err != nil {
		return format.Output{}, err
	}
	defined, unread, err := s.defined(ctx, input, c)
	if err != nil {
		return format.Output{}, err
	}
	var files []*stepFile
	byPath := map[string]*stepFile{}
	for _, d := range codegen.NewStepSet(features, defined.DefinesAs).Definitions {
		feature := features[d.Feature]
		name := c.pathFor(s.Name, feature.Source.File)
		if byPath[name] == nil {
			byPath[name] = &stepFile{path: name, feature: feature.Source.File, title: feature.Name}
			files = append(files, byPath[name])
		}
		byPath[name].definitions = append(byPath[name].definitions, d)
	}
	for _, name := range slices.Sorted(maps.Keys(c.files)) {
		if byPath[name] == nil && strings.HasSuffix(name, stepsSuffix) {
			files = append(files, &stepFile{path: name})
		}
	}
	output := format.Output{Diagnostics: slices.Concat(diagnostics, unread, c.argumentMismatches(input, features))}
	names := codegen.Go.Names(append(c.members, "t", "app")...)
	for _, f := range files {
		file, err := input.Editable(f.path, nil)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return format.Output{}, err
		}
		if len(f.definitions) > 0 {
			file.Content = f.extend(s.Name, file.Base, c, names)
		}
		output.Files = append(output.Files, file)
	}
	return output, ctx.Err()
}

// defined reads the package's own definitions.
func (s Suite) defined(ctx context.Context, input plugin.Input, c *code) (*stepdefs.Library, []parse.Diagnostic, error) {
	if len(c.files) == 0 {
		return nil, nil, nil
	}
	library, diagnostics, err := stepdefs.Load(ctx, input.Folder, s.Name)
	diagnostics = slices.DeleteFunc(diagnostics, func(d parse.Diagnostic) bool {
		return d.Code != stepdefs.CodeUnreadablePattern || c.files[d.Position.File] == nil
	})
	for i, d := range diagnostics {
		diagnostics[i].Position = shown(input, d.Position)
	}
	return library, diagnostics, err
}

const stepsSuffix = "_steps_test.go"

// pathFor passes over a file that has been changed so much that it has no place for more steps.
func (c *code) pathFor(folder, feature string) string {
	names, stem := codegen.Go.Names(), strings.TrimPrefix(strings.TrimSuffix(feature, ".feature"), folder+"/")
	for {
		name := path.Join(folder, names.New(codegen.Snake, stem)+stepsSuffix)
		if c.files[name] == nil {
			return name
		}
		if _, found := c.groupIn(name); found {
			return name
		}
	}
}

// extend gives the file with the new definitions, in its own line ends. It changes no line that it had.
func (f *stepFile) extend(pkg string, content []byte, c *code, names *codegen.Names) []byte {
	var g group
	if content == nil {
		method := names.New(codegen.Camel, strings.TrimSuffix(path.Base(f.feature), ".feature")+" steps")
		content = fmt.Appendf(nil, "package %s\n\nimport \"github.com/cucumber/godog\"\n\nfunc init() {\n\tstepGroups = append(stepGroups, (*world).%s)\n}\n\n"+
			"%s\nfunc (w *world) %[2]s(sc *godog.ScenarioContext) {\n}\n", pkg, method, docComment("Feature: "+f.title))
		g = group{receiver: "w", context: "sc", end: len(content) - len("}\n")}
	} else {
		g, _ = c.groupIn(f.path)
	}
	var registrations, methods strings.Builder
	if !bytes.HasSuffix(content[:g.end], []byte("\n")) {
		registrations.WriteString("\n")
	}
	if !bytes.HasSuffix(content, []byte("\n")) {
		methods.WriteString("\n")
	}
	for _, d := range f.definitions {
		method := names.New(codegen.Camel, nameOf(d))
		for _, keyword := range d.Keywords {
			fmt.Fprintf(&registrations, "\t%s.%s(%s, %s.%s)\n", g.context, keyword, patternOf(d), g.receiver, method)
		}
		comment := docComment(string(d.Keywords[0]) + " " + d.Text)
		if d.Varies {
			comment += "\n// Some uses have a table or a doc string, which is in currentStep.Argument."
		}
		fmt.Fprintf(&methods, "\n%s\nfunc (%s *world) %s(%s) error {\n\treturn godog.ErrPending // %s\n}\n",
			comment, g.receiver, method, parametersOf(d, g.receiver), codegen.Unwritten)
	}
	lineEnds := strings.NewReplacer()
	if bytes.Contains(content, []byte("\r\n")) {
		lineEnds = strings.NewReplacer("\n", "\r\n")
	}
	return slices.Concat(content[:g.end], []byte(lineEnds.Replace(registrations.String())), content[g.end:], []byte(lineEnds.Replace(methods.String())))
}

// docComment has the quotation marks that gofmt would put there.
func docComment(text string) string {
	return strings.NewReplacer("``", "“", "''", "”").Replace(codegen.Go.Comment(text))
}

// nameOf opens with the keyword, which tells a check from the set-up of the same words.
func nameOf(d *codegen.Definition) string { return string(d.Keywords[0]) + " " + d.Words }

// patternOf prefers a raw string, as people write them.
func patternOf(d *codegen.Definition) string {
	if strconv.CanBackquote(d.Pattern) && !strings.ContainsFunc(d.Pattern, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "`" + d.Pattern + "`"
	}
	return codegen.Go.Quote(d.Pattern)
}

func parametersOf(d *codegen.Definition, receiver string) string {
	names := codegen.Go.Names(receiver, "godog")
	var parameters []string
	for _, p := range d.Params {
		kind := map[codegen.ParamType]string{codegen.Int: "int", codegen.Float: "float64", codegen.Text: "string"}[p.Type]
		parameters = append(parameters, names.New(codegen.Camel, p.Name)+" "+kind)
	}
	switch {
	case d.DocString:
		parameters = append(parameters, names.New(codegen.Camel, "doc")+" "+docStringType)
	case d.Table:
		parameters = append(parameters, names.New(codegen.Camel, "table")+" "+tableType)
	}
	return strings.Join(parameters, ", ")
}
