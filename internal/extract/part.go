package extract

// Part is what a column holds, as far as a format reader needs to know.
type Part uint8

// The parts of a requirement.
const (
	NoPart Part = iota
	IDPart
	TitlePart
	// TextPart is a requirement, a description, or a piece of a story or scenario.
	TextPart
	CriteriaPart
	// AttributePart is a value that rows may share, such as a priority or a role.
	AttributePart
)

// PartOf tells what a column with this header usually holds.
func PartOf(header string) Part {
	switch roleOf(header) {
	case otherColumn:
		return NoPart
	case idColumn:
		return IDPart
	case titleColumn:
		return TitlePart
	case criteriaColumn:
		return CriteriaPart
	case textColumn, descriptionColumn, goalColumn, benefitColumn, thenColumn:
		return TextPart
	default:
		return AttributePart
	}
}

// Demands is true for a story, a scenario, or a statement with a modal verb.
func Demands(text string) bool { return demands(text) }

// MarksCriteria is true for a heading or label such as "Acceptance criteria".
func MarksCriteria(text string) bool { return classify(trimColon(text)) == criteriaClass }
