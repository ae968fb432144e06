openapi: 3.0.3
info: {title: Notes, version: "1"}
servers: [{url: "https://notes.example.com/v1"}]
security: [{token: []}]
paths:
  /folders:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}}}
      responses: {"201": &thing {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Thing"}}}}}
  /notes:
    get:
      responses:
        "200": {description: All, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Thing"}}}}}
    post:
      requestBody: &note
        required: true
        content:
          application/json:
            schema: {type: object, required: [name, folderId], properties: {name: {type: string}, folderId: {type: integer}}}
      responses: {"201": *thing}
    delete:
      operationId: clearNotes
      responses: {"204": {description: Done}}
  /notes/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      responses: {"200": *thing, "404": {description: None}}
    put:
      requestBody: *note
      responses: {"200": *thing, "404": {description: None}}
    delete:
      responses: {"204": {description: Done}, "404": {description: None}}
  /events:
    get:
      responses: {"200": {description: Live, content: {text/event-stream: {schema: {type: string}}}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Thing: {type: object, required: [id, name], properties: {id: {type: integer}, name: {type: string}}}
