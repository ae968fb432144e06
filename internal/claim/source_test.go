package claim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/claim"
)

func TestAUnitBeforeAStrayApostropheIsAWord(t *testing.T) {
	var source claim.Source
	source.Add(claim.Read("fr", "le lien expire après 5 jours"))
	step := claim.Read("fr", "le lien expire après 6 jours'")
	assert.Equal(t, []string{"6"}, source.NewNumbers(step))
	assert.Contains(t, step.Marks(), "jours")
}
