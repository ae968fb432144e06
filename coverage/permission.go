package coverage

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/sentence"
	"github.com/qagen/qagen/parse"
)

// isPermissionMatrix tells a table of yes and no, with roles along one side.
func isPermissionMatrix(table parse.Table) bool {
	answers := 0
	for _, row := range table.Rows {
		if sentence.Cell(row[0]) != "" {
			return false
		}
		answers += len(slices.DeleteFunc(slices.Clone(row[1:]), func(cell string) bool { return sentence.Cell(cell) == "" }))
	}
	return answers*2 > len(table.Rows)*(len(table.Header)-1) && len(table.Header) > 2 && (slices.ContainsFunc(table.Header[1:], sentence.IsRole) || rolesInRows(table))
}

func rolesInRows(table parse.Table) bool {
	return strings.HasPrefix(strings.ToLower(table.Header[0]), "role") || !slices.ContainsFunc(table.Rows, func(row []string) bool { return !sentence.IsRole(row[0]) })
}

func (t *task) matrixChecks(table parse.Table) []check {
	crossMeansNo := slices.ContainsFunc(slices.Concat(table.Rows...), func(cell string) bool { return sentence.Cell(cell) == "yes" })
	byRow := rolesInRows(table)
	var checks []check
	for _, row := range table.Rows {
		for i, cell := range row[1:] {
			who, what := table.Header[i+1], row[0]
			if byRow {
				who, what = what, who
			}
			role, action := Blank{t.column("role"), parse.Text(who)}, Blank{t.column("action"), parse.Text(what)}
			attempt := "tries " + quoted(action.mark())
			if english.IsVerb(english.Split(what).Word(0)) {
				attempt, action.Value = "tries to "+action.mark(), parse.Text(english.LowerFirst(what))
			}
			if sentence.Cell(cell) == "" {
				checks = append(checks, t.qualifiedChecks(role, action, attempt, cell)...)
				continue
			}
			allowed := sentence.Cell(cell) == "yes" || sentence.Cell(cell) == "mark" && !crossMeansNo
			c := t.judged(ByPartition, role.mark()+" "+attempt+":", when("a user with the role "+quoted(role.mark())+" "+attempt), "the attempt", allowed, role, action)
			c.Words = row[0] + " | " + table.Header[i+1] + " | " + cell
			checks = append(checks, c)
		}
	}
	return checks
}

// qualifiedChecks tries both sides of "own only", and keeps any other proviso as written.
func (t *task) qualifiedChecks(role, action Blank, attempt, cell string) []check {
	tries := "a user with the role " + quoted(role.mark()) + " " + attempt
	if !english.Split(cell).Has("own") {
		c := example(role.mark()+" "+attempt, inOrder(when(tries), then("the permission is "+quoted(cell))), cell)
		c.Technique, c.sketch.Blanks = ByPartition, []Blank{role, action}
		c.Values = valuesOf(c.sketch.Blanks)
		return []check{c}
	}
	var checks []check
	for _, whose := range []string{"their own", "someone else's"} {
		owner := Blank{t.column("owner"), parse.Text(whose)}
		c := t.judged(ByPartition, role.mark()+" "+attempt+", "+owner.mark()+":", when(tries+", and it is "+owner.mark()), "the attempt", len(checks) == 0, role, action, owner)
		c.Words = cell
		checks = append(checks, c)
	}
	return checks
}
