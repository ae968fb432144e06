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

// permissionChecks tries "only admins can delete a user" as an admin and as someone else.
func (t *task) permissionChecks(s *statement, part string, setup []parse.Step) []check {
	capability, found := sentence.ReadCapability(part)
	if !found || capability.Denied || acts(setup) {
		return nil
	}
	var allowed []sentence.Capability
	var other sentence.Capability
	switch {
	case capability.Only:
		allowed, other = capability.ForEachActor(), capability.ForOthers()
	case capability.Except:
		other = capability
		other.Denied, capability.Actor = true, capability.ForOthers().Actor
		allowed = []sentence.Capability{capability}
	case capability.Once:
		again := example(capability.Title(t.person)+" a second time", inOrder(setup, given(capability.Result(t.person)), when(capability.Attempt(t.person)+" again"), then(attemptRefused)), "only once").expecting(Refusal)
		again.Technique, again.main = ByBoundary, false
		return decidedByStatement("it is the first time", t.plainCheck(s, []string{part}, setup, ""), again)
	case capability.OnlyThing:
		allowed, other = []sentence.Capability{capability}, capability.OnOtherThings()
	case capability.Own:
		allowed, other = []sentence.Capability{capability}, capability.OnOthers()
	default:
		if allowed = capability.ForEachActor(); len(allowed) < 2 {
			allowed = capability.ForEachVerb()
		}
		if len(allowed) < 2 {
			return nil
		}
	}
	var checks []check
	for _, one := range allowed {
		checks = append(checks, example(one.Title(t.person), inOrder(setup, when(one.Attempt(t.person)), then(one.Result(t.person))), s.Text))
	}
	if other.Action != "" {
		c := example(other.Title(t.person), inOrder(setup, when(other.Attempt(t.person)), then(attemptRefused)), s.Text).expecting(Refusal)
		c.main, checks = false, append(checks, c)
	}
	for i := range checks {
		checks[i].Technique = ByPartition
	}
	return permissionRows(capability, allowed, checks)
}

// permissionRows makes a table of the checks of what is allowed, and of a last one that is not.
func permissionRows(capability sentence.Capability, allowed []sentence.Capability, checks []check) []check {
	switch {
	case len(checks) == len(allowed):
		return checks
	case !capability.Only:
		return decidedByStatement(checks[0].sketch.Name, checks...)
	}
	var roles []string
	for _, one := range allowed {
		roles = append(roles, english.Singular(strings.ToLower(english.Bare(one.Actor))))
	}
	for i := range checks {
		checks[i].row.Inputs = []Cell{{Name: "role", Outside: roles}}
		if i < len(roles) {
			checks[i].row.Inputs = blankCells(Blank{"role", parse.Text(roles[i])})
		}
		checks[i].row.Given = []string{"someone tries to " + capability.Action}
	}
	return checks
}
