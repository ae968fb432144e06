# One of each rule that a request can break, for a server that only validates.
openapi: 3.0.3
info: {title: Rules, version: "1"}
paths:
  /scalars/check:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [whole, code]
              properties:
                whole: {type: integer, minimum: -3, maximum: 12}
                ratio: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 0.125}
                step: {type: number, multipleOf: 0.25, minimum: 0.1, maximum: 9.9}
                dozen: {type: integer, multipleOf: 12, minimum: 1, maximum: 100}
                code: {type: string, pattern: '^[A-Z]{2,4}-\d{3}$'}
                slug: {type: string, pattern: '^[a-z0-9]+(-[a-z0-9]+)*$', minLength: 3, maxLength: 40}
                loose: {type: string, pattern: '\d'}
                title: {type: string, minLength: 2, maxLength: 30}
                note: {type: string, nullable: true, maxLength: 5}
                colour: {type: string, enum: [red, green, "a|b <value> ${x}"]}
                level: {type: integer, enum: [1, 2, 3]}
                flag: {type: boolean}
                day: {type: string, format: date}
                moment: {type: string, format: date-time}
                email: {type: string, format: email, maxLength: 100}
                token: {type: string, format: uuid}
                a.b: {type: integer, maximum: 5}
      responses: &answers
        "204": {description: Valid}
        "400": {description: Invalid}
  /structures/check:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: "#/components/schemas/Base"
                - type: object
                  required: [pet]
                  properties:
                    size: {maximum: 8}
                    pet: {$ref: "#/components/schemas/Pet"}
                    tags: {type: array, minItems: 1, maxItems: 20, uniqueItems: true, items: {type: string, minLength: 1, maxLength: 12}}
                    counts: {type: array, maxItems: 6, uniqueItems: true, items: {type: integer, minimum: 0}}
                    either: {oneOf: [{type: string, maxLength: 4}, {type: integer, minimum: 10}]}
                    labels: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 20}}
                    tree: {$ref: "#/components/schemas/Tree"}
      responses: *answers
  /search/{kind}/{numbers}:
    get:
      parameters:
        - {name: kind, in: path, required: true, schema: {type: string, enum: [new, old]}}
        - {name: numbers, in: path, required: true, example: [2], schema: {type: array, maxItems: 3, items: {type: integer, maximum: 9}}}
        - {name: q, in: query, required: true, schema: {type: string, minLength: 1, maxLength: 10}}
        - {name: depth, in: query, schema: {type: integer, minimum: 1, maximum: 3}}
        - {name: exact, in: query, schema: {type: boolean}}
        - {name: many, in: query, schema: {type: array, maxItems: 2, items: {type: string, enum: [a, b, c]}}}
        - {name: csv, in: query, explode: false, schema: {type: array, minItems: 2, items: {type: integer, minimum: 1}}}
        - {name: piped, in: query, style: pipeDelimited, explode: false, schema: {type: array, maxItems: 2, items: {type: integer}}}
        - {name: box, in: query, style: deepObject, schema: {type: object, properties: {width: {type: integer, maximum: 40}}}}
        - {name: X-Tries, in: header, schema: {type: integer, maximum: 4}}
        - {name: theme, in: cookie, schema: {type: string, enum: [dark, light]}}
      responses: *answers
  /form/check:
    post:
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [name, age]
              properties:
                name: {type: string, minLength: 2, maxLength: 20}
                age: {type: integer, minimum: 18}
      responses: *answers
  /upload/check:
    post:
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
                caption: {type: string, maxLength: 20}
      responses: *answers
components:
  schemas:
    Base:
      type: object
      required: [size]
      properties:
        size: {type: integer, minimum: 2, maximum: 100}
    Tree:
      type: object
      required: [name]
      properties:
        name: {type: string, maxLength: 20}
        children: {type: array, items: {$ref: "#/components/schemas/Tree"}}
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]
      discriminator:
        propertyName: kind
        mapping: {cat: "#/components/schemas/Cat", dog: "#/components/schemas/Dog"}
    Cat:
      type: object
      required: [kind, lives]
      properties:
        kind: {type: string}
        lives: {type: integer, minimum: 1, maximum: 9}
    Dog:
      type: object
      required: [kind, breed]
      properties:
        kind: {type: string}
        breed: {type: string, minLength: 3}
