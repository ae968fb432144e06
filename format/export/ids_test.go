package export_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/export"
)

const (
	signup = `## REG-1 Create an account

Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. IF the visitor accepts the terms and confirms the email THEN the system SHALL activate the account.
3. WHEN the visitor signs out THEN the system SHALL end the session.
`
	feature = "features/signup/create-an-account.feature"
	ledger  = "features/.qagen/case-ids.jsonl"
)

// team is a working folder with one document.
type team struct {
	t *testing.T
	// notes are the diagnostics of the last run.
	notes string
}

func newTeam(t *testing.T) *team {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("signup.md", []byte(signup), 0o644))
	return &team{t: t}
}

func (m *team) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(m.t, err)
	return string(content)
}

// edit takes pairs of an old text and a new one.
func (m *team) edit(name string, pairs ...string) {
	m.t.Helper()
	content := m.read(name)
	for pair := range slices.Chunk(pairs, 2) {
		require.Contains(m.t, content, pair[0])
		content = strings.Replace(content, pair[0], pair[1], 1)
	}
	require.NoError(m.t, os.WriteFile(name, []byte(content), 0o644))
}

func (m *team) generate(config qagen.Config) *qagen.Result {
	m.t.Helper()
	if config.Out == "" {
		config.Out = "features"
	}
	pipeline, err := qagen.New(config)
	require.NoError(m.t, err)
	result, err := pipeline.Generate(m.t.Context(), qagen.Path("signup.md"))
	require.NoError(m.t, err)
	_, err = result.Write(m.t.Context(), config.Out)
	require.NoError(m.t, err)
	m.notes = ""
	for _, d := range result.Diagnostics {
		m.notes += d.String() + "\n"
	}
	return result
}

// export gives the rows by their IDs.
func (m *team) export(config qagen.Config) map[string]map[string]string {
	m.t.Helper()
	config.Format, config.Formatter = "csv", export.Formatter{Layout: export.CSV}
	rows := map[string]map[string]string{}
	for _, row := range rowsOf(m.t, export.CSV, m.generate(config).Files[0].Content) {
		require.NotContains(m.t, rows, row["ID"])
		rows[row["ID"]] = row
	}
	return rows
}

// changes says what became of each case whose title is not as before.
func changes(before, after map[string]map[string]string) (all []string) {
	both := maps.Clone(before)
	maps.Copy(both, after)
	for id := range both {
		if was, is := before[id]["Title"], after[id]["Title"]; was != is {
			all = append(all, strings.TrimSpace(was+" > "+is))
		}
	}
	return slices.Sorted(slices.Values(all))
}

func TestIDsFollowTheRequirements(t *testing.T) {
	for name, withFeatures := range map[string]bool{"alone": false, "beside features": true} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t)
			if withFeatures {
				m.generate(qagen.Config{})
			}
			last := m.export(qagen.Config{})
			require.Len(t, last, 8)
			var dropped string
			after := func(edits ...string) []string {
				m.edit("signup.md", edits...)
				before := last
				last = m.export(qagen.Config{})
				if dropped = m.notes; withFeatures {
					m.generate(qagen.Config{})
				}
				return changes(before, last)
			}

			assert.Equal(t, []string{"> The visitor signs in"},
				after("REG-1 Create an account", "ACC-4 Open an account", "3. ", "4. ", "2. ", "3. ", "1. The", "1. WHEN the visitor signs in THEN the system SHALL show a greeting.\n2. The"))
			assert.Equal(t, []string{"The visitor signs out > The visitor logs out"}, after("signs out THEN the system SHALL end the", "logs out THEN the system SHALL end the current"))
			assert.Equal(t, []string{
				"A password of 64 characters is accepted > A password of 72 characters is accepted",
				"A password of 65 characters is refused > A password of 73 characters is refused",
			}, after("8 to 64", "8 to 72"))

			whole, kept := last, m.read(ledger)
			assert.Empty(t, after())
			assert.Equal(t, kept, m.read(ledger))
			const line = "4. WHEN the visitor logs out THEN the system SHALL end the current session."
			assert.Equal(t, []string{"The visitor logs out >"}, after(line, "<!-- -->"))
			assert.Regexp(t, `the last export had 1 case that this one lacks: S-`, dropped)
			after("<!-- -->", line)
			assert.Equal(t, whole, last, "a case that returns has its ID again")
		})
	}
}

