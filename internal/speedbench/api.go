package speedbench

import (
	"fmt"
	"strings"
)

// API gives an OpenAPI description in YAML, with five operations for each resource. Two resources in three
// refer to an earlier one. There are names for 3,000 resources, and it gives no more.
func API(seed uint64, resources int) []byte {
	w := newWriter(seed)
	var paths, schemas strings.Builder
	var earlier []string
	order := w.random.Perm(len(kinds) * len(things))
	for i, at := range order[:min(resources, len(order))] {
		kind, thing := kinds[at/len(things)], things[at%len(things)]
		names := strings.NewReplacer("$Name", capital(kind)+capital(thing), "$name", kind+capital(thing), "$path", kind+"-"+thing+"s", "$words", kind+" "+thing)
		paths.WriteString(names.Replace(resourcePaths))
		schemas.WriteString(names.Replace(resourceSchemas))
		schemas.WriteString(w.properties())
		if i%3 != 0 {
			fmt.Fprintf(&schemas, "        %sId: {type: string, format: uuid}\n", w.pick(earlier))
		} else {
			earlier = append(earlier, kind+capital(thing))
		}
	}
	return []byte(apiHead + paths.String() + apiComponents + schemas.String())
}

// WideAPI gives a description of one resource with so many more properties, of which every fifth is required.
func WideAPI(seed uint64, properties int) []byte {
	w := newWriter(seed)
	var required, schema strings.Builder
	types := []string{"{type: string, maxLength: {high}}", "{type: integer, minimum: {low}}", "{type: string, format: date}"}
	for i := range properties {
		name := fmt.Sprint(strings.ReplaceAll(w.pick(fields), " ", "_"), i)
		fmt.Fprintf(&schema, "        %s: %s\n", name, strings.NewReplacer("{low}", w.fill("{low}"), "{high}", w.fill("{high}")).Replace(types[i%len(types)]))
		if i%5 == 0 {
			required.WriteString(", " + name)
		}
	}
	return []byte(strings.Replace(string(API(seed, 1)), "required: [name, channel", "required: [name, channel"+required.String(), 1) + schema.String())
}

func (w *writer) properties() string {
	var text strings.Builder
	for _, at := range w.random.Perm(len(fields))[:2+w.random.IntN(3)] {
		fmt.Fprintf(&text, "        %sText: {type: string, minLength: %s, maxLength: %s}\n", strings.ReplaceAll(fields[at], " ", "_"), w.fill("{low}"), w.fill("{high}"))
	}
	fmt.Fprintf(&text, "        %s: {type: integer, minimum: %s, maximum: %s}\n", w.pick(amounts), w.fill("{low}"), w.fill("{high}"))
	first := w.random.IntN(len(options) - 3)
	fmt.Fprintf(&text, "        channel: {type: string, enum: [%s]}\n", strings.Join(options[first:first+3], ", "))
	return text.String()
}

const apiHead = `openapi: 3.0.3
info: {title: Back office, version: "1"}
security: [{bearer: []}]
paths:
`

const apiComponents = `components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  responses:
    Problem:
      description: The request was refused.
      content:
        application/json:
          schema: {type: object, required: [message], properties: {message: {type: string}}}
  schemas:
`

const resourcePaths = `  /$path:
    get:
      operationId: list$Names
      summary: List the $wordss
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
      responses:
        "200":
          description: A page of $wordss.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/$Name"}}}}
        "400": {$ref: "#/components/responses/Problem"}
        "401": {$ref: "#/components/responses/Problem"}
    post:
      operationId: create$Name
      summary: Create a $words
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/$Name"}}}
      responses:
        "201":
          description: The new $words.
          content: {application/json: {schema: {$ref: "#/components/schemas/$Name"}}}
        "400": {$ref: "#/components/responses/Problem"}
        "401": {$ref: "#/components/responses/Problem"}
  /$path/{$nameId}:
    parameters:
      - {name: $nameId, in: path, required: true, schema: {type: string, format: uuid}}
    get:
      operationId: get$Name
      summary: Show a $words
      responses:
        "200":
          description: The $words.
          content: {application/json: {schema: {$ref: "#/components/schemas/$Name"}}}
        "404": {$ref: "#/components/responses/Problem"}
    put:
      operationId: replace$Name
      summary: Replace a $words
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/$Name"}}}
      responses:
        "200":
          description: The changed $words.
          content: {application/json: {schema: {$ref: "#/components/schemas/$Name"}}}
        "400": {$ref: "#/components/responses/Problem"}
        "404": {$ref: "#/components/responses/Problem"}
    delete:
      operationId: delete$Name
      summary: Delete a $words
      responses:
        "204": {description: It is gone.}
        "404": {$ref: "#/components/responses/Problem"}
`

const resourceSchemas = `    $Name:
      type: object
      required: [name, channel]
      properties:
        id: {type: string, format: uuid, readOnly: true}
        name: {type: string, minLength: 1, maxLength: 80}
        due: {type: string, format: date}
`
