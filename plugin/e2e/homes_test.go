package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/parse"
)

const (
	five = "The nickname must be at most 5 characters long."
	nine = "The nickname must be at most 9 characters long."
)

// told gives a requirement with a user story.
func told(heading, goal string, criteria ...string) string {
	return strings.Replace(story(heading, criteria...), "\n\n", "\n\nAs a user, I want to "+goal+".\n\n", 1)
}

var pageImport = regexp.MustCompile(`(?m)^(?:import .* from '\.[./]*((?:.*/)?pages/.*)\.page\.js';|from \.+(\S*pages\.\S+)_page import .*)$`)

// pagesOf gives the page objects that a spec imports, as in "pages/cart" or "shop/pages/cart".
func (p project) pagesOf(document, name string) []string {
	p.Helper()
	var pages []string
	for _, found := range pageImport.FindAllStringSubmatch(p.read(p.spec(document, name)), -1) {
		pages = append(pages, found[1]+strings.NewReplacer(".", "/", "_", "-").Replace(found[2]))
	}
	return pages
}

func (p project) fillAll(file string) {
	p.Helper()
	p.replace(file, p.either("this.unwritten(); // qagen:unwritten", "self.unwritten()  # qagen:unwritten"), p.either("await this.page.reload();", "self.page.reload()"))
}

func (p project) move(from, to string) {
	p.Helper()
	p.write(to, p.read(from))
	require.NoError(p, os.Remove(p.path(from)))
}

func messages(diagnostics []parse.Diagnostic, code string) string {
	var all strings.Builder
	for _, d := range withCode(diagnostics, code) {
		all.WriteString(filepath.ToSlash(d.Position.File) + ": " + d.Message + "; " + d.Hint + "\n")
	}
	return all.String()
}

func TestAPageObjectServesOneRequirement(t *testing.T) {
	t.Parallel()
	profile, team := story("F-1 Profile", five), story("F-2 Team", nine)
	for name, c := range map[string]struct {
		// versions are generated in turn. Pages gives the page of each spec after the last.
		versions []string
		pages    map[string]string
	}{
		"same words":         {[]string{profile + team}, map[string]string{"profile": "profile", "team": "team"}},
		"added in front":     {[]string{profile, story("F-1 Team", five) + story("F-2 Profile", nine)}, map[string]string{"profile": "profile", "team": "team"}},
		"replaced":           {[]string{profile, story("F-1 Team", nine)}, map[string]string{"team": "team"}},
		"another story":      {[]string{told("F-1 Profile", "edit it", five), told("F-2 Team", "found one", five)}, map[string]string{"team": "team"}},
		"ID used again":      {[]string{profile + team, team, story("F-1 Club", five) + team}, map[string]string{"club": "club"}},
		"all retitled":       {[]string{profile + team, story("F-1 Club", nine) + story("F-2 Account", five)}, map[string]string{"club": "team", "account": "profile"}},
		"retitled, reworded": {[]string{told("F-1 Profile", "edit it", five), told("F-1 Account", "edit it", nine)}, map[string]string{"account": "profile"}},
		"title used again":   {[]string{profile, story("F-1 Account", five), story("F-1 Account", five) + story("F-2 Profile", nine)}, map[string]string{"account": "profile", "profile": "profile-2"}},
		"gone and back":      {[]string{profile + team, story("F-1 Account", five) + team, team, team + story("F-9 Account", five)}, map[string]string{"account": "profile"}},
		"namesakes renumbered": {
			[]string{story("F-1 Name", five) + story("F-2 Name", nine), story("F-1 Name", nine) + story("F-2 Name", five)},
			map[string]string{"name-f-1": "name-f-2", "name-f-2": "name-f-1"},
		},
		"titled shared": {[]string{story("F-1 Shared", five), story("F-1 Shared", five) + team}, map[string]string{"shared": "shared-2", "team": "team"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			inBothLanguages(t, func(p project) {
				for _, version := range c.versions {
					p.generate("f", version)
				}
				for spec, page := range c.pages {
					assert.Equal(p, []string{"pages/" + page}, p.pagesOf("f", spec), spec)
				}
				before := p.files()
				assert.Empty(p, p.generate("f", c.versions[len(c.versions)-1]))
				assert.Equal(p, before, p.files())
			})
		})
	}
}

