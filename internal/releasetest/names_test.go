package releasetest_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/builtin"
)

// longestPath leaves 60 of the 260 characters that Windows allows for the output folder's own path.
const longestPath = 200

var refusedByWindows = regexp.MustCompile(`(?i)[<>:"|?*\\\x00-\x1f]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// unportable says what Windows or macOS would refuse or confuse among the paths of some files.
func unportable(paths []string) (faults []string) {
	spellings := map[string]string{}
	for _, file := range paths {
		if len(utf16.Encode([]rune(file))) > longestPath {
			faults = append(faults, file+" is too long")
		}
		for name := file; name != "."; name = path.Dir(name) {
			if base := path.Base(name); refusedByWindows.MatchString(base) || len(norm.NFD.String(base)) > 255 {
				faults = append(faults, name+" is no valid name")
			}
			// macOS folds case and decomposes. Windows compares in upper case, where "ı" is "I".
			for _, folded := range []string{"macOS " + norm.NFD.String(cases.Fold().String(norm.NFD.String(name))), "Windows " + strings.ToUpper(name)} {
				if other, seen := spellings[folded]; seen && other != name {
					faults = append(faults, name+" and "+other+" are one file")
				}
				spellings[folded] = name
			}
		}
	}
	return faults
}

func TestUnportablePathsAreKnown(t *testing.T) {
	assert.Empty(t, unportable([]string{"a/con_.feature", "a/console.go", "a/.qagen/é.lock"}))
	for _, paths := range [][]string{
		{"a/CON.feature"}, {"com1/a"}, {"a./b"}, {"a "}, {"a:b"}, {`a\b`}, {strings.Repeat("a/", 100) + "a"},
		{"A/b", "a/c"}, {"é", "e\u0301"}, {"straße", "strasse"}, {"ı", "i"},
	} {
		assert.NotEmpty(t, unportable(paths), paths)
	}
}

// awkward has groups of names that a system refuses, or takes for one another.
var awkward = [][]string{
	{"CON", "nul", "Aux.txt", "prn ", "con."},
	{"COM1", "lpt9", "COM¹", "CONIN$", "ｃｏｍ２"},
	{"Pay", "PAY", "pay.", "pay ", "Ｐａｙ"},
	{"Café", "Cafe\u0301", "CAFÉ", "Cafe"},
	{"Maße", "Masse", "MAẞE", "Maſſe"},
	{"οδος", "οδοσ", "ΟΔΟΣ"},
	{"sıra", "sira", "SİRA", "SIRA"},
	{`a<b>c:d"e`, `a|b?c*d`, `a\b`, "..", "...", "~1", "🙂"},
	{strings.Repeat("long name ", 40), strings.Repeat("long name ", 41), strings.Repeat("注文", 90), strings.Repeat("한글", 90), strings.Repeat("x", 300)},
}

// awkwardInputs names documents, requirements, operations and tags from one group, and a few from others.
func awkwardInputs(random *rand.Rand, group []string) []qagen.Input {
	pick := func() string {
		other := awkward[random.IntN(len(awkward))]
		return other[random.IntN(len(other))]
	}
	var inputs []qagen.Input
	var stories, api strings.Builder
	api.WriteString("openapi: 3.0.3\ninfo: {title: Shop, version: '1'}\npaths:\n")
	const story = "## %s\nAs a buyer, I want to pay.\n\nAcceptance criteria:\n1. The name must be at most %d characters long.\n2. When the buyer clicks Pay, the page shows a receipt.\n\n"
	for i, name := range group {
		fmt.Fprintf(&stories, story, name, 10+i)
		inputs = append(inputs, qagen.Reader(name+".md", strings.NewReader(fmt.Sprintf(story, pick(), 20+i))))
		fmt.Fprintf(&api, "  %q:\n    get: {operationId: %q, tags: [%q], responses: {'200': {description: ok}}}\n", "/"+name, name, pick())
	}
	return append(inputs, qagen.Reader(pick()+".markdown", strings.NewReader(stories.String())), qagen.Reader(pick()+".yaml", strings.NewReader(api.String())))
}

func TestGeneratedPathsAreValidOnEverySystem(t *testing.T) {
	registry := builtin.Registry(builtin.Options{})
	configs := map[string]qagen.Config{}
	for _, formatter := range registry.Formatters {
		configs[formatter.Name] = qagen.Config{Format: formatter.Name}
	}
	for _, emitter := range registry.Emitters {
		configs[emitter.Name+"-"+emitter.Language] = qagen.Config{Emitter: emitter.Name, EmitterLanguage: emitter.Language}
	}
	for name, config := range configs {
		for seed, group := range awkward {
			t.Run(name+"/"+strconv.Itoa(seed), func(t *testing.T) {
				t.Parallel()
				config := config
				config.Plugins, config.Out = registry, t.TempDir()
				pipeline, err := qagen.New(config)
				require.NoError(t, err)
				result, err := pipeline.Generate(t.Context(), awkwardInputs(rand.New(rand.NewPCG(uint64(seed), uint64(len(name)))), group)...)
				require.NoError(t, err)
				_, err = result.Write(t.Context(), config.Out)
				require.NoError(t, err)

				var written []string
				require.NoError(t, fs.WalkDir(os.DirFS(config.Out), ".", func(name string, entry fs.DirEntry, err error) error {
					if err == nil && !entry.IsDir() {
						written = append(written, name)
					}
					return err
				}))
				require.NotEmpty(t, result.Files)
				for _, file := range result.Files {
					assert.Contains(t, written, file.Path)
				}
				assert.Empty(t, unportable(written))
			})
		}
	}
}
