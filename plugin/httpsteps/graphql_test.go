package httpsteps_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
)

// pets is the service of testdata/pets.graphql. It stores each pet as spoil leaves it.
func pets(t *testing.T, stored map[string]map[string]any, spoil func(pet map[string]any)) http.Handler {
	t.Helper()
	text, err := os.ReadFile("testdata/pets.graphql")
	require.NoError(t, err)
	schema, lastID := gqlparser.MustLoadSchema(&ast.Source{Input: string(text)}), 0
	resolve := func(field string, variables map[string]any) (any, bool) {
		id, named := variables["id"].(string)
		switch field {
		case "pet":
			return stored[id], named
		case "deletePet":
			delete(stored, id)
			return true, named
		case "resetAll":
			clear(stored)
			return true, true
		}
		input, _ := variables["input"].(map[string]any)
		pet := map[string]any{"id": strconv.Itoa(lastID + 1), "name": nil, "kind": nil, "age": nil}
		maps.Copy(pet, input)
		_, hasName := pet["name"].(string)
		age, isNumber := pet["age"].(float64)
		if !hasName || pet["kind"] != "CAT" && pet["kind"] != "DOG" || len(pet) > 4 || pet["age"] != nil && (!isNumber || age != float64(int32(age))) {
			return nil, false
		}
		lastID++
		stored[strconv.Itoa(lastID)] = maps.Clone(pet)
		spoil(stored[strconv.Itoa(lastID)])
		return pet, true
	}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /graphql", func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Query     string
			Variables map[string]any
		}
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		query, errs := gqlparser.LoadQueryWithRules(schema, request.Query, nil)
		assert.Empty(t, errs)
		field := query.Operations[0].SelectionSet[0].(*ast.Field).Name
		w.Header().Set("Content-Type", "application/json")
		if value, valid := resolve(field, request.Variables); valid {
			assert.NoError(t, json.NewEncoder(w).Encode(map[string]any{"data": map[string]any{field: value}}))
		} else {
			fmt.Fprint(w, `{"errors": [{"message": "invalid variables"}]}`)
		}
	})
	return mux
}

func TestGraphQLFeaturesRun(t *testing.T) {
	stored := map[string]map[string]any{"theirs": {}}
	run, _ := generate(t, "pets.graphql", coverage.Standard).run(t, httpsteps.Config{Handler: pets(t, stored, func(map[string]any) {})})
	assert.True(t, run.Clean(), report(t, run))
	assert.Greater(t, run.Counts().Passed, 30)
	assert.Equal(t, map[string]map[string]any{"theirs": {}}, stored)

	run, _ = generate(t, "pets.graphql", coverage.Standard).run(t, httpsteps.Config{Handler: pets(t, stored, func(pet map[string]any) { pet["age"] = nil })})
	assert.Contains(t, report(t, run), `mutation addPet does not store "age" as it was sent`)
}
