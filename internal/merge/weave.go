package merge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/parallel"
)

// Options say how drafts are taken in.
type Options struct {
	// Refresh gives untouched scenarios their new wording, also where the reading is unchanged.
	Refresh bool
	// Partial keeps all that a sheet without a draft holds.
	Partial bool
	// Outage keeps the untouched scenarios of each criterion in prose that means what it did.
	Outage bool
	// Adopt takes in only the drafts' own scenarios, in place of the untouched ones for the
	// same obligations, and marks them as adopted. It needs Partial.
	Adopt bool
	// Waived has the reasons, by obligation ID, of the waivers that no lock lists.
	Waived map[string]string
}

// Weave takes the drafts into the sheets, and adds a sheet for each that has none. It fails only when the context ends.
func (s *Suite) Weave(ctx context.Context, drafts []*Draft, options Options) error {
	homes := map[*identity.Requirement]*Sheet{}
	ranks := map[*lockfile.Criterion]int{}
	for _, sheet := range s.Sheets {
		homes[sheet.requirement] = sheet
		for i, c := range sheet.Lock.Criteria {
			ranks[c] = i
		}
	}
	delete(homes, nil)
	needed := map[string]bool{}
	for _, d := range drafts {
		needed[d.Path] = true
	}
	for _, d := range drafts {
		sheet := homes[d.requirement]
		if sheet == nil {
			sheet = &Sheet{Lock: &lockfile.Lock{}, file: &featuretext.File{}, requirement: d.requirement}
			sheet.Lock.Feature.Requirement = d.requirement.ID
			homes[d.requirement], s.Sheets = sheet, append(s.Sheets, sheet)
		}
		// A person's path stands, unless a requirement needs it.
		if feature := &sheet.Lock.Feature; feature.Home != "" && !needed[sheet.From] {
			feature.Home = d.Path
		} else {
			sheet.Path, feature.Home = d.Path, ""
		}
		sheet.draft, sheet.Moved = d, sheet.From != "" && sheet.From != sheet.Path
	}
	s.relocate(homes)
	for _, sheet := range s.Sheets {
		if err := s.listNewCriteria(ctx, sheet); err != nil {
			return err
		}
	}
	// From here on, no sheet depends on another.
	return parallel.All(ctx, len(s.Sheets), func(ctx context.Context, i int) error {
		sheet := s.Sheets[i]
		if sheet.draft != nil || !options.Partial {
			if err := s.weaveSheet(ctx, sheet, options); err != nil {
				return err
			}
		}
		sheet.arrange(ranks, s.today)
		s.tidyLock(sheet)
		sheet.index, sheet.taken = sheetIndex{}, nil
		return nil
	})
}

func (s *Suite) listNewCriteria(ctx context.Context, sheet *Sheet) error {
	if sheet.draft == nil {
		return nil
	}
	for _, now := range sheet.requirement.Criteria {
		if err := ctx.Err(); err != nil {
			return err
		}
		if s.recorded[now] == nil {
			s.link(newCriterion(now), now)
			sheet.adopt(s.recorded[now])
		}
	}
	return nil
}

func (s *Suite) weaveSheet(ctx context.Context, sheet *Sheet, options Options) error {
	d := cmp.Or(sheet.draft, &Draft{})
	if sheet.draft != nil {
		// Keywords of two languages cannot share a file.
		if sheet.header != nil && sheet.file.Language != d.file.Language && !sheet.holdsWork() {
			sheet.header, sheet.background, sheet.Lock.Feature.Background, options.Refresh = nil, nil, "", true
		}
		sheet.weaveHead()
	}
	sheet.indexScenarios()
	for _, c := range sheet.Lock.Criteria {
		if err := ctx.Err(); err != nil {
			return err
		}
		w := criterionWeave{sheet: sheet, criterion: c, today: s.today[c], options: options}
		if w.today != nil {
			w.heading, w.proposals = d.headings[c.ID], d.proposals[c.ID]
		}
		if options.Adopt && len(w.proposals) == 0 {
			continue
		}
		w.reclaim()
		w.run()
	}
	return nil
}

