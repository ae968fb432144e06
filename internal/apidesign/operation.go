package apidesign

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// operation is the work on one operation.
type operation struct {
	*designer
	*parse.Operation
	position parse.Position
	segments []string
	body     *parse.Body
	encoding apishape.Encoding
	paging   apishape.Paging
	// entity is what the response is about, item one of its list, and sentEntity
	// what the request is about. Each may be nil, and stands at the path beside it.
	entity, item, sentEntity *apischema.Flat
	entityAt, sentAt         []string

	// bound holds the path parameters that name a resource, of which target is the last.
	bound  map[string]binding
	target *resource
	role   role
	// creates, lists and attachment are what the operation makes, lists, and expects at its path.
	creates, lists, attachment *resource
	// supply is what an action leaves that another operation draws on.
	supply *resource
	// goods are the words for what the operation supplies, if it does.
	goods []string
	// chosenKey is the path parameter under which a PUT creates.
	chosenKey string
	// scope holds the changes that put a new item into this list.
	scope jsonvalue.Value

	sampler *apisample.Sampler
	// valid is the request that every check starts from, as an object by place.
	valid               jsonvalue.Value
	preparing, prepared bool
	buildable           bool
	// settled holds the fields, and optional their values, once the valid request stands.
	settled  []node
	optional *jsonvalue.Value
	// needs names, with repeats, the resources in the valid request.
	needs []string
	// tied holds the numbers that bound each other.
	tied map[string]bool

	feature Feature
	// accepted, refused and handled are the usual Then steps.
	accepted, refused, handled []Step
	walked                     int
}

func (d *designer) newOperation(described *parse.Operation, requirement *parse.Requirement) *operation {
	described = new(*described)
	described.Parameters = withOwnProse(described.Parameters)
	o := &operation{designer: d, Operation: described, segments: segmentsOf(described.Path), bound: map[string]binding{}}
	if o.feature.Requirement = requirement; requirement != nil {
		o.position = requirement.Position
	}
	o.paging = apishape.PagingOf(d.set, described)
	if o.body = apishape.MainBody(d.set, described); o.body != nil && described.Method != "GET" && described.Method != "HEAD" {
		o.encoding = apishape.EncodingOf(d.set, *o.body)
		o.sentAt, o.sentEntity = apishape.Entity(d.set, d.set.Flat(o.body.Schema))
	} else {
		o.body = nil
	}
	answer := apishape.Answer(d.set, described)
	if answer != nil && (answer.Kind() != "" || d.set.Branches(answer) != nil) {
		o.entityAt, o.entity = apishape.Entity(d.set, answer)
	}
	if apishape.IsSafe(described) {
		if _, o.item = apishape.List(d.set, answer); o.item != nil && len(answer.Properties) > 0 && len(o.segments) > 0 && o.segments[len(o.segments)-1] == "{}" {
			o.item = nil // One thing, which has a list among its fields.
		}
	}
	o.sampler = &apisample.Sampler{Set: d.set, Link: o.link, Unique: o.isUnique}
	return o
}

func (o *operation) bodySchema() *parse.Schema {
	if o.body == nil {
		return nil
	}
	return o.body.Schema
}

func (o *operation) prose() string { return o.Name + " " + o.Summary + ". " + o.Description }

func (o *operation) response(status string) *parse.Response {
	at := slices.IndexFunc(o.Responses, func(r parse.Response) bool { return r.Status == status })
	if at < 0 {
		return nil
	}
	return &o.Responses[at]
}

func (o *operation) declares(status string) bool { return o.response(status) != nil }

// says gives the description of a response, which is empty if there is none.
func (o *operation) says(status string) string {
	return cmp.Or(o.response(status), &parse.Response{}).Description
}

// isQueued tells whether the work is done only after the answer.
func (o *operation) isQueued() bool { return o.declares("202") }

func (o *operation) design(ctx context.Context) error {
	if reason := o.reasonToSkip(); reason != "" {
		o.feature.Checks = []Check{{
			Name: "A valid request is accepted", Technique: Example, About: o.String(),
			Steps: []Step{given(apistep.Skip, reason), given(apistep.Request, o.String()), when(apistep.Send), o.successStep()},
		}}
		return nil
	}
	if o.isDestructive() {
		o.feature.Tags = []string{apistep.TagDestructive}
		o.leave(gapDestroying, o.position, o.String())
	}
	o.writeBackground()
	o.wordOutcomes()
	o.checkValidRequest()
	if o.Quick {
		return nil
	}
	o.checkLifecycle()
	o.checkList()
	o.checkAccess()
	for _, root := range o.roots() {
		o.walk(root)
	}
	o.checkEnvelope()
	return o.checkCombinations(ctx)
}

