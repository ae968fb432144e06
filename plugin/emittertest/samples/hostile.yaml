openapi: 3.0.3
info: {title: 'class """ + injected(7731) + """', version: "1"}
paths:
  /größe/import:
    post:
      operationId: "class */ injected(7731) /*"
      summary: "a\"\"\"; injected(7731); \"\"\"b\ninjected(7731)\n\\"
      parameters:
        - {name: "a\"; injected(7731); \"b", in: query, schema: {type: integer, maximum: 3}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [class, func]
              properties:
                class: {type: string, enum: ["a'; injected(7731); 'b", "${injected(7731)}", "a`; injected(7731); `b", "注文 🙂"]}
                func: {type: integer, minimum: 1, maximum: 5}
      responses:
        "201": {description: Made}
        "400": {description: Refused}
