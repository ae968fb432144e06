// Package openapi reads OpenAPI 3.0, 3.1 and Swagger 2.0 descriptions, in YAML or
// JSON. Each operation becomes a requirement that has a [parse.Operation] and no
// criteria.
//
// Real descriptions are rarely valid. What is wrong in one is mended or left out,
// with a warning that gives its line, and every operation is still read.
package openapi

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/parse"
)

// Parser is the [parse.Parser] for OpenAPI and Swagger. The zero value reads all
// operations, and follows references only within the description's folder.
type Parser struct {
	// Filter chooses the operations. The others go to [parse.API.Unselected].
	Filter parse.OperationFilter
	// RemoteRefs lets references to http and https URLs be fetched.
	RemoteRefs bool
	// OutsideRefs lets references and symbolic links lead out of the description's
	// folder. For a path to leave it, the source's Name must be its path on disk.
	OutsideRefs bool
}

// Sniff is true for JSON or YAML with the top-level keys of a description. That
// includes AsyncAPI, so that Parse can say why it is not read.
func Sniff(content []byte) bool { return descriptions.KindOf(content) != descriptions.None }

// Parse gives one requirement for each operation, in source order. Operations may
// share schemas, so a caller copies one to change it. Where there is no operation,
// or the filter selects none, the error wraps [parse.ErrNoRequirements].
func (p Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	r := &reader{
		Parser: p, ctx: ctx, source: source,
		files: map[string]*file{}, schemas: map[*node]*parse.Schema{}, standIns: map[*node]*node{},
		goodPatterns: map[string]bool{}, values: map[*node]parse.Value{},
		names: names{keys: map[*node]string{}, taken: map[string]int{}, reached: map[string]*node{}},
	}
	document, err := r.document()
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return parse.Document{}, r.findings.Diagnostics(source.Name), intake.Named(source, err)
	}
	return document, r.findings.Diagnostics(source.Name), nil
}

type version uint8

const (
	version20 version = iota
	version30
	version31
)

// reader holds the state of one call of Parse.
type reader struct {
	Parser
	ctx      context.Context
	source   parse.Source
	findings descriptions.Findings
	version  version
	root     *node
	api      parse.API

	files                 map[string]*file
	referredSize, fetched int

	// named is the object of the description's named schemas.
	named *node
	names names
	// standIns go from a named schema that only refers to another file to the schema there.
	standIns     map[*node]*node
	heirs        map[*node][]*node
	schemas      map[*node]*parse.Schema
	goodPatterns map[string]bool
	// values keeps an example that many operations refer to from being copied for each.
	values map[*node]parse.Value
	depth  int

	// linkTargets gives an operation's method and path, by operationId and by node.
	linkTargets linkTargets
}

func (r *reader) warn(about *node, code, message, hint string) {
	r.findings.Warn(about.position(), code, message, hint)
}

func (r *reader) document() (document parse.Document, err error) {
	if err := r.ctx.Err(); err != nil {
		return document, err
	}
	main := &file{location: path.Base(r.source.Name), shown: r.source.Name}
	if main.root, err = readTree(main, r.source.Content, &r.findings); err != nil {
		return document, err
	}
	r.root, r.files[main.location] = main.root, main
	if err := r.readVersion(); err != nil {
		return document, err
	}
	components := r.object(r.root, "components")
	r.named = cmp.Or(r.object(components, "schemas"), r.object(r.root, "definitions"))
	r.reserveNames()
	r.api.Schemes = r.schemes(cmp.Or(r.object(components, "securitySchemes"), r.object(r.root, "securityDefinitions")))

	routes := r.routes()
	r.noteEvents(routes)
	if len(routes) == 0 {
		return document, intake.NothingFound(`it describes no operation under "paths"; name the description that refers to it, or add one`)
	}
	r.api.BasePath = r.basePath(routes)
	document = parse.Document{Path: r.source.Name, Title: descriptions.ShortLine(r.object(r.root, "info").get("title").scalar())}
	for _, route := range routes {
		if err := r.ctx.Err(); err != nil {
			return document, err
		}
		document.Requirements = append(document.Requirements, descriptions.Requirement(r.operation(route), route.at))
	}
	r.api.Schemas = r.namedSchemas()
	document.API = new(r.api) // A copy, so that the document does not keep the reader alive.
	return descriptions.Finish(document, r.Filter, &r.findings)
}

func (r *reader) readVersion() error {
	stated := cmp.Or(r.root.get("openapi"), r.root.get("swagger"), r.root.get("swaggerVersion"))
	written := strings.TrimPrefix(stated.scalar(), "v")
	major, rest, _ := strings.Cut(written, ".")
	minor, _, _ := strings.Cut(rest, ".")
	switch {
	case r.root.get("asyncapi") != nil:
		return intake.NothingFound("it is an AsyncAPI description, which cannot be read; OpenAPI, Swagger 2.0 and GraphQL can")
	case written == "" && r.root.get("paths") == nil:
		return intake.NothingFound(`it is no API description: it has neither "openapi" nor "swagger" at its top level`)
	case major == "1":
		return fmt.Errorf("it is Swagger %.20s, which cannot be read; convert it to Swagger 2.0 or OpenAPI 3", written)
	case major == "2":
		r.version = version20
	case major == "3" && (minor == "0" || minor == ""):
		r.version = version30
	case major == "3":
		r.version = version31
	default:
		name := "OpenAPI 3.1"
		if r.version = version31; r.root.get("definitions") != nil || r.root.get("basePath") != nil {
			name, r.version = "Swagger 2.0", version20
		}
		r.warn(cmp.Or(stated, r.root), "invalid-version", "the version is missing or unknown; the file was read as "+name, `state it, as in openapi: "3.1.0"`)
		return nil
	}
	if stated.kind == number {
		r.warn(stated, "invalid-version", "the version is a number, and must be a text", "put it in quotes")
	}
	return nil
}
