package parse

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// AssignIDs makes the keys of documents, and the IDs of their requirements and
// criteria, unique across a run and usable as tags and file names. It works in
// place, and a second call changes nothing.
//
// What is missing is derived from the path or the title. A bare number, or an ID
// that an earlier document has, gets its document's key in front. An ID that
// repeats within a document gets a suffix: PAY-3-2. An author's ID that had to
// change is reported as a duplicate-id warning.
func AssignIDs(documents []Document) []Diagnostic {
	keys, ids := newNameSet(), newNameSet()
	var diagnostics []Diagnostic
	for i := range documents {
		document := &documents[i]
		pass := idPass{ids: ids, seen: map[string]Position{}}
		pass.oldKey = cmp.Or(safeID(document.Key), documentKey(document.Path, document.Title))
		pass.key = pass.oldKey
		if folder := slug(path.Base(path.Dir(document.Path))); keys.has(pass.key) && folder != "" && folder != pass.key {
			pass.key = folder + "-" + pass.key
		}
		pass.key = keys.claim(pass.key)
		document.Key = pass.key
		for j := range document.Requirements {
			pass.requirement(&document.Requirements[j])
		}
		diagnostics = append(diagnostics, pass.findings()...)
	}
	return diagnostics
}

// idPass settles the IDs of one document.
type idPass struct {
	ids         *nameSet
	oldKey, key string
	// seen holds where this document first used each ID, in lower case.
	seen map[string]Position
	// shared are the author's IDs that an earlier document has too.
	shared      []string
	firstShared Position
	repeats     []Diagnostic
}

func (p *idPass) requirement(requirement *Requirement) {
	oldID := safeID(requirement.ID)
	if oldID == "" {
		requirement.ID = p.settleDerived(cmp.Or(slug(requirement.Title), p.key))
	} else {
		requirement.ID = p.settle("requirement", oldID, requirement.Position)
	}
	for i := range requirement.Criteria {
		criterion := &requirement.Criteria[i]
		id := safeID(criterion.ID)
		number, follows := strings.CutPrefix(id, oldID+".")
		switch {
		case id == "":
			criterion.ID = p.settleDerived(requirement.ID + "." + strconv.Itoa(i+1))
		case follows && oldID != requirement.ID:
			criterion.ID = p.settleDerived(requirement.ID + "." + number)
		default:
			criterion.ID = p.settle("criterion", id, criterion.Position)
		}
	}
}

func (p *idPass) settleDerived(id string) string {
	if isBareNumber(id) || p.ids.has(id) && id != p.key && !strings.HasPrefix(id, p.key+"-") {
		id = p.key + "-" + id
	}
	return p.ids.claim(id)
}

func (p *idPass) settle(kind, id string, at Position) string {
	first, repeated := p.seen[strings.ToLower(id)]
	if repeated {
		if isBareNumber(id) {
			id = p.key + "-" + id
		}
		settled := p.ids.claim(id)
		p.repeats = append(p.repeats, Diagnostic{
			Position: at,
			Severity: SeverityWarning,
			Code:     "duplicate-id",
			Message:  fmt.Sprintf("%s %s is defined twice; this one is called %s", kind, id, settled),
			Hint:     fmt.Sprintf("first defined at %s; give one of them a new ID", first),
		})
		return settled
	}
	p.seen[strings.ToLower(id)] = at
	if rest, keyed := strings.CutPrefix(id, p.oldKey+"-"); keyed {
		return p.ids.claim(p.key + "-" + rest)
	}
	// IDs derived from text are in lower case, and their clashes are nobody's mistake.
	if p.ids.has(id) && strings.ContainsFunc(id, unicode.IsUpper) {
		if p.shared = append(p.shared, id); len(p.shared) == 1 {
			p.firstShared = at
		}
	}
	return p.settleDerived(id)
}

// findings reports shared IDs once, since templates number every document alike.
func (p *idPass) findings() []Diagnostic {
	if len(p.shared) == 0 {
		return p.repeats
	}
	message := fmt.Sprintf("%s is also an ID in an earlier document; here it is called %s-%[1]s", p.shared[0], p.key)
	if others := len(p.shared) - 1; others > 0 {
		message += fmt.Sprintf(", and likewise for %d more", others)
	}
	return append(p.repeats, Diagnostic{
		Position: p.firstShared,
		Severity: SeverityWarning,
		Code:     "duplicate-id",
		Message:  message,
		Hint:     "to keep IDs as written, give each document a prefix of its own",
	})
}
