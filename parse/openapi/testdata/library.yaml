openapi: 3.1.0
info: {title: Library, version: "1"}
servers:
  - url: https://{region}.library.example/api/{version}/
    variables:
      region: {default: eu}
      version: {default: v2}
security:
  - token: []
paths:
  /books:
    post:
      operationId: addBook
      summary: Add a book
      tags: [books]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
            examples:
              winter: {value: {title: Winter roads, due: 2031-01-02}}
              autumn: {$ref: "#/components/examples/Autumn"}
      responses:
        "422": {description: Refused}
        201:
          description: Added
          headers:
            Location: {required: true, schema: {type: string}}
          links:
            read: {operationId: getBook, parameters: {path.id: $response.body#/id}}
            remove: {operationRef: "#/paths/~1books~1{id}/delete", parameters: {id: $response.body#/id}}
        5xx: {description: Failed}
      callbacks:
        shelved: {}
    get:
      description: Lists the **books**, e.g. for a shelf. They come in pages.
      tags: [books]
      security: []
      parameters:
        - {name: genres, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: limit, in: query, example: "20", schema: {type: integer}}
        - {name: where, in: query, content: {application/json: {schema: {type: object}}}}
        - {name: Authorization, in: header, schema: {type: string}}
        - {name: session, in: cookie, schema: {type: string}}
      responses:
        default: {description: Books}
  /books/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getBook
      security: [{}, {key: [], token: []}]
    delete:
      operationId: getbook
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
  /bookshops:
    get: {operationId: shops/list, tags: [Shops]}
webhooks:
  overdue: {}
components:
  securitySchemes:
    token: {type: http, scheme: Bearer}
    key: {type: apiKey, in: query, name: api_key}
  examples:
    Autumn: {value: {title: Autumn}}
  schemas:
    Unused: {type: string}
    Book:
      type: object
      required: [title]
      properties:
        title: {type: string, maxLength: 80}
        due: {type: string, format: date}
        sequel: {$ref: "#/components/schemas/Book"}
