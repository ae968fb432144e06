// Package story reads stories that are given as data, in JSON or YAML:
//
//	id: REG-1
//	title: Create an account
//	story: As a visitor, I want to create an account so that I can place orders.
//	context: The form is also used on phones.
//	criteria:
//	  - The password must be 8 to 64 characters long.
//	  - {given: a used email, when: I register, then: I am refused}
//
// A source holds one story, a list of them, or such a list under "stories". A
// story needs "story" or "criteria"; the other keys are optional. Keys may be in
// camel case, and these other names are understood:
//
//	id        key
//	title     summary, name
//	story     user_story, narrative; or a mapping of as, want and so_that
//	context   description, background, notes
//	criteria  acceptance_criteria, scenarios
//
// A story may also have a "priority". Any other key gets the diagnostic "unknown-key".
package story

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// maxMebibytes is room for some thousands of stories.
const maxMebibytes = 4

// Parser is the [parse.Parser] for stories in JSON or YAML. The zero value is
// ready to use.
type Parser struct{}

// Parse finds the stories in a source. Where one of the errors of package parse is
// the cause, the error wraps it: [parse.ErrNoRequirements] for other data.
func (Parser) Parse(ctx context.Context, source parse.Source) (parse.Document, []parse.Diagnostic, error) {
	return intake.Parse(ctx, source, func(reading *intake.Reading) (blocks.Document, error) {
		if descriptions.KindOf(source.Content) != descriptions.None {
			return blocks.Document{}, errAPI
		}
		text, err := reading.Text(source.Content, maxMebibytes)
		if err != nil {
			return blocks.Document{}, err
		}
		roots, err := decode(text, strings.EqualFold(path.Ext(source.Name), ".json"))
		if err != nil {
			return blocks.Document{}, err
		}
		b := builder{unknown: map[string]int{}}
		if !slices.ContainsFunc(b.candidates(roots), isStory) {
			return blocks.Document{}, noStory(roots)
		}
		tree, err := b.tree(roots)
		reportUnread(reading, b.unknown)
		return tree, err
	})
}

// reportUnread takes the first line of each key that was not read.
func reportUnread(reading *intake.Reading, lines map[string]int) {
	const shown = 10
	keys := slices.Sorted(maps.Keys(lines))
	for _, key := range keys[:min(len(keys), shown)] {
		severity, message := parse.SeverityNote, fmt.Sprintf("the key %q was not read", key)
		if nearest := words.Nearest(key, mainKeys); nearest != "" && !strings.HasPrefix(strings.ToLower(key), nearest) {
			severity, message = parse.SeverityWarning, fmt.Sprintf("%s; did you mean %q?", message, nearest)
		}
		reading.Report(severity, lines[key], "unknown-key", message, "")
	}
	if len(keys) > shown {
		rest := keys[shown:]
		reading.Report(parse.SeverityNote, 0, "unknown-key", fmt.Sprintf("skipped %s: %s", words.Count(len(rest), "more key"), words.Some(rest, shown)), "")
	}
}

const (
	headSize = 4096
	form     = `a story has the keys "story" and "criteria", and may have "context", "id", "title" and "priority"`
)

var errAPI = intake.NothingFound("it describes an API, and no parser for that is registered; " +
	"add the one in github.com/qagen/qagen/parse/openapi to Config.Plugins")

func noStory(roots []*value) error {
	var keys []string
	for _, root := range roots {
		for _, f := range root.fields {
			if (f.key == "openapi" || f.key == "swagger") && root.get("paths").kind == mapping {
				return intake.NothingFound("it looks like an API description that was pasted; remove any code fence around it, and any no-break space after a key")
			}
			keys = append(keys, fmt.Sprintf("%.40q", f.key))
		}
	}
	if len(keys) == 0 {
		return intake.NothingFound("it holds no story; " + form)
	}
	return intake.NothingFound(fmt.Sprintf("it holds no story, only %s; %s", words.Some(keys, 5), form))
}

// Keys must start in lower case here, since plain text with the labels "Story:"
// and "Acceptance criteria:" is often valid YAML too.
var (
	storyKey    = lazy.Regexp(`(?m)(?:^[ -]*|[{,]\s*|")(?:story|user_?[sS]tory)"?\s*:`)
	criteriaKey = lazy.Regexp(`(?m)(?:^[ -]*|[{,]\s*|")(?:criteria|acceptance[-_ ]?[cC]riteria)"?\s*:`)
	dataStart   = lazy.Regexp(`^(?:#.*\n|\s)*(?:\[\s*)?(?:\{|-\s|[a-z][\w-]*:\s)`)
)

// Sniff is true for JSON or YAML that holds a story. It is also true where such
// a text has a syntax error, so that the error is reported.
func Sniff(content []byte) bool {
	if descriptions.KindOf(content) != descriptions.None {
		return false
	}
	decoded, _ := textenc.Decode(content[:min(len(content), maxMebibytes<<20)])
	text := strings.TrimSpace(decoded.Text)
	if !strings.HasPrefix(text, "---") && !dataStart.MatchString(text[:min(len(text), headSize)]) {
		return false
	}
	hasStory, hasCriteria := storyKey.MatchString(text), criteriaKey.MatchString(text)
	if !hasStory && !hasCriteria {
		return false
	}
	roots, err := decode(text, false)
	if err != nil {
		// Markdown starts with "---" where it has front matter, and with "#" a heading.
		return hasStory && hasCriteria && !strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "#")
	}
	candidates := new(builder).candidates(roots)
	return slices.ContainsFunc(candidates, isSurelyStory) && !slices.ContainsFunc(candidates, func(v *value) bool { return v.kind != mapping })
}
