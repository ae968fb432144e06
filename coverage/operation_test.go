package coverage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/openapi"
)

func planAPI(t *testing.T, description string, options coverage.Options) coverage.Plan {
	t.Helper()
	document, _, err := openapi.Parser{}.Parse(t.Context(), parse.Source{Name: "api.yaml", Content: []byte("openapi: 3.0.3\ninfo: {title: T, version: '1'}\n" + description)})
	require.NoError(t, err)
	engine, err := coverage.NewEngine(options)
	require.NoError(t, err)
	plan, err := engine.Analyze(t.Context(), []parse.Document{document})
	require.NoError(t, err)
	return plan
}

// withField describes an operation whose body has one required field.
func withField(name, schema string) string {
	return fmt.Sprintf(`paths: {/check: {post: {responses: {'200': {description: OK}}, requestBody: {required: true, content: {application/json: {schema:
  {type: object, required: [%s], properties: {%[1]s: %s}}}}}}}}`, name, schema)
}

// tried lists the values of an input, as JSON, under what must come of them.
func tried(plan coverage.Plan, input string) map[coverage.Expectation][]string {
	values := map[coverage.Expectation][]string{}
	for _, o := range plan.Obligations {
		if value, found := o.Values[input]; found && o.Technique != coverage.ByPairwise {
			encoded, _ := value.MarshalJSON()
			values[o.Expect] = append(values[o.Expect], string(encoded))
		}
	}
	return values
}

func messages(plan coverage.Plan, code string) string {
	var all []string
	for _, d := range plan.Diagnostics {
		if d.Code == code {
			all = append(all, d.Message)
		}
	}
	return strings.Join(all, "\n")
}

func TestEachRuleIsProbedOnBothSides(t *testing.T) {
	for _, c := range []struct{ schema, accepted, refused string }{
		{"{type: integer, minimum: 3, maximum: 9}", "3 9", `2 10 5.5 "5" null`},
		{"{type: number, minimum: 0, exclusiveMinimum: true, maximum: 0.125}", "0.01 0.125", "0 0.126"},
		{"{type: number, multipleOf: 0.25, minimum: 0.1, maximum: 9.9}", "0.25 9.75", "0 10 5.125"},
		{"{type: integer, multipleOf: 5, minimum: -12, maximum: 12}", "-10 10", "-15 15 6"},
		{"{type: string, minLength: 2, maxLength: 8}", `"${letters(2)}" "${letters(8)}" "${accents(8)}"`, `"${letters(1)}" "${accents(1)}" "${letters(9)}" 987654321`},
		{`{type: string, pattern: '^[A-Z]{3}-\d{2}$'}`, "", `"!ABC-12" "ABC-12!" "abc-12" "ABC-1" "ABC-122"`},
		{`{type: string, pattern: '^\d{4,6}$'}`, `"${digits(4)}" "${digits(6)}"`, `"${digits(3)}" "${digits(7)}"`},
		{"{type: string, enum: [red, green], nullable: true}", `"green" null`, `"unlisted" "RED"`},
		{"{type: string, format: date}", `"${leap}"`, `"2090-02-30"`},
		{"{type: array, items: {type: integer}, minItems: 1, maxItems: 9, uniqueItems: true}", `["${times(9)}","${count(5)}"]`, `[] [5,5] ["${times(10)}","${count(5)}"]`},
		{"{allOf: [{type: integer, minimum: 1, maximum: 50}, {maximum: 7}]}", "1 7", "0 8"},
	} {
		got := tried(planAPI(t, withField("v", c.schema), coverage.Options{}), "v")
		assert.Subset(t, got[coverage.Success], strings.Fields(c.accepted), c.schema)
		assert.Subset(t, got[coverage.Refusal], strings.Fields(c.refused), c.schema)
	}
}