var browserWords = apishape.Of("oauth oauth2 authorize callback login logout sso saml oidc")

func (o *operation) reasonToSkip() string {
	var kinds []string
	for _, response := range o.Responses {
		if strings.HasPrefix(response.Status, "2") {
			kinds = append(kinds, "")
			for _, body := range response.Bodies {
				kinds[len(kinds)-1] += apishape.Essence(body.MediaType)
			}
		}
	}
	only := func(kind string) bool {
		return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(k string) bool { return k != kind })
	}
	var reason string
	switch {
	case o.Method == "subscription" || o.declares("101") || only("text/event-stream") || o.Method == "GET" && strings.Contains(strings.ToLower(o.Summary), "websocket"):
		reason = "it is a stream"
	case o.Method == "GET" && browserWords.In(o.Path) && (len(kinds) == 0 || only("text/html") || o.declares("302") || o.declares("307")):
		reason = "it is part of a browser flow"
	case o.isLogin():
		reason = "it needs real credentials; name it under login in fixtures.yaml to use it"
	case o.body != nil && o.encoding == apishape.Unsupported:
		reason = "its body is " + o.body.MediaType + ", which qagen cannot write"
	case !o.prepare():
		o.leave(gapRequest, o.position, o.String())
		return "no valid request could be built from its schema"
	default:
		return ""
	}
	cause, _, _ := strings.Cut(reason, ";")
	o.leave(gapSkipped, o.position, o.String()+" ("+cause+")")
	return reason
}

func (o *operation) needsCredentials() bool {
	return len(o.Security) > 0 && !slices.ContainsFunc(o.Security, func(schemes []string) bool { return len(schemes) == 0 })
}

func (o *operation) writeBackground() {
	var steps []Step
	if len(o.Security) > 0 {
		steps = append(steps, given(apistep.Authorize))
	}
	seen := map[string]bool{}
	for _, name := range o.needs {
		if seen[name] {
			continue
		}
		seen[name] = true
		if t := o.target; t != nil && name == t.name && t.create != nil && !apishape.IsSafe(o.Operation) && (o.creates == nil || o.creates.key == nil) {
			steps = append(steps, given(apistep.ExistsNew, name))
		} else {
			steps = append(steps, given(apistep.Exists, name))
		}
	}
	if o.attachment != nil && o.attachment.create.prepare() {
		steps = append(steps, given(apistep.Exists, o.attachment.name))
	}
	if supplier := o.supplier(); supplier != nil {
		steps = append(steps, given(apistep.ExistsNew, supplier.name))
	}
	request := given(apistep.Request, o.String())
	if body, found := o.valid.Get(apishape.InBody); found && (len(body.Fields) > 0 || !o.IsGraphQL()) {
		request = given(apistep.RequestWith, o.String())
		request.DocString = &parse.DocString{MediaType: "json", Content: body.Indented()}
	}
	steps = append(steps, request)
	if o.IsGraphQL() {
		query := given(apistep.Query)
		query.DocString = &parse.DocString{MediaType: "graphql", Content: strings.TrimSpace(o.Query)}
		steps = append(steps, query)
	} else if o.body != nil && apishape.Essence(o.body.MediaType) != "application/json" && !strings.Contains(o.body.MediaType, "*") {
		steps = append(steps, given(apistep.ContentType, o.body.MediaType))
	}
	for _, p := range o.parameterValues() {
		steps = append(steps, given(apistep.Set, p.Name, spell(p.Value)))
	}
	if first := o.prerequisite(); first != nil {
		steps = append(steps, given(apistep.Done, first.String()))
	}
	o.feature.Background = steps
}

// parameterValues lists the parameters of the valid request under their names in steps.
func (o *operation) parameterValues() []jsonvalue.Field {
	var values []jsonvalue.Field
	for _, p := range o.Parameters {
		if value, found := o.valid.Get(p.In, p.Name); found {
			values = append(values, jsonvalue.Field{Name: o.label(apishape.Input{p.In, p.Name}), Value: value})
		}
	}
	return values
}

func (o *operation) label(input apishape.Input) string { return apishape.NameOf(o.Operation, input) }
