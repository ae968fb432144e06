package coverage

import (
	"fmt"

	"github.com/goccy/go-yaml"
)

// Answers hold what a user has settled beside the documents.
type Answers struct {
	// Answers give, by question ID, the criterion's new wording.
	Answers map[string]string `yaml:"answers"`
}

// ReadAnswers reads an answers file.
func ReadAnswers(content []byte) (Answers, error) {
	var answers Answers
	if err := yaml.Unmarshal(content, &answers); err != nil {
		return Answers{}, fmt.Errorf("read the answers: %w", err)
	}
	return answers, nil
}