func TestWhatTheSchemaAllowsIsNeverToBeRefused(t *testing.T) {
	for _, c := range []struct{ description, allowed string }{
		{withField("v", "{type: string, pattern: '[a-z]{3}'}"), `"!abc" "abc!"`},
		{withField("v", "{type: integer, minimum: 1}"), "5.0"},
		{withField("v", "{minimum: 1}"), `"many" "5"`},
		{"paths: {/a: {get: {responses: {'200': {description: OK}}, parameters: [{name: v, in: query, schema: {type: integer}}]}}}", `"5" null`},
		{"paths: {/a: {get: {responses: {'200': {description: OK}}, parameters: [{name: v, in: query, schema: {type: string, minLength: 1}}]}}}", `987654321 ""`},
	} {
		got := tried(planAPI(t, c.description, coverage.Options{Level: coverage.Exhaustive}), "v")
		require.NotEmpty(t, got, c.description)
		for allowed := range strings.FieldsSeq(c.allowed) {
			assert.NotContains(t, got[coverage.Refusal], allowed, c.description)
		}
	}
}

func TestLimitsInProseAreAssumed(t *testing.T) {
	for schema, want := range map[string][]float64{
		"{type: string, description: 'A note of at most 40 characters.'}":                       {40, 41},
		"{type: integer, description: 'Must be between 1 and 30. Defaults to 10.'}":             {1, 0, 30, 31},
		"{type: array, items: {type: boolean}, description: 'Up to 3 flags.'}":                  {3, 4},
		"{type: number, description: 'A price with at most 2 decimal places.'}":                 nil,
		"{type: string, description: 'Truncated to 40 characters.'}":                            nil,
		"{type: string, description: 'Valid for at most 30 days.'}":                             nil,
		"{type: string, description: 'At most 3 characters.', example: 'Longer than it says.'}": nil,
	} {
		var probes []float64
		for _, o := range planAPI(t, withField("v", schema), coverage.Options{}).Obligations {
			if o.Probe != nil && o.Assumed && !slices.Contains(probes, *o.Probe) {
				probes = append(probes, *o.Probe)
			}
		}
		assert.Equal(t, want, probes, schema)
	}
}

func TestValuesAreOnesThatAPersonWouldRecognise(t *testing.T) {
	for _, c := range [][3]string{
		{"city", "{type: string, example: Graz}", `"Graz"`},
		{"city", "{type: string, maxLength: 6, example: Copenhagen}", `"Berlin"`},
		{"note", "{type: string, example: 'Costs ${price}'}", `"Costs $${price}"`},
		{"contactEmail", "{type: string}", `"ada.${unique}@example.com"`},
		{"username", "{type: string, example: kim}", `"kim${unique}"`},
		{"password", "{type: string, example: hunter2}", `"${password}"`},
		{"endDate", "{type: string, format: date, example: 2019-01-01}", `"${today+9d}"`},
		{"birthDate", "{type: string, format: date}", `"${today-34y}"`},
		{"price", "{type: number}", "19.5"},
	} {
		plan := planAPI(t, withField(c[0], c[1]), coverage.Options{Level: coverage.Quick})
		assert.Equal(t, fmt.Sprintf("{%q: %s}", c[0], c[2]), plan.Backgrounds[0].Steps[0].DocString.Content)
	}
}

func TestHardSchemasEndAndSayWhatWasSkipped(t *testing.T) {
	const circular = `
components: {schemas: {A: {type: object, required: [b], properties: {b: {$ref: '#/components/schemas/B'}}},
  B: {oneOf: [{$ref: '#/components/schemas/A'}, {$ref: '#/components/schemas/B'}], not: {$ref: '#/components/schemas/B'}}}}`
	for description, code := range map[string]string{
		withField("v", "{$ref: '#/components/schemas/A'}") + circular:                                                                                    "no-valid-request",
		withField("v", "{type: string, maxLength: 2000000000}"):                                                                                          "huge-bound",
		withField("v", "{type: string, minLength: 2000000000}"):                                                                                          "no-valid-request",
		withField("v", "{type: array, items: {type: string}, maxItems: 2000000000}"):                                                                     "huge-bound",
		withField("v", "{type: array, items: {type: string}, minItems: 2000000000}"):                                                                     "no-valid-request",
		withField("v", "{type: array, minItems: 900, items: {type: array, minItems: 900, items: {type: array, minItems: 900, items: {type: integer}}}}"): "no-valid-request",
		withField("v", "{type: number, maximum: 1.7e308, multipleOf: 1e-300}"):                                                                           "huge-bound",
		withField("v", `{type: string, pattern: '^(?=.*\d).{8,}$'}`):                                                                                     "unread-pattern",
		withField("v", `{type: string, pattern: '^((a{999}){999}){999}$'}`):                                                                              "unread-pattern",
		withField("v", "{allOf: [{type: string}, {type: integer}]}"):                                                                                     "no-valid-request",
		withField("v", "{type: object, if: {required: [a]}, then: {required: [b]}}"):                                                                     "unread-rule",
		"paths: {'/a/{id}': {get: {responses: {'200': {description: OK}}}}}":                                                                             "unknown-resource",
		"paths: {/a: {get: {responses: {'101': {description: Switching protocols}}}}}":                                                                   "skipped-operation",
	} {
		plan := planAPI(t, description, coverage.Options{Level: coverage.Exhaustive})
		assert.NotEmpty(t, messages(plan, code), "%s\n%v", description, plan.Diagnostics)
		assert.NotEmpty(t, plan.Obligations, description)
	}
}

