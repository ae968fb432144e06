package apidesign

import (
	"slices"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/lazy"
)

var comparisons = lazy.Regexp(`(?i)\b((less|more|greater|smaller|larger|higher|lower|shorter|longer) than|exceed|at (most|least)|up to|below|above) (or equal to )?(the |its )?\W?([a-z]\w+)`)

// isTied tells whether a number is bounded by another field, or bounds one, in the
// words of either. Then only the usual values are known to go together.
func (o *operation) isTied(n node) bool {
	if o.tied == nil {
		o.tied = map[string]bool{}
		numbers := map[string]*apischema.Flat{}
		for _, entity := range []*apischema.Flat{o.entity, o.sentEntity} {
			o.collectNumbers(entity, numbers, mostDepth)
		}
		for name, f := range numbers {
			for _, match := range comparisons.FindAllStringSubmatch(f.Description, -1) {
				for other := range numbers {
					if word := apishape.Key(match[len(match)-1]); other != name && (word == apishape.Key(other) || slices.Contains(apishape.Words(other), word)) {
						o.tied[name], o.tied[other] = true, true
					}
				}
			}
		}
	}
	return n.parameter == nil && o.tied[n.input[len(n.input)-1]]
}

func (o *operation) collectNumbers(f *apischema.Flat, numbers map[string]*apischema.Flat, depth int) {
	if f == nil || depth == 0 {
		return
	}
	for _, property := range f.Properties {
		switch own := o.set.Flat(property.Schema); {
		case own.IsNumeric():
			numbers[property.Name] = own
		case own.Kind() == "array":
			o.collectNumbers(o.set.Flat(own.Items), numbers, depth-1)
		default:
			o.collectNumbers(own, numbers, depth-1)
		}
	}
}
