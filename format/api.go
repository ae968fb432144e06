package format

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/parse"
)

// apiFiles gives the description and the fixtures of each document that has operations.
func apiFiles(plan coverage.Plan) ([]File, error) {
	var files []File
	for _, document := range plan.Documents {
		if !slices.ContainsFunc(document.Requirements, func(r parse.Requirement) bool { return r.Operation != nil }) {
			continue
		}
		description, err := apifolder.WriteDescription(document)
		if err != nil {
			return nil, fmt.Errorf("write the description of %s: %w", document.Path, err)
		}
		resources := slices.DeleteFunc(slices.Clone(plan.Resources), func(r coverage.Resource) bool { return r.Document != document.Key })
		files = append(files,
			File{Path: path.Join(slug(document.Key), apifolder.DescriptionFile), Content: description, Source: document.Path},
			File{Path: path.Join(slug(document.Key), apifolder.FixturesFile), Content: fixturesText(resources), Source: document.Path, MergeLines: true})
	}
	return files, nil
}

const fixturesPreface = apifolder.FixturesOpening + `
version: %d

# To use things that exist, in place of creating them (--environment staging):
# pinned:
#   staging:
#     author: {id: 42}
#
# To change every request to an operation, or with "*" to each that has the input:
# operations:
#   POST /books:
#     set: {currency: EUR}
#     without: [subtitle]
#
# To get a token from the service itself:
# login:
#   default:
#     request: POST /login
#     body: {username: "${env.API_USER}", password: "${env.API_PASSWORD}"}
#     token: access_token

resources:
`

// fixturesText writes each value as JSON, which YAML reads exactly.
func fixturesText(resources []coverage.Resource) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, fixturesPreface, apifolder.Version)
	for _, r := range resources {
		fmt.Fprintf(&text, "  %s:\n", yamlText(r.Name))
		if r.Create == nil && r.List == nil {
			text.WriteString("    # No operation creates or lists one. Pin one, or add a create call.\n")
		}
		if r.Key != "" {
			fmt.Fprintf(&text, "    key: %s\n", yamlText(r.Key))
		}
		if r.Needs != nil {
			fmt.Fprintf(&text, "    needs: [%s]\n", strings.Join(lists.Map(r.Needs, jsonvalue.Quote), ", "))
		}
		for i, call := range []*coverage.Call{r.Create, r.Read, r.List, r.Delete, r.Cancel} {
			if call != nil {
				fmt.Fprintf(&text, "    %s:\n", []string{"create", "read", "list", "delete", "cancel"}[i])
				writeCall(&text, call)
			}
		}
	}
	return text.Bytes()
}

func writeCall(text *bytes.Buffer, call *coverage.Call) {
	fmt.Fprintf(text, "      request: %s\n", yamlText(call.Request))
	if call.Set != nil {
		set := jsonvalue.ObjectOf()
		for _, parameter := range call.Set {
			set.Fields = append(set.Fields, jsonvalue.Field{Name: parameter.Name, Value: jsonvalue.From(parameter.Value)})
		}
		fmt.Fprintf(text, "      set: %s\n", set)
	}
	if call.Body != nil {
		fmt.Fprintf(text, "      body: %s\n", strings.ReplaceAll(jsonvalue.From(*call.Body).Indented(), "\n", "\n        "))
	}
}

var plainYAML = lazy.Regexp(`^[A-Za-z][\w /{}.-]*[\w}]$`)

func yamlText(text string) string {
	if plainYAML.MatchString(text) && !slices.Contains([]string{"null", "true", "false"}, strings.ToLower(text)) {
		return text
	}
	return jsonvalue.Quote(text)
}
