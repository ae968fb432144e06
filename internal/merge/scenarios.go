package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// criterionWeave takes in the generated scenarios of one criterion.
type criterionWeave struct {
	sheet     *Sheet
	criterion *lockfile.Criterion
	// today is nil for a criterion that has gone.
	today     *identity.Criterion
	heading   *featuretext.Part
	proposals []proposal
	options   Options

	items []*item
	// proposed has the indexes of the proposals, by the signatures of their checks.
	proposed map[string][]int
	// relaid is true where rules became captions, or the reverse.
	relaid bool
}

func (w *criterionWeave) run() {
	w.items, w.proposed = w.sheet.index.scenariosOf(w.criterion), map[string][]int{}
	for i, p := range w.proposals {
		for _, check := range p.checks() {
			w.proposed[check.Signature] = append(w.proposed[check.Signature], i)
		}
	}
	w.followHeading()
	w.creditEdits()
	outgoing := w.outgoing()
	goes := map[*lockfile.Scenario]bool{}
	for _, it := range outgoing {
		goes[it.entry] = true
	}
	w.sheet.unlist(w.criterion, func(entry *lockfile.Scenario) bool { return goes[entry] })
	for _, it := range w.items {
		if it.untouched && !goes[it.entry] {
			if w.today != nil && w.today.IsOperation && !w.options.Adopt {
				it.entry.Reading = w.criterion.Reading
			}
			if !it.entry.Adopted && !w.options.Adopt && w.isReworded(it) {
				w.sheet.Reworded++
			}
		}
	}
	w.sheet.remove(w.place(outgoing))
	w.dropEmptySections()
}

// kinOf gives, in order, the indexes of the proposals that share an obligation with an entry, which may be nil.
func (w *criterionWeave) kinOf(entry *lockfile.Scenario) (kin []int) {
	if entry == nil {
		return nil
	}
	for _, check := range entry.Checks {
		kin = append(kin, w.proposed[check.Signature]...)
	}
	slices.Sort(kin)
	return slices.Compact(kin)
}

func (w *criterionWeave) followHeading() {
	c := w.criterion
	for _, sec := range w.sheet.index.sections[c] {
		if !sec.ours || w.heading == nil {
			continue
		}
		if w.options.Adopt && sec.heading.Role != w.heading.Role {
			return // The scenarios that stay would not follow.
		}
		if sec.isRule() && w.heading.Role == featuretext.Caption && sec.holdsWork() {
			return // A person's scenarios would lose the tag that they inherit.
		}
		role := sec.heading.Role
		c.Heading = followHeading(sec.heading, w.heading, c.Heading, c.ID)
		c.Caption, w.relaid = captionLength(sec.heading), sec.heading.Role != role
	}
}

func captionLength(heading *featuretext.Part) int {
	if heading.Role != featuretext.Caption {
		return 0
	}
	return heading.Length()
}

// creditEdits notes the new rows and scenarios that a person has already written into an edited one.
func (w *criterionWeave) creditEdits() {
	var listed map[string]bool
	byDigest := map[string][]int{}
	for _, it := range w.items {
		if it.untouched || it.entry == nil || it.entry.Own {
			continue
		}
		if listed == nil {
			listed = w.listed()
			for i, p := range w.proposals {
				byDigest[p.Digest()] = append(byDigest[p.Digest()], i)
			}
		}
		rows := setOf(it.Rows())
		w.releaseRows(it, rows, listed)
		related := slices.Concat(w.kinOf(it.entry), byDigest[it.Digest()])
		slices.Sort(related)
		for _, i := range slices.Compact(related) {
			p := w.proposals[i]
			for _, check := range p.checks() {
				if !listed[check.Signature] && (check.Row != "" && rows[check.Row] || p.Digest() == it.Digest()) {
					it.entry.Checks, listed[check.Signature] = append(it.entry.Checks, check), true
				}
			}
		}
	}
}

// releaseRows handles an operation's obligation that has a new value, such as "above the
// maximum". An edited outline that still has the old row no longer meets it.
func (w *criterionWeave) releaseRows(it *item, rows, listed map[string]bool) {
	if w.today == nil || !w.today.IsOperation {
		return
	}
	for _, i := range w.kinOf(it.entry) {
		for _, check := range w.proposals[i].checks() {
			at := slices.IndexFunc(it.entry.Checks, func(old lockfile.Check) bool { return old.Signature == check.Signature })
			switch {
			case at < 0 || check.Row == "" || it.entry.Checks[at].Row == "":
			case rows[check.Row]:
				it.entry.Checks[at].Row = check.Row
			case rows[it.entry.Checks[at].Row]:
				it.entry.Checks, listed[check.Signature] = slices.Delete(it.entry.Checks, at, at+1), false
			}
		}
	}
}

// listed gives the signatures that have a scenario, or had one that a person deleted.
func (w *criterionWeave) listed() map[string]bool { return signaturesOf(w.criterion.Scenarios...) }

func (w *criterionWeave) isWaived(check lockfile.Check) bool {
	return w.criterion.Reason(check.Signature) != "" || w.options.Waived[check.Obligation] != ""
}

// outgoing gives the untouched scenarios that must be written anew, or go.
func (w *criterionWeave) outgoing() []*item {
	if w.options.Adopt {
		return w.displaced()
	}
	if len(w.items) == 0 {
		return nil
	}
	due := map[string]string{}
	for _, o := range cmp.Or(w.today, &identity.Criterion{}).Obligations {
		if !o.Omitted {
			due[o.Signature] = o.Detail
		}
	}
	listed, growing := w.listed(), map[string]bool{}
	for _, p := range w.proposals {
		checks := p.checks()
		grows := slices.ContainsFunc(checks, func(check lockfile.Check) bool { return !listed[check.Signature] && !w.isWaived(check) })
		for _, check := range checks {
			due[check.Signature], growing[check.Signature] = check.Detail, grows
		}
	}
	return slices.DeleteFunc(slices.Clone(w.items), func(it *item) bool {
		switch {
		case !it.untouched:
			return true
		case w.today == nil, it.entry.Reading != w.criterion.Reading && !w.today.IsOperation:
			return false
		case w.options.Outage && !w.today.IsOperation && !w.relaid:
			return true
		case it.entry.Suggested:
			return w.criterion.Reason(lockfile.Everything) == ""
		case it.entry.Adopted && !w.options.Refresh:
			return w.keepsAdopted(it)
		}
		return !slices.ContainsFunc(it.entry.Checks, func(check lockfile.Check) bool {
			detail, isDue := due[check.Signature]
			grows, proposed := growing[check.Signature]
			return !isDue || detail != check.Detail || w.isWaived(check) || grows || proposed && (w.options.Refresh || w.relaid)
		})
	})
}

func (w *criterionWeave) isReworded(it *item) bool {
	kin := w.kinOf(it.entry)
	if len(kin) == 0 {
		return false
	}
	same, _ := w.proposals[kin[0]].only(signatureTest(it.entry))
	if suffix, extends := strings.CutPrefix(it.Name, same.Name); extends && numberSuffix.MatchString(suffix) {
		same.Part = same.WithSuffix(suffix)
	}
	return same.Seal(w.criterion.ID) != it.entry.Seal
}
