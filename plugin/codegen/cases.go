package codegen

import (
	"slices"

	"github.com/qagen/qagen/scenario"
)

// Cases lists a feature's test cases without its @manual checks, which no program can run.
func Cases(feature scenario.Feature) []scenario.Case {
	return slices.DeleteFunc(feature.Cases(), func(c scenario.Case) bool { return slices.Contains(c.Tags, scenario.TagManual) })
}
