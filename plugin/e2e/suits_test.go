package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/e2e"
)

func TestSuits(t *testing.T) {
	t.Parallel()
	suits := e2e.TypeScript().Suits
	for text, want := range map[string]bool{
		"Passwords are stored hashed.":                                false,
		"The system shall log each failed attempt.":                   false,
		"Failed attempts are logged.":                                 false,
		"The order's total is kept in the database column `total`.":   false,
		"WHEN the token has expired THEN the API returns HTTP 401":    false,
		"The service responds with 404 Not Found for an unknown item": false,
		"The password must be 8 to 64 characters long.":               true,
		"The user is logged in after registering.":                    true,
		"The system shall log the user out after 10 minutes.":         true,
		"A member logs in with an email address.":                     true,
		"The search returns 200 results at most.":                     true,
		"The status column is sorted by name.":                        true,
		"An administrator can download the log file.":                 true,
		"The page shows the HTTP status of each probe.":               true,
		"IF the server answers HTTP 500 THEN the draft stays open":    true,
	} {
		assert.Equal(t, want, suits(parse.Requirement{}, parse.Criterion{Text: text}, coverage.Obligation{}), text)
	}
	manual := coverage.Obligation{Sketch: &coverage.Sketch{Manual: true}}
	assert.True(t, suits(parse.Requirement{}, parse.Criterion{Text: "Unit tests cover hashing."}, manual))
	assert.False(t, suits(parse.Requirement{Operation: &parse.Operation{}}, parse.Criterion{}, coverage.Obligation{}))
}
