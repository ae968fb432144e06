# The service of lab_test.go. Most operations are only for scripted scenarios.
openapi: 3.0.3
info: {title: Lab, version: "1"}
servers: [{url: "https://lab.example.com/v1"}]
security: [{token: []}]
paths:
  /notes:
    get:
      parameters: [&limit {name: limit, in: query, schema: {type: integer, default: 2}}]
      responses: &page
        "200":
          description: A page
          content:
            application/json:
              schema: {type: object, properties: {items: {type: array, items: {$ref: "#/components/schemas/Note"}}, total: {type: integer}}}
    post:
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [name], properties: {name: {type: string}}}}}
      responses: {"201": &note {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Note"}}}}}
    delete: {operationId: clearNotes, responses: {"204": {description: Done}}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get: {responses: {"200": *note, "404": {description: None}}}
    delete: {responses: {"204": {description: Done}, "404": {description: None}}}
  /paged/link: {get: {parameters: [*limit], responses: *page}}
  /paged/endless: {get: {parameters: [*limit], responses: *page}}
  /paged/cursor: {get: {parameters: [*limit, {name: cursor, in: query, schema: {type: string}}], responses: *page}}
  /paged/page: {get: {parameters: [*limit, {name: page, in: query, schema: {type: integer}}], responses: *page}}
  /paged/offset: {get: {parameters: [*limit, {name: offset, in: query, schema: {type: integer}}], responses: *page}}
  /echo:
    post:
      requestBody: {content: {application/json: {schema: {}}}}
      responses: {"200": {description: The body, content: {application/json: {schema: {$ref: "#/components/schemas/Rules"}}}}}
  /wire/{simple}/{label}/{matrix}:
    get:
      parameters:
        - {name: simple, in: path, required: true, schema: {}}
        - {name: label, in: path, required: true, style: label, explode: true, schema: {}}
        - {name: matrix, in: path, required: true, style: matrix, schema: {}}
        - {name: form, in: query, schema: {}}
        - {name: joined, in: query, explode: false, schema: {}}
        - {name: pipes, in: query, style: pipeDelimited, explode: false, schema: {}}
        - {name: deep, in: query, style: deepObject, explode: true, schema: {}}
        - {name: json, in: query, content: {application/json: {schema: {}}}}
        - {name: X-Extra, in: header, schema: {}}
        - {name: theme, in: cookie, schema: {}}
      responses: &done {"200": {description: Done}}
  /wire/body:
    post:
      requestBody:
        content:
          application/json: {schema: {type: object}}
          application/x-www-form-urlencoded: {schema: {type: object}}
          text/plain: {schema: {type: string}}
          multipart/form-data:
            schema: {type: object, properties: {photo: &file {type: string, format: binary}, scan: *file, text: *file}}
            encoding: {photo: {contentType: image/png}, scan: {contentType: application/pdf}}
      responses: *done
  /wire/basic: {get: {security: [{basic: []}], responses: *done}}
  /wire/keys: {get: {security: [{header: [], query: [], cookie: []}], responses: *done}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic}
    header: {type: apiKey, in: header, name: X-Extra}
    query: {type: apiKey, in: query, name: key}
    cookie: {type: apiKey, in: cookie, name: sid}
  schemas:
    Note: {type: object, required: [id, name], properties: {id: {type: integer}, name: {type: string}}}
    Cat: {type: object, required: [lives], properties: {kind: {type: string}, lives: {type: integer, maximum: 9}}}
    Dog: {type: object, properties: {kind: {type: string}}}
    Rules:
      type: object
      properties:
        whole: {type: integer, format: int32}
        ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1, multipleOf: 0.05}
        short: {type: string, minLength: 1, maxLength: 2, nullable: true}
        code: {type: string, pattern: '^\p{Lu}\d$'}
        level: {enum: [1, a]}
        day: {type: string, format: date}
        moment: {type: string, format: date-time}
        link: {type: string, format: uri}
        address: {type: string, format: ipv4}
        bytes: {type: string, format: byte}
        tags: {type: array, items: {type: string}, maxItems: 2, uniqueItems: true}
        closed: {type: object, additionalProperties: false, properties: {pin: {type: string, writeOnly: true}}, required: [pin]}
        counts: {type: object, additionalProperties: {type: integer}}
        merged: {allOf: [{$ref: "#/components/schemas/Note"}, {properties: {name: {maxLength: 1}}}]}
        either: {oneOf: [{type: integer}, {type: number, maximum: 5}]}
        other: {not: {type: string}}
        pet:
          oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
          discriminator: {propertyName: kind}
