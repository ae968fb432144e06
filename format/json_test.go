package format_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
)

func TestJSONKeepsTypesAndNoFolders(t *testing.T) {
	feature := signupFeature()
	text := formatOne(t, format.JSON{}, feature)
	var file format.JSONFile
	require.NoError(t, json.Unmarshal([]byte(text), &file))

	assert.Equal(t, 1, file.Version)
	require.Len(t, file.Cases, 3)
	assert.Equal(t, file.Feature.Cases(), file.Cases)
	assert.Equal(t, parse.Number(7), file.Cases[0].Data[0].Value)
	assert.Equal(t, parse.Position{File: "signup.md", Line: 5}, file.Cases[0].Source)
	assert.NotContains(t, text, "/home")
	assert.NotContains(t, text, "null")
	assert.Equal(t, signupFeature(), feature, "the input is unchanged")
}
