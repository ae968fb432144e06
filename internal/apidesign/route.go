package apidesign

import (
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/parse"
)

var gapRoute = gap{
	parse.SeverityNote, "route-only", "the source gives no inputs or statuses, so only the absence of a server error is checked for",
	"an API description gives fuller tests",
}

// designRoutes writes one check for each route that was found in source code. Nothing
// says what such a route takes or creates, so none sets up another, and each write may
// change what the run did not create.
func (d *designer) designRoutes() Design {
	var design Design
	for _, o := range d.all {
		if o.feature.Requirement == nil {
			continue
		}
		sent := apifolder.AsSent(*o.Operation)
		// A handler for all methods does on a GET whatever it does.
		if sent.Method != o.Method || !apishape.IsSafe(o.Operation) || apishape.HarmfulVerbs.In(o.Summary) {
			o.feature.Tags = []string{apistep.TagDestructive}
			d.leave(gapDestroying, o.position, sent.String())
		}
		o.feature.Background = []Step{given(apistep.Request, sent.String())}
		for _, p := range o.Parameters {
			o.feature.Background = append(o.feature.Background, given(apistep.Set, p.Name, placeholderFor(p.Schema)))
		}
		o.add(Check{
			Name: "A request causes no server error", About: o.String(), Technique: Example, Outcome: Handled,
			Tags: []string{apistep.TagSmoke}, Steps: []Step{when(apistep.Send), then(apistep.NoServerError)},
		})
		d.leave(gapRoute, o.position, o.String())
		design.Features = append(design.Features, o.feature)
	}
	design.Diagnostics = d.diagnostics()
	return design
}

// placeholderFor gives JSON for a path parameter of which at most the type is known.
func placeholderFor(schema *parse.Schema) string {
	switch {
	case schema == nil:
	case schema.Format == "uuid":
		return `"${uuid}"`
	case schema.Type == "boolean":
		return "true"
	case schema.Type == "integer", schema.Type == "number":
		return "1"
	}
	return `"1"`
}
