package runes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/runes"
)

func TestEndsSentence(t *testing.T) {
	for text, want := range map[string]bool{
		"It opens.": true, "It says ‘Go!’": true, "«Il ouvre.»": true, "(It opens.)": true, "開く。": true,
		"": false, "It opens": false, "It offers:": false, "Gates (v1.2)": false,
	} {
		assert.Equal(t, want, runes.EndsSentence(text), text)
	}
}
