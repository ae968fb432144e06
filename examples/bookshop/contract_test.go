package bookshop_test

import (
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
	"github.com/qagen/qagen/plugin/contract"
)

// TestContract is the whole contract test of the service: a subtest for each scenario.
func TestContract(t *testing.T) {
	shop, err := bookshop.New()
	require.NoError(t, err)
	contract.Test(t, "openapi.yaml", shop, contract.Options{Token: bookshop.Token, OtherToken: bookshop.OtherToken})
}

func TestTheDescriptionIsValid(t *testing.T) {
	description, err := openapi3.NewLoader().LoadFromFile("openapi.yaml")
	require.NoError(t, err)
	require.NoError(t, description.Validate(t.Context()))
}
