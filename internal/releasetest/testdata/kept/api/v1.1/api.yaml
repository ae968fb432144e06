openapi: 3.0.3
info: {title: Books, version: "1"}
paths:
  /books/{bookId}:
    get:
      parameters: [{name: bookId, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: The book}
  /magazines:
    get:
      responses:
        "200": {description: The magazines}
