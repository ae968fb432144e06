package parse

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/filename"
)

// AssignIDs makes the keys of documents, and the IDs of their requirements and
// criteria, unique across a run and usable as tags and file names. It works in
// place, and a second call changes nothing.
//
// What is missing is derived from the path or the title. A bare number, or an ID
// that an earlier document has, gets its document's key in front. An ID that
// repeats within a document gets a suffix: PAY-3-2. An author's ID that had to
// change is reported as a duplicate-id warning.
//
// Documents with an earlier [Naming] come first and keep their keys, and no other
// document gets one of those keys. An ID that had the key in front keeps it while
// another document has that ID, or is missing from the run and so may have it.
func AssignIDs(documents []Document, earlier ...Naming) []Diagnostic {
	keys, ids := newNameSet(len(documents), filename.Fold), newNameSet(countIDs(documents...), strings.ToLower)
	namings, absent := namingsOf(documents, earlier)
	uses := map[string]int{}
	if slices.ContainsFunc(namings, func(naming Naming) bool { return len(naming.KeyedIDs) > 0 }) {
		for _, document := range documents {
			for _, id := range idsOf(document) {
				uses[strings.ToLower(id)]++
			}
		}
	}
	mayClash := func(id string) bool { return len(absent) > 0 || uses[strings.ToLower(id)] > 1 }
	passes := make([]idPass, len(documents))
	settle := func(i int) {
		document, pass := &documents[i], &passes[i]
		*pass = idPass{ids: ids, seen: make(map[string]*Position, countIDs(*document)), keyed: map[string]bool{}}
		pass.oldKey = cmp.Or(safeID(document.Key), documentKey(document.Path, document.Title))
		pass.key = cmp.Or(safeID(namings[i].Key), pass.oldKey)
		if folder := slug(path.Base(path.Dir(document.Path))); keys.has(pass.key) && folder != "" && folder != pass.key {
			pass.key = folder + "-" + pass.key
		}
		pass.key = keys.claim(pass.key)
		document.Key = pass.key
		pass.keepKeyed(namings[i].KeyedIDs, *document, mayClash)
		for j := range document.Requirements {
			pass.requirement(&document.Requirements[j])
		}
	}
	for i := range documents {
		if namings[i].Key != "" {
			settle(i)
		}
	}
	for _, naming := range absent {
		keys.add(naming.Key)
	}
	var diagnostics []Diagnostic
	for i := range documents {
		if namings[i].Key == "" {
			settle(i)
		}
		diagnostics = append(diagnostics, passes[i].findings()...)
	}
	return diagnostics
}

// Naming is what an earlier run called a document.
type Naming struct {
	// Path is the document's in this run. It is empty where this run lacks the document.
	Path string
	Key  string
	// KeyedIDs are its IDs that started with the key.
	KeyedIDs []string
}

// namingsOf gives each document's naming, which may be zero, and those of no document.
func namingsOf(documents []Document, earlier []Naming) (namings, absent []Naming) {
	namings = make([]Naming, len(documents))
	places := map[string]int{}
	for i, document := range slices.Backward(documents) {
		places[document.Path] = i
	}
	for _, naming := range earlier {
		if i, found := places[naming.Path]; found && naming.Path != "" {
			namings[i] = naming
		} else {
			absent = append(absent, naming)
		}
	}
	return namings, absent
}

// idPass settles the IDs of one document.
type idPass struct {
	ids         *nameSet
	oldKey, key string
	// seen holds where this document first used each ID, in lower case.
	seen map[string]*Position
	// keyed are the IDs that get the key in front because they had it before.
	keyed map[string]bool
	// shared are the author's IDs that an earlier document has too.
	shared      []string
	firstShared Position
	repeats     []Diagnostic
}

// keepKeyed marks the IDs that an earlier run put the key in front of, where the
// cause may still stand. An ID that the document itself starts with the key is none.
func (p *idPass) keepKeyed(earlier []string, document Document, mayClash func(id string) bool) {
	for _, id := range earlier {
		if rest, found := strings.CutPrefix(id, p.key+"-"); found && mayClash(rest) {
			p.keyed[rest] = true
		}
	}
	if len(p.keyed) == 0 {
		return
	}
	for _, id := range idsOf(document) {
		if rest, found := strings.CutPrefix(id, p.oldKey+"-"); found {
			delete(p.keyed, rest)
		}
	}
}

func countIDs(documents ...Document) int {
	count := 0
	for _, document := range documents {
		for i := range document.Requirements {
			count += 1 + len(document.Requirements[i].Criteria)
		}
	}
	return count
}

func idsOf(document Document) []string {
	var ids []string
	for _, requirement := range document.Requirements {
		ids = append(ids, cmp.Or(safeID(requirement.ID), slug(requirement.Title)))
		for _, criterion := range requirement.Criteria {
			ids = append(ids, safeID(criterion.ID))
		}
	}
	return ids
}

func (p *idPass) clashes(id string) bool {
	return p.ids.has(id) || p.keyed[id]
}

func (p *idPass) requirement(requirement *Requirement) {
	oldID := safeID(requirement.ID)
	if oldID == "" {
		requirement.ID = p.settleDerived(cmp.Or(slug(requirement.Title), p.key))
	} else {
		requirement.ID = p.settle("requirement", oldID, &requirement.Position)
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
			criterion.ID = p.settle("criterion", id, &criterion.Position)
		}
	}
}

func (p *idPass) settleDerived(id string) string {
	if isBareNumber(id) || p.clashes(id) && id != p.key && !strings.HasPrefix(id, p.key+"-") {
		id = p.key + "-" + id
	}
	return p.ids.claim(id)
}

func (p *idPass) settle(kind, id string, at *Position) string {
	folded := strings.ToLower(id)
	first, repeated := p.seen[folded]
	if repeated {
		if isBareNumber(id) {
			id = p.key + "-" + id
		}
		settled := p.ids.claim(id)
		p.repeats = append(p.repeats, Diagnostic{
			Position: *at,
			Severity: SeverityWarning,
			Code:     "duplicate-id",
			Message:  fmt.Sprintf("%s %s is defined twice; this one is called %s", kind, id, settled),
			Hint:     fmt.Sprintf("first defined at %s; give one of them a new ID", first),
		})
		return settled
	}
	p.seen[folded] = at
	if rest, keyed := strings.CutPrefix(id, p.oldKey+"-"); keyed {
		return p.ids.claim(p.key + "-" + rest)
	}
	if !isBareNumber(id) && !p.clashes(folded) && !p.keyed[id] {
		p.ids.add(folded)
		return id
	}
	// IDs derived from text are in lower case, and their clashes are nobody's mistake.
	if p.clashes(id) && strings.ContainsFunc(id, unicode.IsUpper) {
		if p.shared = append(p.shared, id); len(p.shared) == 1 {
			p.firstShared = *at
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