func (s *Sheet) weaveHead() {
	d, recorded := s.draft, &s.Lock.Feature
	if s.header == nil { // A file that is written anew needs its Background again.
		s.header, recorded.Heading, recorded.Background = d.header, d.header.Seal(recorded.Requirement), ""
	}
	recorded.Heading = followHeading(s.header, d.header, recorded.Heading, recorded.Requirement)

	var seal string
	if d.background != nil {
		seal = d.background.Seal("")
	}
	switch {
	case seal == recorded.Background:
	case s.background == nil && recorded.Background == "":
		s.background = d.background
	case s.background == nil:
	case s.background.Seal("") != recorded.Background:
		recorded.StaleBackground = s.background.Seal("") != seal
	case d.background == nil:
		s.background = s.background.Remarks()
	default:
		s.background.Replace(d.background)
	}
	recorded.Background = seal
	if s.background == nil || s.background.Seal("") == seal {
		recorded.StaleBackground = false
	}
}

// followHeading updates what a person has not touched of a heading, and gives the seal to record.
func followHeading(heading, fresh *featuretext.Part, recorded, id string) string {
	seal := fresh.Seal(id)
	switch {
	case seal == recorded && heading.Role == fresh.Role:
	case heading.Seal(id) == recorded:
		heading.Replace(fresh)
	case heading.Digest() == featuretext.DigestOf(recorded) && heading.Role == fresh.Role:
		heading.ReplaceText(fresh)
	case heading.Digest() != fresh.Digest():
		return cmp.Or(recorded, seal)
	}
	return seal
}

// tidyLock puts the criteria in the plan's order, and drops those that nothing needs any more.
func (s *Suite) tidyLock(sheet *Sheet) {
	used := map[*lockfile.Criterion]bool{}
	for _, sec := range sheet.sections {
		used[sec.criterion] = used[sec.criterion] || sec.heading != nil
		for _, it := range sec.items {
			used[it.criterion] = true
		}
	}
	sheet.disown(func(c *lockfile.Criterion) bool {
		now := s.today[c]
		return !used[c] && (now == nil || len(c.Scenarios)+len(c.Waivers) == 0 && now.Requirement != sheet.requirement)
	})
	slices.SortStableFunc(sheet.Lock.Criteria, func(a, b *lockfile.Criterion) int {
		if s.today[a] == nil || s.today[b] == nil {
			return cmp.Compare(points(s.today[a] == nil, 1), points(s.today[b] == nil, 1))
		}
		return cmp.Compare(s.today[a].Rank, s.today[b].Rank)
	})
}

// errUnreadable is for a merge whose parts would not be read as they were.
var errUnreadable = errors.New("the new scenarios and the edited ones do not make a feature that parses")

// Content gives the woven file, or nil if there is to be none. Unless the result is one
// of the known contents, it is parsed again, which also gives the parts their new lines.
func (s *Sheet) Content(known ...[]byte) ([]byte, error) {
	if len(s.scenarios()) == 0 && (!s.exists || (s.shrunk || s.draft == nil) && !s.holdsWork()) && !slices.ContainsFunc(s.sections, (*section).holdsWork) {
		return nil, nil
	}
	s.file.Parts = s.parts()
	content := s.file.Bytes()
	if slices.ContainsFunc(known, func(other []byte) bool { return slices.Equal(other, content) }) && s.allUntouched() {
		return content, nil
	}
	again, err := featuretext.Parse(content)
	if err != nil {
		return nil, errUnreadable
	}
	written := slices.DeleteFunc(s.parts(), func(p *featuretext.Part) bool { return p.Role == featuretext.Caption || p.Role == featuretext.Remark })
	if !slices.EqualFunc(written, again.Parts, func(a, b *featuretext.Part) bool {
		a.Line = b.Line
		return a.Role == b.Role && a.Name == b.Name && a.Prints() == b.Prints()
	}) {
		return nil, errUnreadable
	}
	return content, nil
}

func (s *Sheet) allUntouched() bool {
	return !slices.ContainsFunc(s.scenarios(), func(it *item) bool { return !it.untouched })
}

// IsGenerated tells whether this run generated a file for the sheet.
func (s *Sheet) IsGenerated() bool { return s.draft != nil }

// Remembers tells whether the lock holds a decision, and so is needed even without its file.
func (s *Sheet) Remembers() bool {
	return slices.ContainsFunc(s.Lock.Criteria, func(c *lockfile.Criterion) bool { return len(c.Scenarios)+len(c.Waivers) > 0 })
}

// IsEdited tells whether a person wrote or deleted any of the file.
func (s *Sheet) IsEdited() bool { return s.holdsWork() || len(s.Deletions(nil)) > 0 }