func TestASharedParameterIsProbedOnceAtTheStandardLevel(t *testing.T) {
	description := "paths:\n"
	for i := range 6 {
		description += fmt.Sprintf("  /a%d: {get: {responses: {'200': {description: OK}}, parameters: [{name: v, in: query, schema: {type: integer, maximum: 9}}]}}\n", i)
	}
	for level, want := range map[coverage.Level]int{coverage.Standard: 1, coverage.Exhaustive: 6} {
		refused := tried(planAPI(t, description, coverage.Options{Level: level}), "v")[coverage.Refusal]
		assert.Len(t, slices.DeleteFunc(refused, func(value string) bool { return value != "10" }), want, level)
	}
}

const routes = `
x-made: &made {'201': {description: Made, content: {application/json: {schema: {type: object, properties: {id: {type: integer}, slug: {type: string}}}}}}}
x-done: &done {responses: {'200': {description: Done}}}
paths:
  /teams: {post: {responses: *made}, delete: *done}
  /teams/{slug}: {get: *done, delete: *done}
  /teams/{slug}/players:
    post:
      responses: *made
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [coach_id], properties: {coach_id: {type: integer, example: 7}}}}}}
  /player/{playerId}: {get: *done}
  /player/{playerId}/retire: {post: *done}
  /coaches:
    post: {responses: {'201': {description: Made, links: {self: {operationId: getStaff, parameters: {number: '$response.body#/badge'}}}}}}
  /staff/{number}: {get: {operationId: getStaff, responses: {'200': {description: OK}}}}
  /leagues: {get: {responses: {'200': {description: All, content: {application/json: {schema: {type: array, items: {type: object, properties: {id: {type: integer}}}}}}}}}}
  /leagues/{id}: {delete: *done}
  /me: {delete: *done}
  /me/password: {post: *done}
  /cache/flush: {post: {responses: *made}}
  /players/search: {post: *done}
  /fines: {post: {description: Post a fine., responses: {'200': {description: OK, content: {application/json: {schema: {properties: {fineID: {type: string}}}}}}}}}
  /leagues/{id}/rules: {post: {summary: Replace all rules, responses: {'200': {description: Done}}}}
  /setMyCommands: {post: *done}
  /auth.revoke: {get: *done}
  /restore-points: {get: *done}
  /flags/{code}: {put: {parameters: [{name: code, in: path, required: true, schema: {type: string, pattern: '^[A-Z]{2}$'}}], responses: *made}}
`

func TestResourcesAreInferredFromPathsFieldsAndLinks(t *testing.T) {
	calls := map[string]string{}
	for _, r := range planAPI(t, routes, coverage.Options{}).Resources {
		for _, call := range []*coverage.Call{r.Create, r.Read, r.List, r.Delete} {
			if call != nil {
				calls[r.Name+": "+call.Request] = fmt.Sprint(call.Set, call.Body)
			}
		}
	}
	assert.Equal(t, map[string]string{
		"team: POST /teams":                  "[] <nil>",
		"team: GET /teams/{slug}":            "[{slug ${team.slug}}] <nil>",
		"team: DELETE /teams/{slug}":         "[{slug ${team.slug}}] <nil>",
		"coach: POST /coaches":               "[] <nil>",
		"coach: GET /staff/{number}":         "[{number ${coach.badge}}] <nil>",
		"player: POST /teams/{slug}/players": `[{slug ${team.slug}}] {"coach_id":"${coach.badge}"}`,
		"player: GET /player/{playerId}":     "[{playerId ${player.id}}] <nil>",
		"fine: POST /fines":                  "[] <nil>",
		"league: GET /leagues":               "[] <nil>",
		"league: DELETE /leagues/{id}":       "[{id ${league.id}}] <nil>",
	}, calls)
}