func TestIDsOutliveALevelAndACap(t *testing.T) {
	m := newTeam(t)
	standard := m.export(qagen.Config{})
	for _, change := range changes(standard, m.export(qagen.Config{Coverage: coverage.Options{Level: coverage.Exhaustive}})) {
		assert.Regexp(t, `^> `, change)
	}
	m.export(qagen.Config{})
	capped := m.export(qagen.Config{Coverage: coverage.Options{Max: 4}})
	assert.NotContains(t, m.notes, "dropped-case", "what a cap leaves out is not to be retired")
	assert.Subset(t, standard, capped)
	assert.Equal(t, standard, m.export(qagen.Config{}))
}

func TestAnExportFollowsPeoplesWork(t *testing.T) {
	m := newTeam(t)
	plain := m.export(qagen.Config{Out: "elsewhere"})
	m.generate(qagen.Config{})
	require.Equal(t, plain, m.export(qagen.Config{}), "untouched features make no difference")

	m.edit(feature, "Scenario: The visitor signs out", "Scenario: Signing out", "| 65     | refused  |", "| 65 | refused |\n| 200 | refused |", "| 8      | accepted |", "",
		"ends the session", "ends the session\n\nScenario: Two tabs\nGiven two tabs\nWhen one signs out\nThen both are signed out")
	require.NoError(t, os.WriteFile("features/own.feature", []byte("Feature: Own\n@REG-1.1\nScenario: Pasting\nWhen I paste\nScenario: Loose\nWhen I roam\n"), 0o644))
	onDisk := m.read(feature)
	edited := m.export(qagen.Config{})
	assert.Equal(t, []string{
		"> A password of 200 characters is refused", "> Pasting", "> Two tabs", "A password of 8 characters is accepted >", "The visitor signs out > Signing out",
	}, changes(plain, edited))
	assert.Contains(t, m.notes, "the export follows the features in features, so it has 10 cases, not 8")
	assert.Contains(t, m.notes, "leaves out 1 scenario with no tag of a requirement of this run: features/own.feature:5")
	assert.Equal(t, edited, m.export(qagen.Config{Out: "elsewhere", FeaturesDir: "features"}))

	m.edit("signup.md", "3. WHEN the visitor signs out", "4. WHEN the visitor signs out twice", "2. IF", "2. The name is required.\n3. IF")
	renumbered := m.export(qagen.Config{})
	assert.Equal(t, onDisk, m.read(feature), "an export changes no feature")
	for id, row := range edited {
		assert.Equal(t, row["Title"], renumbered[id]["Title"])
		if row["Title"] == "Two tabs" {
			assert.Equal(t, "REG-1, REG-1.4, stale", renumbered[id]["Tags"])
		}
	}
	assert.Contains(t, m.notes, "2 stale scenarios")
	m.generate(qagen.Config{})
	m.edit(feature, "Two tabs", "Several tabs")
	assert.Equal(t, []string{"Two tabs > Several tabs"}, changes(renumbered, m.export(qagen.Config{})))
}

func TestTheRecordOfIDsSurvivesAMergeAndIsNeverGuessed(t *testing.T) {
	m := newTeam(t)
	m.export(qagen.Config{})
	m.edit("signup.md", "8 to 64", "9 to 72")
	before, clean := m.export(qagen.Config{}), m.read(ledger)
	require.NoError(t, os.WriteFile(ledger, []byte("<<<<<<< ours\n"+clean+"=======\n"+clean+">>>>>>> theirs\n"), 0o644))
	assert.Equal(t, before, m.export(qagen.Config{}))
	assert.Equal(t, clean, m.read(ledger))

	pipeline, err := qagen.New(qagen.Config{Out: "features", Formatter: export.Formatter{Layout: export.CSV}})
	require.NoError(t, err)
	for content, want := range map[string]string{`{"version":2}`: "newer qagen", clean + `{"cases":[null]}`: "is damaged", "{": "line 1 is damaged"} {
		require.NoError(t, os.WriteFile(ledger, []byte(content), 0o644))
		_, err = pipeline.Generate(t.Context(), qagen.Path("signup.md"))
		assert.ErrorContains(t, err, want)
	}
}

func TestADocumentOfOneRequirementGivesOneFolder(t *testing.T) {
	pipeline, err := qagen.New(qagen.Config{Formatter: export.Formatter{Layout: export.TestRail}})
	require.NoError(t, err)
	story := "## REG-1 Create an account\n\nAcceptance criteria:\n1. The password must be at least 8 characters long.\n"
	result, err := pipeline.Generate(t.Context(), qagen.Reader("signup.md", strings.NewReader(story)))
	require.NoError(t, err)
	assert.Equal(t, "Create an account", rowsOf(t, export.TestRail, result.Files[0].Content)[0]["Section Hierarchy"])
}
