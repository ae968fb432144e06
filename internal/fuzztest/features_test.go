package fuzztest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/lockfile"
)

const signUp = `## REG-1 Sign up
Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. IF the visitor accepts the terms and confirms the email THEN the system SHALL activate the account.
`

const ownScenario = `
    # A remark
    @mine
    Scenario Outline: By hand
      Given a note:
        """text
        a
        """
      And rows:
        | a \| b |

      @some
      Examples: Two
        | x |
        | 1 |
# The end`

// folder holds one generated feature and its lock.
type folder struct{ dir, feature, lock string }

func generated(tb testing.TB, document string) *qagen.Result {
	tb.Helper()
	result, err := qagen.Generate(tb.Context(), qagen.Reader("shop.md", strings.NewReader(document)))
	require.NoError(tb, err)
	return result
}

func newSuite(f *testing.F) folder {
	f.Helper()
	dir, result := f.TempDir(), generated(f, signUp)
	_, err := result.Write(f.Context(), dir)
	require.NoError(f, err)
	name := result.Files[0].Path
	return folder{dir, filepath.Join(dir, name), filepath.Join(dir, lockfile.Path(name))}
}

func (s folder) files(tb testing.TB) (feature, lock string) {
	tb.Helper()
	read := func(name string) string {
		content, err := os.ReadFile(name)
		require.NoError(tb, err)
		return string(content)
	}
	return read(s.feature), read(s.lock)
}

// FuzzMerge regenerates, from a changed document, over a feature and a lock that people have edited.
func FuzzMerge(f *testing.F) {
	s := newSuite(f)
	feature, lock := s.files(f)
	for _, edited := range []string{
		feature, feature + ownScenario, "\ufeff" + strings.ReplaceAll(feature+ownScenario, "\n", "\r\n"),
		strings.Replace(feature, "refused", "turned down", 1), strings.ReplaceAll(feature, "Rule:", "# Rule:"),
		"# language: de\nFunktionalität: a\n  Grundlage:\n    Angenommen b\n  Regel: c\n    Grundlage:\n      Wenn d\n    Szenario: e\n",
	} {
		f.Add(edited, lock)
	}
	f.Add(feature+ownScenario, "<<<<<<< ours\n"+lock)
	changed := generated(f, strings.NewReplacer("64", "32", "2. IF", "2. The name is required.\n3. IF").Replace(signUp))
	request, err := changed.Request(s.dir)
	require.NoError(f, err)

	f.Fuzz(func(t *testing.T, feature, lock string) {
		if _, err := format.ReadGherkin("a.feature", []byte(feature)); err != nil {
			require.ErrorAs(t, err, new(*format.SyntaxError))
		}
		before, err := featuretext.Parse([]byte(feature))
		if err != nil {
			return
		}
		require.Equal(t, feature, string(before.Bytes()))

		scratch(s.feature).holding(t, feature)
		scratch(s.lock).holding(t, lock)
		_, err = suite.Read(t.Context(), s.dir, changed.Plan)
		require.NoError(t, err)
		merged, err := suite.ForeseeFiles(t.Context(), request)
		require.NoError(t, err)
		for _, file := range merged {
			_, err := featuretext.Parse(file.Content)
			require.NoError(t, err, "%s", file.Content)
		}
	})
}