func TestWritesToWhatARunDidNotCreateAreDestructive(t *testing.T) {
	var destructive []string
	for _, background := range planAPI(t, routes, coverage.Options{}).Backgrounds {
		if slices.Contains(background.Tags, "destructive") {
			destructive = append(destructive, background.Requirement)
		}
	}
	assert.ElementsMatch(t, []string{"delete-teams", "delete-leagues-id", "delete-me", "post-me-password", "post-cache-flush",
		"post-leagues-id-rules", "post-setmycommands", "get-auth-revoke", "put-flags-code"}, destructive)
}

func TestOptionalAndEnumeratedInputsMeetInPairs(t *testing.T) {
	plan := planAPI(t, `paths: {/a: {get: {responses: {'200': {description: OK}}, parameters: [
  {name: a, in: query, required: true, schema: {type: string, enum: [x, y, z]}},
  {name: b, in: query, schema: {type: boolean}}, {name: c, in: query, schema: {type: integer}}]}}}`, coverage.Options{})
	pairs := map[string]bool{}
	for _, o := range plan.Obligations {
		if v := o.Values; o.Technique == coverage.ByPairwise {
			pairs[fmt.Sprint("ab", v["a"], v["b"])], pairs[fmt.Sprint("ac", v["a"], v["c"])], pairs[fmt.Sprint("bc", v["b"], v["c"])] = true, true, true
		}
	}
	assert.Len(t, pairs, 3*3+3*2+3*2)
}

func TestEachOfManyRequiredInputsIsCombined(t *testing.T) {
	const inputs = 100
	var parameters []string
	for i := range inputs {
		parameters = append(parameters, fmt.Sprintf("{name: p%d, in: query, required: true, schema: {type: string, enum: [a, b]}}", i))
	}
	plan := planAPI(t, `paths: {/a: {get: {responses: {'200': {description: OK}}, parameters: [`+strings.Join(parameters, ", ")+`]}}}`, coverage.Options{})
	pairs := map[string]bool{}
	for _, o := range plan.Obligations {
		if o.Technique == coverage.ByPairwise {
			require.Len(t, o.Values, inputs)
			pairs[fmt.Sprint(o.Values["p0"], o.Values["p99"])] = true
		}
	}
	assert.Len(t, pairs, 4)
}

func TestAWriteNeverTriesAnIDThatMayExist(t *testing.T) {
	plan := planAPI(t, `paths: {/pets: {post: {responses: {'201': {description: Made}}, requestBody: {content: {application/json: {schema:
  {type: object, properties: {name: {type: string}, id: {type: integer, example: 10}}}}}}}}}`, coverage.Options{Level: coverage.Exhaustive})
	values := tried(plan, "id")
	require.NotEmpty(t, values)
	for _, value := range slices.Concat(values[coverage.Success], values[coverage.Refusal], values[coverage.Absence]) {
		assert.Regexp(t, `^"?(many|null|\d{9,}(\.\d)?)"?$`, value)
	}
}

func TestPuttingAUserInAGroupDoesNotCreateOne(t *testing.T) {
	plan := planAPI(t, `paths:
  /groups: {post: {responses: {'201': {description: Made}}}}
  /groups/{id}/users: {post: {responses: {'201': {description: Added}}, requestBody: {content: {application/json: {schema:
    {type: object, required: [userId], properties: {userId: {type: integer}}}}}}}}
  /users/{userId}: {delete: {responses: {'204': {description: Gone}}}}`, coverage.Options{})
	assert.Contains(t, plan.Backgrounds[2].Tags, "destructive")
}

