package coverage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

// answersVersion is the newest version of the answers file that can be read.
const answersVersion = 1

// Answers hold what a user has settled beside the documents.
type Answers struct {
	// Answers give the criterion's new wording, by question ID or by a key from [CriterionKeys].
	Answers map[string]string `yaml:"answers"`
	// Confirmed lists the IDs of assumed obligations that are right.
	Confirmed []string `yaml:"confirmed"`
	// Outcomes give, by the ID of an assumed obligation, what happens instead: one Then step
	// on each line. For an API operation that is "the status is 422".
	Outcomes map[string]string `yaml:"outcomes"`
	// Withdrawn lists the keys of criteria that no longer hold. The plan leaves them out, with a note.
	Withdrawn []string `yaml:"withdrawn"`
	// Readings correct the engine, by a criterion's ID or by its whole text. The
	// text outlives a renumbering.
	Readings map[string]Correction `yaml:"readings"`
	// Shared says that the answers serve other documents too, so that entries which match
	// nothing get one note, and no warnings.
	Shared bool `yaml:"-"`
}

// Correction replaces parts of what the engine reads in a criterion. Whatever
// is left nil or empty is read as usual.
type Correction struct {
	// As is a wording to read in place of the author's.
	As string `yaml:"as"`
	// Limits replace all that were found. An empty list says that there are none.
	// A limit's Kind defaults to [Validity].
	Limits []Limit `yaml:"limits"`
	// Conditions replace all that were found. An empty list says that there are none.
	Conditions []string `yaml:"conditions"`
	// Logic joins the Conditions: [LogicAnd], the default, or [LogicOr].
	Logic   Logic  `yaml:"logic"`
	Outcome string `yaml:"outcome"`
}

// ReadAnswers reads an answers file, which is YAML with "version: 1". An empty
// file holds no answers.
func ReadAnswers(content []byte) (Answers, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return Answers{}, nil
	}
	decoded, isText := textenc.Decode(content)
	if !isText {
		return Answers{}, errors.New("read the answers: the file is not text")
	}
	text := decoded.Text
	if err := bounded.SettingsYAML(text); err != nil {
		return Answers{}, fmt.Errorf("read the answers: %w", err)
	}
	var head struct {
		Version int `yaml:"version"`
	}
	var file struct {
		Version int     `yaml:"version"`
		Answers Answers `yaml:",inline"`
	}
	err := yaml.NewDecoder(strings.NewReader(text)).Decode(&head)
	switch {
	case errors.Is(err, io.EOF):
		return Answers{}, nil
	case err == nil && head.Version > answersVersion:
		return Answers{}, fmt.Errorf("read the answers: version %d needs a newer qagen; this one reads version %d", head.Version, answersVersion)
	case err == nil && head.Version < 1:
		return Answers{}, fmt.Errorf(`read the answers: the file must have the line "version: %d"`, answersVersion)
	case err == nil:
		err = bounded.Recovering(func() error { return yaml.UnmarshalWithOptions([]byte(text), &file, yaml.DisallowUnknownField()) })
	}
	if err != nil {
		return Answers{}, fmt.Errorf("read the answers: %s", yaml.FormatError(err, false, false))
	}
	return file.Answers, file.Answers.validate()
}

func (a Answers) clone() Answers {
	a.Answers, a.Confirmed, a.Readings = maps.Clone(a.Answers), slices.Clone(a.Confirmed), maps.Clone(a.Readings)
	a.Outcomes, a.Withdrawn = maps.Clone(a.Outcomes), slices.Clone(a.Withdrawn)
	for key, correction := range a.Readings {
		correction.Limits, correction.Conditions = slices.Clone(correction.Limits), slices.Clone(correction.Conditions)
		a.Readings[key] = correction
	}
	return a
}

func (a Answers) validate() error {
	for _, key := range slices.Sorted(maps.Keys(a.Readings)) {
		if err := a.Readings[key].validate(); err != nil {
			return fmt.Errorf("the reading of %q: %w", key, err)
		}
	}
	return nil
}

func (c Correction) validate() error {
	if c.Logic != "" {
		if err := words.OneOf("logic", c.Logic, LogicAnd, LogicOr, LogicSingle, LogicNone); err != nil {
			return fmt.Errorf(`%w; for mixed logic, reword the criterion under "as"`, err)
		}
	}
	if slices.ContainsFunc(c.Conditions, func(condition string) bool { return strings.TrimSpace(condition) == "" }) {
		return errors.New("a condition is empty")
	}
	for _, limit := range c.Limits {
		if err := words.OneOf("op", limit.Op, "<", "<=", ">", ">=", "=="); err != nil {
			return err
		}
		if err := words.OneOf("kind of limit", limit.Kind, Validity, Threshold, Capacity, OnOutcome); err != nil && limit.Kind != "" {
			return err
		}
		switch {
		case strings.TrimSpace(limit.Subject) == "":
			return errors.New(`a limit needs a subject, such as "password"`)
		case math.IsNaN(limit.Value) || math.Abs(limit.Value) >= 1e15:
			return fmt.Errorf("the limit on %q needs a value of at most 15 digits", limit.Subject)
		}
	}
	return nil
}
