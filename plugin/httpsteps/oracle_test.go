package httpsteps_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
)

// validating answers 204 or 400 as kin-openapi's own validator decides.
func validating(t *testing.T, description string) http.Handler {
	t.Helper()
	document, err := openapi3.NewLoader().LoadFromFile(description)
	require.NoError(t, err)
	router, err := legacy.NewRouter(document)
	require.NoError(t, err)
	options := &openapi3filter.Options{SchemaValidationOptions: []openapi3.SchemaValidationOption{
		openapi3.WithStringFormatValidator("email", openapi3.NewRegexpFormatValidator(`^[^@\s]+@[^@\s]+$`)),
		openapi3.WithStringFormatValidator("uuid", openapi3.NewRegexpFormatValidator(openapi3.FormatOfStringForUUIDOfRFC4122)),
	}}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		route, parameters, err := router.FindRoute(r)
		if err == nil {
			err = openapi3filter.ValidateRequest(r.Context(), &openapi3filter.RequestValidationInput{Request: r, Route: route, PathParams: parameters, Options: options})
		}
		switch {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		case r.Header.Get("Content-Type") == "application/json" && !json.Valid(body):
			http.Error(w, "more than one JSON value", http.StatusBadRequest)
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	})
}

// Our own schema check chooses the probes, so another one must judge them, as they arrive.
func TestAnIndependentValidatorAgreesWithEveryProbe(t *testing.T) {
	run, _ := generate(t, "rules.yaml", coverage.Exhaustive).run(t, httpsteps.Config{Handler: validating(t, "testdata/rules.yaml")})
	counts := run.Counts()
	assert.Equal(t, counts.Total, counts.Passed, report(t, run))
	assert.Greater(t, counts.Total, 400)
}

func TestAServerThatTakesEverythingFailsEachRefusal(t *testing.T) {
	run, _ := generate(t, "rules.yaml", coverage.Standard).run(t, httpsteps.Config{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	})})
	for _, s := range run.Scenarios {
		if s.Failure == nil {
			assert.NotContains(t, s.Tags, "@negative", s.Name)
		} else {
			assert.Contains(t, s.Tags, "@negative", s.Name)
		}
	}
	assert.Greater(t, run.Counts().Failed, 150)
}