// stepTexts gives the steps of each obligation by its summary, with those of its Background first.
func stepTexts(plan coverage.Plan, requirement string) map[string]string {
	all := map[string]string{}
	background := plan.Backgrounds[slices.IndexFunc(plan.Backgrounds, func(b coverage.Background) bool { return b.Requirement == requirement })]
	for _, o := range plan.Obligations {
		for _, step := range slices.Concat(background.Steps, o.Sketch.Steps) {
			if o.Criterion == requirement {
				all[o.Summary] += step.Text + "\n"
			}
		}
	}
	return all
}

func TestActionsFollowTheStatesThatTheirProseNames(t *testing.T) {
	plan := planAPI(t, `
x-rental: &rental {description: OK, content: {application/json: {schema: {type: object, properties: {id: {type: integer}, status: {enum: [reserved, active, completed, cancelled]}}}}}}
x-answers: &answers {'200': *rental, '409': {description: Conflict}}
paths:
  /rentals: {post: {responses: {'201': *rental}}}
  /rentals/{id}: {get: {responses: {'200': *rental}}}
  /rentals/{id}/pickup: {post: {operationId: pickUp, description: Moves a reserved rental to active., responses: *answers}}
  /rentals/{id}/return: {post: {operationId: giveBack, description: Completes an active rental., responses: *answers}}
  /rentals/{id}/cancel: {post: {operationId: cancel, description: Only reserved rentals can be cancelled., responses: *answers}}`, coverage.Options{})
	giveBack, cancel := stepTexts(plan, "giveBack"), stepTexts(plan, "cancel")
	assert.Contains(t, giveBack["A valid request is accepted"], `"POST /rentals/{id}/pickup" has been done`)
	assert.Contains(t, giveBack["The change to the rental lasts"], `"status" equal to "completed"`)
	assert.Contains(t, giveBack, "It is refused before the rental is active")
	assert.NotContains(t, cancel["A valid request is accepted"], "has been done")
	assert.Contains(t, cancel, "It is refused once the rental is active")
}

func TestAnEdgeThatAnotherFieldBoundsNeedNotBeAccepted(t *testing.T) {
	got := tried(planAPI(t, withField("clip", `{type: object, properties: {lengthSeconds: {type: integer},
    cut: {type: integer, maximum: 900, description: Must be less than the length of the clip.}}}`), coverage.Options{}), "clip.cut")
	assert.Contains(t, got[coverage.Absence], "900")
	assert.Contains(t, got[coverage.Refusal], "901")
}

func TestAnOrderGetsItsStockFirst(t *testing.T) {
	plan := planAPI(t, `
x-body: &body {content: {application/json: {schema: {type: object, required: [productId], properties: {productId: {type: integer}}}}}}
paths:
  /products: {post: {responses: {'201': {description: Made}}}}
  /receipts: {post: {summary: Receive stock, requestBody: *body, responses: {'201': {description: Made}}}}
  /orders: {post: {requestBody: *body, responses: {'201': {description: Made}, '409': {description: Not enough stock}}}}`, coverage.Options{})
	assert.Contains(t, stepTexts(plan, "post-orders")["A valid request is accepted"], `a new "receipt" exists`)
	assert.Equal(t, []string{"receipt"}, plan.Resources[2].Needs)
}

func TestAWideSchemaGetsAllTheFieldsThatItAllows(t *testing.T) {
	var properties strings.Builder
	for i := range 300 {
		fmt.Fprintf(&properties, "p%d: {type: integer}, ", i)
	}
	for rule, want := range map[string]int{"": 299, "maxProperties: 200,": 199, "not: {required: [p7]},": 298} {
		plan := planAPI(t, fmt.Sprintf(`paths: {/check: {post: {responses: {'200': {description: OK}}, requestBody: {required: true, content: {application/json: {schema:
  {type: object, required: [p0], %s properties: {%s}}}}}}}}`, rule, &properties), coverage.Options{})
		at := slices.IndexFunc(plan.Obligations, func(o coverage.Obligation) bool { return o.Summary == "A request with every field is accepted" })
		require.GreaterOrEqual(t, at, 0, rule)
		assert.Equal(t, want, strings.Count(plan.Obligations[at].Sketch.Steps[0].Text, `"p`), rule)
	}
}
