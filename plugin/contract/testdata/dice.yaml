openapi: 3.0.3
info: {title: Dice, version: "1"}
security: [{bearer: []}]
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
paths:
  /roll:
    get:
      parameters:
        - {name: sides, in: query, required: true, schema: {type: integer, minimum: 2, maximum: 20}}
      responses:
        "204": {description: The die was rolled.}
        "400": {description: There is no such die.}
        "401": {description: The credentials are missing or wrong.}
