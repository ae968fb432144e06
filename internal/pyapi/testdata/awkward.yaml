openapi: 3.0.3
info: {title: Awkward, version: "1"}
paths:
  /wire/class/check:
    post:
      operationId: list
      summary: "\"\"\" `x` ${y} \\N{z} */ coding: latin-1 \u2028 日本\""
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [class, "<b>", "a\"b'c\"\\", "日本語", price]
              properties:
                class: {type: string, enum: ["${env.HOME}", "\"\"\"\\", "`ls`\n'''", "{x}%s <value>", "😀\u202e"]}
                "<b>": {type: string, enum: [one, two]}
                "a\"b'c\"\\": {type: boolean}
                "日本語": {type: integer, minimum: 1, maximum: 3}
                price: {type: number, minimum: 0.0000001, maximum: 10.5}
                "<value>": {type: boolean}
                "a<case>": {type: boolean}
                None: {type: string, maxLength: 3}
                none: {type: string, maxLength: 3}
      responses: {"200": {description: Done}}
  /wire/日本/{a-b}:
    get:
      parameters: [{name: a-b, in: path, required: true, schema: {type: string, enum: ["x/y z"]}}]
      responses: {"200": {description: Done}}
