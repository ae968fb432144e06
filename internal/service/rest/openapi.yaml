# The service serves this as /openapi.json. openapi.go adds the schemas that are named after
# a Go type, such as service.Result, and those that plug-ins decide: Level, Kind, Format, Type, Lang
# and LangOfType.
openapi: 3.1.0
info:
  title: qagen
  version: "1"
  description: >-
    Turns requirements and API descriptions into test scenarios, and proves what they cover.
    A request may have no unknown, repeated or null field or parameter, and an empty text or 0 counts as left out. Responses may gain fields.
  license: {name: MIT, identifier: MIT}
security: [{bearer: []}]

paths:
  /qa-generate:
    post:
      operationId: generate
      summary: Generate tests from documents
      description: Needs the scope generate. Without async or an Idempotency-Key, no job is kept.
      parameters:
        - {name: async, in: query, description: Answers at once with a job., schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GenerateRequest"}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/GenerateForm"}
      responses:
        "200":
          description: The result. It is partial where summary.errors is above 0.
          content: {application/json: {schema: {$ref: "#/components/schemas/service.Result"}}}
        "202": {$ref: "#/components/responses/Accepted"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unusable"}
        <<: &withBody
          "413": {$ref: "#/components/responses/TooLarge"}
          "415": {$ref: "#/components/responses/Unsupported"}
          <<: &problems
            "400": {$ref: "#/components/responses/Invalid"}
            "401": {$ref: "#/components/responses/Unauthenticated"}
            "403": {$ref: "#/components/responses/Forbidden"}
            "429": {$ref: "#/components/responses/Busy"}
            default: {$ref: "#/components/responses/Problem"}

  /coverage:
    post:
      operationId: analyzeCoverage
      summary: Tell how far features, cases or a job's files cover documents
      description: Needs the scope read or generate, and generate for a url or a repository. With no tests, every obligation is a gap.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CoverageRequest"}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/CoverageForm"}
      responses:
        "200":
          description: The coverage.
          content: {application/json: {schema: {$ref: "#/components/schemas/service.Coverage"}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "422": {$ref: "#/components/responses/Unusable"}
        <<: *withBody

  /chat:
    post:
      operationId: chat
      summary: Route a request in free words, and stream its plan, log and code
      description: Needs the scope generate. Its job goes on if the client leaves.
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
        - $ref: "#/components/parameters/LastEventID"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ChatRequest"}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/ChatForm"}
      responses:
        "200":
          description: An event named job, whose data is a Job, and then that job's log.
          headers: {Location: {$ref: "#/components/headers/Location"}}
          content: {text/event-stream: {schema: {type: string}}}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *withBody

  /jobs:
    get:
      operationId: listJobs
      summary: List the caller's jobs, the newest first, without their results
      parameters:
        - {name: kind, in: query, schema: {type: string, examples: [generate]}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/JobLimit"
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Job"}}
                  next: &next {type: string, description: The cursor of the next page. The last page has none.}
        <<: *problems

  /jobs/{id}:
    parameters: &job [{name: id, in: path, required: true, description: The ID of a job., schema: {type: string}}]
    get:
      operationId: getJob
      summary: Get a job's state, and its result or its error
      description: Only its owner can see a job.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        <<: &ofItem
          "404": {$ref: "#/components/responses/NotFound"}
          <<: *problems

  /jobs/{id}/cancel:
    parameters: *job
    post:
      operationId: cancelJob
      summary: Cancel a job
      description: Needs the scope generate or run.
      responses:
        "200": {$ref: "#/components/responses/Job"}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *ofItem

  /jobs/{id}/logs:
    parameters: *job
    get:
      operationId: followJob
      summary: Follow a job's log until the job ends
      parameters: [$ref: "#/components/parameters/LastEventID"]
      responses:
        "200":
          description: Server-sent events. The data of each is a jobs.Event, whose id and type the event has too.
          content: {text/event-stream: {schema: {type: string}}}
        "204": {description: "The job has ended, and the client has seen all of its log."}
        <<: *ofItem

  /jobs/{id}/download:
    parameters: *job
    get:
      operationId: downloadJob
      summary: Download the files of a job that has succeeded
      responses:
        "200":
          description: A zip archive.
          content: {application/zip: {}}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *ofItem

  /jobs/{id}/artifacts:
    parameters: *job
    get:
      operationId: listArtifacts
      summary: List a job's files
      responses:
        "200":
          description: All of them. A job has none until it has succeeded.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/jobs.File"}}
        <<: *ofItem

  /jobs/{id}/artifacts/{path}:
    parameters: *job
    get:
      operationId: getArtifact
      summary: Download one of a job's files
      parameters:
        - {name: path, in: path, required: true, description: Its slashes may be escaped or not., schema: {type: string}}
      responses:
        "200":
          description: The file, as an attachment of a type that no browser runs.
          content: {text/plain: {}, image/png: {}, image/jpeg: {}, application/octet-stream: {}}
        <<: *ofItem

  /cases:
    get:
      operationId: listCases
      summary: List or search the stored cases, which all callers share
      description: Needs the scope read.
      parameters:
        - {name: query, in: query, description: "Ranks the cases by likeness to these words, on one page with no cursor.", schema: {type: string}}
        - {name: project, in: query, schema: {$ref: "#/components/schemas/Label"}}
        - {name: requirement, in: query, schema: {type: string}}
        - {name: tag, in: query, schema: {type: string}}
        - {name: fate, in: query, schema: {$ref: "#/components/schemas/Fate"}}
        - $ref: "#/components/parameters/Cursor"
        - {name: limit, in: query, description: "Left out or 0, it is 50 in a list and 10 in a search.", schema: {type: integer, minimum: 0, maximum: 500}}
      responses:
        "200":
          description: A page, in the order of storing or of likeness.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/store.Case"
                        - {type: object, properties: {score: {type: number, description: The likeness in a search.}}}
                  next: *next
        <<: *problems
    post:
      operationId: storeCases
      summary: Store all of some cases, or none
      description: Needs the scope generate. A case replaces the stored one of its project and ID.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/CasesToStore"}}}
      responses:
        "200":
          description: Their IDs, in order.
          content:
            application/json:
              schema: {type: object, required: [ids], properties: {ids: {type: array, items: {type: string}}}}
        <<: *withBody

  /cases/{id}:
    get:
      operationId: getCase
      summary: Get a stored case
      description: Needs the scope read.
      parameters:
        - {name: id, in: path, required: true, schema: {$ref: "#/components/schemas/Label"}}
        - {name: project, in: query, schema: {$ref: "#/components/schemas/Label"}}
      responses:
        "200":
          description: The case.
          content: {application/json: {schema: {$ref: "#/components/schemas/store.Case"}}}
        <<: *ofItem

  /runs:
    post:
      operationId: startRun
      summary: Run a suite against an application on an allowed host
      description: Needs the scope run. A run is a job, so the routes of jobs give its log and artifacts, and cancel it.
      parameters: [$ref: "#/components/parameters/IdempotencyKey"]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/RunRequest"}}}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *withBody
    get:
      operationId: listRuns
      summary: List the caller's runs, the newest first
      parameters:
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/JobLimit"
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      allOf:
                        - $ref: "#/components/schemas/Job"
                        - {type: object, properties: {verdict: {$ref: "#/components/schemas/testruns.Verdict"}}}
                  next: *next
        <<: *problems

  /runs/{id}:
    parameters: &run [{name: id, in: path, required: true, description: The ID of a run., schema: {type: string}}]
    get:
      operationId: getRun
      summary: Get a run. A test that fails leaves its job succeeded, with the result's status failed
      responses:
        "200": {$ref: "#/components/responses/Job"}
        <<: *ofItem

  /runs/{id}/flaky:
    parameters: *run
    get:
      operationId: getFlakyTests
      summary: List the tests that pass and fail across the caller's runs of this run's suite
      responses:
        "200":
          description: The tests.
          content: {application/json: {schema: {$ref: "#/components/schemas/testruns.Flakiness"}}}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *ofItem

  /runs/{id}/heal:
    parameters: *run
    post:
      operationId: approveHeal
      summary: Try the patches that a run of a folder in the root proposes, and keep those that work
      description: Needs the scopes run and generate. The job runs the same tests again, and its result is a testruns.Healed.
      parameters: [$ref: "#/components/parameters/IdempotencyKey"]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *withBody

  /reviews:
    post:
      operationId: startReview
      summary: Generate tests as a job whose scenarios a person can go through and revise
      description: Needs the scope generate. The job keeps the documents. Its result is a review.Result, and its files always include Gherkin.
      parameters: [$ref: "#/components/parameters/IdempotencyKey"]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/GenerateRequest"}
          multipart/form-data:
            schema: {$ref: "#/components/schemas/GenerateForm"}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        "409": {$ref: "#/components/responses/Conflict"}
        <<: *withBody

  /reviews/{id}/revise:
    parameters: &review [{name: id, in: path, required: true, description: The ID of a review., schema: {type: string}}]
    post:
      operationId: reviseReview
      summary: Start a new review that has all of this one's answers and edits, and some more
      description: Needs the scope generate.
      parameters: [$ref: "#/components/parameters/IdempotencyKey"]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Revision"}}}
      responses:
        "202": {$ref: "#/components/responses/Accepted"}
        <<: &ofReview
          "404": {$ref: "#/components/responses/NotFound"}
          "409": {$ref: "#/components/responses/Conflict"}
          "422": {$ref: "#/components/responses/Unusable"}
          <<: *withBody

  /reviews/{id}/verify:
    parameters: *review
    post:
      operationId: verifyEdit
      summary: Tell whether an edited scenario still meets its obligations, and keep nothing
      description: Needs the scope generate.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Edit"}}}
      responses:
        "200":
          description: The edit's scenarios, each with what it meets and its faults.
          content: {application/json: {schema: {$ref: "#/components/schemas/review.Verdict"}}}
        <<: *ofReview

  /choices:
    get:
      operationId: getChoices
      summary: Get the values that settings can have, and whether a model and runs are on
      responses:
        "200":
          description: The choices.
          content: {application/json: {schema: {$ref: "#/components/schemas/service.Choices"}}}
        <<: *problems

  /openapi.json:
    get:
      operationId: getDescription
      summary: Get this description
      security: []
      responses:
        "200":
          description: The description.
          content: {application/json: {schema: {type: object, required: [openapi, paths]}}}
        default: {$ref: "#/components/responses/Problem"}

  /health:
    get:
      operationId: getHealth
      summary: Get the health of each component
      security: []
      responses: &health
        "200":
          description: Healthy, or degraded while an optional component is down.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        "503":
          description: Unhealthy.
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
  /health/live:
    get: {operationId: getLiveness, summary: Tell whether the process answers, security: [], responses: *health}
  /health/ready:
    get: {operationId: getReadiness, summary: Tell whether the service can take requests, security: [], responses: *health}
  /metrics:
    get:
      operationId: getMetrics
      summary: Get the metrics in the text format of Prometheus
      description: Needs the scope read.
      responses:
        "200":
          description: The metrics.
          content: {text/plain: {schema: {type: string}}}
        <<: *problems

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: An API key or a JWT. A service on loopback may need none.}

  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeated request gets the first one's job, for as long as that is kept. Another request with the same key gets 409.
      schema: {type: string, examples: [3f2c9a1e-7b64-4d05-9c18-52e0a6d7b941]}
    LastEventID:
      name: Last-Event-ID
      in: header
      description: Resumes after that event.
      schema: {type: integer, format: int64, minimum: 0}
    Cursor: {name: cursor, in: query, description: The value of next on the page before., schema: {type: string}}
    JobLimit: {name: limit, in: query, description: "Left out or 0, it is 100. A page is cut at 1,000.", schema: {type: integer, minimum: 0}}

  headers:
    Location: {required: true, description: The path of the job., schema: {type: string}}

  responses:
    Job:
      description: The job.
      content: &aJob {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    Accepted:
      description: The job, without its result.
      headers: {Location: {$ref: "#/components/headers/Location"}}
      content: *aJob
    Problem:
      description: "Any other error: 408 for a body that stalls, 500, 503 while a database or a model is down, or 504."
      content: &aProblem {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Invalid: {description: The request is malformed., content: *aProblem}
    Unauthenticated:
      description: The credential is missing or wrong.
      headers: {WWW-Authenticate: {required: true, schema: {type: string}}}
      content: *aProblem
    Forbidden: {description: "The credential lacks a scope, or the operator has not allowed a host.", content: *aProblem}
    NotFound: {description: There is no such thing. Another caller's job gives this too., content: *aProblem}
    Conflict: {description: "The job's state does not allow it, or the Idempotency-Key belongs to another request.", content: *aProblem}
    TooLarge: {description: The request is past a limit of size., content: *aProblem}
    Unsupported: {description: The body has another media type., content: *aProblem}
    Unusable: {description: "The request is well formed, but its documents cannot be read or do not suit its settings.", content: *aProblem}
    Busy:
      description: The queue is full, or the caller is past the rate limit.
      headers: {Retry-After: {required: true, description: Seconds., schema: {type: integer, minimum: 1}}}
      content: *aProblem

  schemas:
    Problem:
      type: object
      description: An error, as in RFC 9457.
      required: [type, title, status, detail, code]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: The cause and what to do.}
        code: &code
          type: string
          enum: [invalid, unauthenticated, forbidden, not-found, conflict, too-large, unusable, busy, cancelled, internal, unavailable, timeout]
        field: &field {type: string, description: "The field, parameter or header at fault, such as story.criteria[2]."}
        requestId: {type: string, description: The ID by which the log knows the request.}
    State: {type: string, enum: [queued, running, succeeded, failed, cancelled]}
    Job:
      type: object
      required: [id, kind, state, attempts, createdAt]
      properties:
        id: {type: string}
        kind: {type: string, description: "generate, review, run, heal or chat."}
        label: {type: string}
        state: {$ref: "#/components/schemas/State"}
        attempts: {type: integer}
        createdAt: {type: string, format: date-time}
        startedAt: {type: string, format: date-time}
        finishedAt: {type: string, format: date-time}
        error:
          type: object
          description: Why it failed.
          required: [code, message]
          properties: {code: *code, field: *field, message: {type: string}}
        result:
          description: What it gave, by its kind, once it has succeeded.
          anyOf:
            - $ref: "#/components/schemas/service.Result"
            - $ref: "#/components/schemas/testruns.Result"
            - $ref: "#/components/schemas/chat.Result"
            - $ref: "#/components/schemas/review.Result"
            - $ref: "#/components/schemas/testruns.Healed"
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [healthy, degraded, unhealthy]}
        components: {type: object, additionalProperties: {$ref: "#/components/schemas/Health"}}

    Label: {type: string, description: A short name with no control character.}
    Fate: {type: string, description: What people did with a case., enum: [kept, edited, own, deleted, ""]}
    Document:
      type: object
      description: A file, as text or as bytes.
      additionalProperties: false
      required: [name]
      not: &bothContents {required: [content, base64]}
      examples: [{name: signup.md, content: &signup "## REG-1 Sign up\n- The password must be 8 to 64 characters long.\n"}]
      properties:
        name: {type: string, format: relative-path, examples: [signup.md]}
        content: {type: string, format: document}
        base64: {type: string, contentEncoding: base64}
    Feature:
      type: object
      description: A Gherkin file, or one of the lock files beside it.
      additionalProperties: false
      required: [name]
      not: *bothContents
      examples: [{name: signup.feature, content: "Feature: Sign up\n"}]
      properties:
        name: {type: string, format: relative-path, pattern: '\.feature$|(^|/)\.qagen/', examples: [signup.feature]}
        content: {type: string, format: gherkin}
        base64: {type: string, contentEncoding: base64}
    Story:
      type: object
      additionalProperties: false
      anyOf: [{required: [criteria], properties: {criteria: {minItems: 1}}}, required: [story]]
      properties:
        id: {$ref: "#/components/schemas/Label"}
        title: {type: string}
        story: {type: string, examples: ["As a visitor, I want to create an account so that I can place orders."]}
        context: {type: string}
        priority: {type: string, enum: [critical, high, medium, low, ""]}
        criteria: {type: array, items: {type: string, pattern: '\S', examples: [The password must be 8 to 64 characters long.]}}
    Domain:
      type: object
      additionalProperties: false
      not: {required: [knowledge], anyOf: [required: [name], required: [entities]]}
      properties:
        "off": {type: boolean, description: Uses no domain knowledge.}
        knowledge: {type: string, format: yaml, description: "The text of a domain file, in place of the operator's source.", examples: ["version: 1\n"]}
        name: {type: string, description: A domain of the operator's domain service.}
        entities: &texts {type: array, items: {type: string}}

    GenerateRequest:
      type: object
      description: It has exactly one of text, story, documents, url and repository. A setting that is left out is the operator's.
      additionalProperties: false
      oneOf: &oneInput [required: [text], required: [story], required: [documents], required: [url], required: [repository]]
      allOf: &langOfType [$ref: "#/components/schemas/LangOfType"]
      properties:
        <<: &input
          text: {type: string, format: document, description: "One document: Markdown, prose, OpenAPI, GraphQL or CSV.", examples: [*signup]}
          name: {type: string, format: relative-path, description: "The file name of text, story or url.", examples: [signup.md]}
          story: {$ref: "#/components/schemas/Story"}
          documents: &documents {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Document"}}
          url: {type: string, format: uri, description: A document on an allowed host.}
          repository: {type: string, format: uri, description: "A git repository on an allowed host, whose routes are tested."}
          <<: &settings
            level: {$ref: "#/components/schemas/Level"}
            format: {$ref: "#/components/schemas/Format"}
            type: {$ref: "#/components/schemas/Type"}
            lang: {$ref: "#/components/schemas/Lang"}
            strength: {type: integer, description: Covers every combination of this many options., enum: [2, 3, 4, 0]}
            kinds: {type: array, items: {$ref: "#/components/schemas/Kind"}}
            max: {type: integer, minimum: 0, description: "Keeps this many cases, and counts the rest as omitted."}
            paths: {type: array, items: {type: string}, description: Takes only the operations of an API under these paths.}
            tags: {type: array, items: {type: string}, description: Takes only those with these tags.}
            operations: {type: array, items: {type: string}, description: Takes only those of these names.}
            answers: {type: object, additionalProperties: {type: string}, description: "A criterion's new wording, by the ID of its question."}
            confirmed: {type: array, items: {type: string}, description: The IDs of assumed obligations that are right.}
            domain: {$ref: "#/components/schemas/Domain"}
            testData: {type: string, enum: [examples, fixtures, none, ""]}
            seed: {type: integer, minimum: 0, description: Chooses the test data.}
            rulesOnly: {type: boolean, description: Asks no model.}
            project: {$ref: "#/components/schemas/Label"}
        id: {$ref: "#/components/schemas/Label"}
        store: &store {type: boolean, description: Saves the cases where all callers can read them.}
    GenerateForm:
      type: object
      description: In place of file, it may have another input of GenerateRequest.
      required: [file]
      properties:
        file: &files {type: array, minItems: 1, maxItems: 1000, items: {type: string, contentMediaType: application/octet-stream}}
        <<: *settings
        id: {$ref: "#/components/schemas/Label"}
        store: *store
    CoverageRequest:
      type: object
      description: It has one input, as GenerateRequest does. Its features, cases and job count together.
      additionalProperties: false
      oneOf: *oneInput
      allOf: *langOfType
      properties:
        <<: *input
        features: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Feature"}}
        cases: {type: array, items: {$ref: "#/components/schemas/CaseToCheck"}}
        job: &jobID {type: string, description: The ID of a job that has succeeded.}
    CoverageForm:
      type: object
      required: [file]
      properties:
        file: *files
        features: {type: array, maxItems: 1000, items: {type: string, contentMediaType: application/octet-stream}}
        job: *jobID
        <<: *settings
    CasesToStore:
      type: object
      additionalProperties: false
      required: [cases]
      properties:
        project: {$ref: "#/components/schemas/Label"}
        cases: {type: array, minItems: 1, maxItems: 10000, items: {$ref: "#/components/schemas/CaseToStore"}}
    CaseToStore:
      type: object
      description: A store.Case, which needs only a title and a step. Without an ID, it gets one from its content.
      additionalProperties: false
      required: [title]
      anyOf: &someStep [required: [steps], required: [preconditions], required: [postconditions]]
      properties:
        <<: &case
          id: {$ref: "#/components/schemas/Label"}
          title: {type: string, pattern: '\S', examples: [A short password is refused]}
          description: {type: string}
          requirement: {type: string}
          criterion: {type: string}
          kind: {type: string, examples: [negative]}
          priority: {type: string, examples: [high]}
          source:
            type: object
            additionalProperties: false
            properties: {file: {type: string}, page: {type: integer}, line: {type: integer}, column: {type: integer}}
          preconditions: &steps {type: array, items: {$ref: "#/components/schemas/Step"}}
          steps:
            type: array
            items:
              type: object
              additionalProperties: false
              properties: {action: {$ref: "#/components/schemas/Step"}, expected: *steps}
          postconditions: *texts
          data: &data
            type: array
            items: {type: object, additionalProperties: false, properties: {name: {type: string}, value: {description: Any JSON value.}}}
          tags: *texts
          obligations: *texts
        project: {$ref: "#/components/schemas/Label"}
        file: {type: string}
        document: {type: string}
        fate: {$ref: "#/components/schemas/Fate"}
        caught: {type: boolean}
    CaseToCheck:
      type: object
      description: A scenario.Case, which needs only a title and a step.
      additionalProperties: false
      required: [title]
      anyOf: *someStep
      properties: *case
    Step:
      type: object
      additionalProperties: false
      properties:
        keyword: {type: string, description: "Given, When or Then.", examples: [When]}
        text: {type: string, examples: [the password is 7 characters long]}
        but: {type: boolean}
        docString: {type: object, additionalProperties: false, properties: {mediaType: {type: string}, content: {type: string}}}
        table: {type: array, items: *texts}
        action: {type: string}
        args: *data
    RunRequest:
      type: object
      description: The suite is the files of a job, a repository, or else the path within the service's root.
      additionalProperties: false
      required: [baseUrl]
      anyOf: [required: [job], required: [repository], required: [path]]
      not: {anyOf: [required: [job, repository], {required: [ref], not: {required: [repository]}}]}
      properties:
        job: *jobID
        repository: {type: string, format: uri, description: A git repository on an allowed host.}
        ref: {type: string, description: A branch or a tag of the repository.}
        path: {type: string, format: relative-path, description: The folder of the tests., examples: ["."]}
        baseUrl: {type: string, format: uri, description: "The application under test, on an allowed host."}
        token: {type: string, writeOnly: true}
        otherToken: {type: string, writeOnly: true, description: That of a second identity.}
        environment: {type: string, description: Chooses among the fixtures' pinned IDs.}
        tags: {type: string, format: tag-expression, examples: ["@smoke and not @slow"]}
        grep: {type: string, format: regex, description: Selects scenarios by name., examples: [valid]}
        repeat: {type: integer, minimum: 0, maximum: 100}
        allowWrites: {type: boolean}
        heal: {type: boolean, description: "Explains failed browser tests, and proposes patches."}
        store: {type: boolean, description: Records the run in the store of cases.}
        project: {$ref: "#/components/schemas/Label"}
    Approval:
      type: object
      description: The application's secrets again, since no run keeps them.
      additionalProperties: false
      properties:
        token: {type: string, writeOnly: true}
        otherToken: {type: string, writeOnly: true}
    Revision:
      type: object
      additionalProperties: false
      properties:
        answers: {type: object, additionalProperties: {type: string}, description: "A criterion's new wording, by the ID of its question."}
        confirmed: {type: array, items: {type: string}, description: The IDs of assumed obligations that are right.}
        edits: {type: array, items: {$ref: "#/components/schemas/Edit"}}
        accepted: {type: array, items: {type: string}, description: The IDs of edited scenarios that are to count as they stand.}
    Edit:
      type: object
      description: Replaces the scenario that the review has at a file and a line.
      additionalProperties: false
      properties:
        file: {type: string}
        line: {type: integer}
        gherkin: {type: string, description: "One or more scenarios, with their tags."}
    ChatRequest:
      type: object
      description: It needs a message, or one of documents, job and failure.
      additionalProperties: false
      properties:
        documents: *documents
        <<: &chat
          message: {type: string, examples: ["Which criteria are vague? The form should feel fast."]}
          baseUrl: {type: string, format: uri, description: "The application, on an allowed host, from whose pages browser tests are written. It needs the scope run."}
          allowWrites: {type: boolean, description: Lets that walk send forms to a server that is not on loopback.}
          job: {type: string, description: "The ID of a run to explain, or of a job whose features are measured."}
          failure: {type: string, description: The output of a failed test.}
    ChatForm:
      type: object
      properties:
        file: *files
        <<: *chat