func TestDocumentsShareOnlyWhatAPersonShares(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		cart := story("A-1 Cart", removal)
		p.generate("shop", cart)
		p.fillAll(p.page("shop", "cart"))
		assert.Empty(p, p.generate("pages", cart))
		assert.Equal(p, []string{"pages/cart"}, p.pagesOf("pages", "cart"))

		p.write(p.page("shop", "shared"), p.either(
			"export class Shared {\n  // Step: Given a full cart\n  async fill() {}\n}\n",
			"class Shared:\n    # Step: Given a full cart\n    def fill(self): ...\n"))
		assert.Empty(p, p.generate("pages", cart))
		assert.ElementsMatch(p, []string{"shop/pages/shared", "pages/cart"}, p.pagesOf("pages", "cart"))
		assert.Empty(p, p.generate("shop", cart), "another document calls the shared method")
		assert.Equal(p, []string{"pages/cart"}, p.pagesOf("shop", "cart"), "its own written method comes first")
	})
}

func TestPageObjectsMayBeRenamedAndSplit(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		document := story("F-1 Profile", five) + story("F-2 Team", nine)
		p.generate("f", document)
		p.move(p.page("f", "profile"), p.page("f", "z"))
		p.replace(p.page("f", "z"), "ProfilePage", "Mine")
		p.move(p.page("f", "team"), p.page("f", "a"))
		p.replace(p.page("f", "a"), "The steps of: Team", "Ours")
		p.generate("f", document)
		assert.Equal(p, []string{"pages/a"}, p.pagesOf("f", "team"))

		p.write(p.page("f", "part"), strings.ReplaceAll(p.read(p.page("f", "z")), "Step: When", "Once: When"))
		p.fillAll(p.page("f", "part"))
		p.generate("f", document)
		assert.ElementsMatch(p, []string{"pages/z", "pages/part"}, p.pagesOf("f", "profile"))
		assert.Equal(p, []string{"pages/a"}, p.pagesOf("f", "team"))
	})
}

func TestARenamedDocumentKeepsItsPageObjects(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		document := story("F-1 Profile", five) + story("F-2 Team", nine)
		p.generate("a", document)
		p.fillAll(p.page("a", "team"))
		require.NoError(p, os.Remove(filepath.Join(p.dir, "a.md")))
		notes := p.generate("accounts", document)
		assert.Equal(p, []string{"a/pages/team"}, p.pagesOf("accounts", "team"))
		assert.Len(p, withCode(notes, "kept-page-object"), 2)
		assert.Empty(p, messages(notes, "unused-methods"))
		assert.Contains(p, messages(notes, "old-specs"), filepath.Base(p.spec("a", "team")))
		assert.Contains(p, messages(notes, "old-specs"), "e2e/a/pages, which the new ones use")

		p.generate("copy", document)
		assert.Equal(p, []string{"pages/team"}, p.pagesOf("copy", "team"), "the pages have an owner again")

		for _, name := range []string{"profile", "team"} {
			p.move(p.page("a", name), p.page("accounts", name))
		}
		require.NoError(p, os.RemoveAll(p.path("a")))
		assert.Empty(p, p.generate("accounts", document))
		assert.Equal(p, []string{"pages/team"}, p.pagesOf("accounts", "team"))
	})
}

func TestWrittenMethodsThatNoStepCallsAreNamed(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		p.generate("shop", story("A-1 Cart", quantity, removal)+story("A-2 Team", nine))
		p.fill(p.page("shop", "cart"), "the customer empties it", p.either("await this.page.reload();", "self.page.reload()"))
		p.fill(p.page("shop", "cart"), "{refused|accepted}", p.either("await this.page.reload();", "self.page.reload()"))
		p.fillAll(p.page("shop", "team"))
		unused := messages(p.generate("shop", story("A-1 Cart", quantity)), "unused-methods")
		assert.Contains(p, unused, p.page("shop", "cart")+": no step calls these written methods: "+p.either("customerEmptiesIt;", "customer_empties_it;"))
		assert.Contains(p, unused, p.page("shop", "team"))
		assert.Empty(p, p.generate("other", story("B-1 Code", five)))
	})
}

func TestADamagedRosterIsAnError(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		p.write("f/pages."+p.emitter.Language+".json", "<<<<<<< HEAD\n")
		_, err := p.emitter.Emit(p.Context(), p.input())
		require.ErrorContains(p, err, "pages."+p.emitter.Language+".json: invalid character")

		p.write("f/pages."+p.emitter.Language+".json", `{"version": 2, "pages": {}}`)
		_, err = p.emitter.Emit(p.Context(), p.input())
		assert.ErrorContains(p, err, "is from a newer qagen")
	})
}
