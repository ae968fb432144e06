package storefeed_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

const document = `## REG-1 Create an account

Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. WHEN the visitor confirms the email THEN the system SHALL activate the account.
3. WHEN the visitor closes the account THEN the system SHALL erase the profile.
4. WHEN the visitor asks for a copy THEN the system SHALL send an archive.
`

func edit(t *testing.T, name, pattern, replacement string) {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	require.Regexp(t, pattern, string(content))
	require.NoError(t, os.WriteFile(name, regexp.MustCompile(pattern).ReplaceAll(content, []byte(replacement)), 0o600))
}

func TestImportingAgainRecordsHowCasesFared(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("signup.md", []byte(document), 0o600))
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(t, err)
	generate := func() (cases []scenario.Case) {
		result, err := qagen.Generate(t.Context(), qagen.Path("signup.md"))
		require.NoError(t, err)
		_, err = result.Write(t.Context(), "features")
		require.NoError(t, err)
		return result.Features[0].Cases()
	}
	record := func(dir string) (fates map[string]store.Fate, report storefeed.Report) {
		feed := storefeed.Feed{Store: s, Project: "shop", Root: "."}
		require.NoError(t, feed.Folder(t.Context(), dir))
		fates = map[string]store.Fate{}
		for c, err := range s.Cases().All(t.Context(), store.Filter{}) {
			require.NoError(t, err)
			fates[c.ID] = c.Fate
		}
		return fates, feed.Report
	}
	count := func(fates map[string]store.Fate) map[store.Fate]int {
		counts := map[store.Fate]int{}
		for _, fate := range fates {
			counts[fate]++
		}
		return counts
	}

	generated := generate()
	first, _ := record("features")
	require.Equal(t, map[store.Fate]int{store.Kept: 7}, count(first))
	for project, isTwin := range map[string]bool{"shop": false, "other": true} {
		twins, err := s.Memory(project).Twins(t.Context(), scenario.TwinQuery{Cases: generated})
		require.NoError(t, err)
		for i, twin := range twins {
			assert.Equal(t, isTwin, twin != nil, "%s in %s", generated[i].Title, project)
		}
	}

	names, err := filepath.Glob("features/*/*.feature")
	require.NoError(t, err)
	edit(t, names[0], `Then the system activates the account`, "Then the account is usable at once")
	edit(t, names[0], `(?s) *@functional\n *Scenario: The visitor closes.*?Then[^\n]*\n`, "")
	edit(t, names[0], ` *\| 64 .*\n`, "")
	edit(t, names[0], `\z`, "\n    Scenario: Mine\n      When I wait\n      Then nothing is sent\n")
	second, _ := record("features")
	assert.Equal(t, 2, count(second)[store.Deleted], second)
	assert.Equal(t, 1, count(second)[store.Own], second)
	assert.Equal(t, store.Edited, second[generated[4].ID])
	assert.Len(t, second, 8)
	for id := range first {
		assert.Contains(t, second, id)
	}

	for _, dir := range []string{".", filepath.Dir(names[0])} {
		again, _ := record(dir)
		assert.Equal(t, second, again, dir)
	}

	edit(t, "signup.md", `4\. .*\n`, "")
	generate()
	third, report := record("features")
	assert.Equal(t, 1, report.Dropped)
	delete(second, generated[6].ID)
	assert.Equal(t, second, third)

	locks, err := filepath.Glob("features/.qagen/*/*")
	require.NoError(t, err)
	edit(t, locks[0], `\A`, "<<<<<<< ours\n")
	last, report := record("features")
	assert.Equal(t, third, last)
	assert.Equal(t, "not-imported", report.Diagnostics[len(report.Diagnostics)-1].Code)
}

func TestCasesFollowAFileThatMoves(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("signup.md", []byte(document), 0o600))
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(t, err)
	generate := func(name string) (cases []store.Case) {
		result, err := qagen.Generate(t.Context(), qagen.Path(name))
		require.NoError(t, err)
		_, err = result.Write(t.Context(), "features")
		require.NoError(t, err)
		require.NoError(t, (&storefeed.Feed{Store: s, Project: "shop", Root: "."}).Folder(t.Context(), "features"))
		for c, err := range s.Cases().All(t.Context(), store.Filter{}) {
			require.NoError(t, err)
			cases = append(cases, c)
		}
		return cases
	}
	edit(t, generate("signup.md")[0].File, `\z`, "\n    Scenario: Mine\n      When I wait\n      Then nothing is sent\n")
	for _, c := range generate("signup.md") {
		c.Caught = true
		require.NoError(t, s.Cases().Save(t.Context(), c))
	}
	expectIn := func(file string, cases []store.Case) {
		assert.Len(t, cases, 8)
		for _, c := range cases {
			assert.Equal(t, file, c.File)
			assert.Equal(t, c.Title == "Mine", c.Fate == store.Own, c.Title)
			assert.True(t, c.Caught, c.Title)
		}
	}

	edit(t, "signup.md", "Create an account", "Join")
	expectIn("features/signup/join.feature", generate("signup.md"))

	edit(t, "features/signup/join.feature", "I wait", "I wait for long")
	require.NoError(t, os.Rename("signup.md", "joining.md"))
	expectIn("features/joining/join.feature", generate("joining.md"))
}
