package intent

import "strings"

// entry reads the verbs that put values into a form, or send it.
func (r *reader) entry(verb, bare string, goal []Clause) []Clause {
	kind := Fill
	if verb == "submit" || verb == "send" {
		kind = Submit
	}
	switch m := match(wholeForm, bare); {
	case len(r.Table) > 0:
		return or(r.tableReadings(kind))
	case r.HasDocString:
		in := r.named(Set, bare[strings.LastIndex(bare, " in ")+1:])
		in.Name, in.Value = strings.TrimPrefix(strings.TrimPrefix(in.Name, "in "), "the "), Value{Kind: DocString}
		return []Clause{{in}}
	case m != nil && (m[1] != "" || strings.EqualFold(m[5], "empty") || strings.EqualFold(m[5], "blank")), m != nil && nothingAtAll.MatchString(m[3]+m[4]):
		return []Clause{{{Kind: kind, Name: r.plain(m[2]), Value: Value{Kind: Empty}}}}
	case m != nil && m[4] != "":
		return r.formWith(kind, m[2], r.without(m[4]))
	case m != nil && m[3] != "":
		clauses, _, understood := r.assignments(m[3])
		if !understood {
			return nil
		}
		return r.formWith(kind, m[2], clauses)
	case m != nil, bare == "" && kind == Submit:
		in := Intent{Kind: kind}
		if m != nil {
			in.Name = r.plain(m[2])
		}
		if validForm.MatchString(bare) {
			in.Value.Kind = Valid
		}
		return []Clause{{in}}
	}
	clauses, fills, understood := r.assignments(bare)
	switch {
	case !understood:
		return goal
	case fills:
		return r.formWith(kind, "", clauses)
	case kind == Submit && len(goal) == 1 && (len(clauses) > 1 || !isVague(clauses[0][0])):
		return or(r.formWith(Submit, "", clauses)[0], goal)
	case kind == Submit, verb == "complete":
		return goal
	case len(clauses) == 1 && (verb == "put" || verb == "update" || verb == "write"):
		return or(clauses[0], goal)
	}
	return clauses
}

var nothingAtAll = rule(`(?:(?:entering|filling in|typing) )?(?:anything|any \w+)|(?:all|every) fields? (?:left )?(?:empty|blank)|(?:no|empty) (?:values|data|input|fields)|nothing(?: filled in| entered)?`)

// formWith gives one reading for each way to read the first assignment; the others keep their likeliest.
func (r *reader) formWith(kind Kind, name string, clauses []Clause) []Clause {
	base := Intent{Kind: kind, Name: r.plain(name), Value: Value{Kind: Valid}}
	return []Clause{withEach(base, clauses)}
}

func withEach(base Intent, clauses []Clause) Clause {
	if len(clauses) == 0 {
		return Clause{base}
	}
	var readings Clause
	for _, first := range clauses[0] {
		in := base
		in.With = []Intent{first}
		for _, other := range clauses[1:] {
			in.With = append(in.With, other[0])
		}
		readings = append(readings, in)
	}
	return readings
}
