package chat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/service"
)

const (
	courtesy = `(?:(?:hi|hello|hey|thanks|thank you|please|ok|okay|also|now|then|and|just|(?:can|could|would|will) you|help me|help us)\b[\s,!]*)*`
	// craft are the words in which people speak of tests, and not of the product.
	craft = `\b(?:tests?|testing|test ?cases?|scenarios?|gherkin|feature files?|coverage|pytest|playwright|typescript|python|golang|godog|e2e|suite|obligations?|exhaustive|thorough)\b`
	// mostAsked is how many sentences at either end of a message may be the request.
	mostAsked = 6
)

var (
	fencePattern   = lazy.Regexp("(?ms)^[ \t]*```[ \t]*(\\w*)[^\n`]*\n(.*?)(?:^[ \t]*```[ \t]*$|\\z)")
	addressPattern = lazy.Regexp(`(?i)\bhttps?://[^\s<>"']*[^\s<>"'.,;:!?)]`)
	jobPattern     = lazy.Regexp(`\b[a-z2-7]{26}\b`)
	sentenceEnd    = lazy.Regexp(`[.?!:;][ \t]+|\n`)

	craftPattern = lazy.Regexp(`(?i)` + craft)
	// orderPattern is a request whatever follows, and errandPattern one where it speaks of the craft or of a document.
	orderPattern  = lazy.Regexp(`(?i)^` + courtesy + `(?:$|\W*$|(?:test|review|analy[sz]e|debug|diagnose|explain|automate|script|why|what|which|how|here is|here's|here are)\b|.*\?$)`)
	errandPattern = lazy.Regexp(`(?i)^` + courtesy + `(?:(?:i|we)(?:'d| would)? (?:need|want|like)|write|generate|create|make|give|produce|build|draft|add|cover|check|verify|list|find|fix|heal|` +
		`look|show|tell|turn|convert|use|keep|be|in|only|need|my|our)\b.*(?:` + craft + `|\b(?:this|these|following|below|above|attached|requirements?|story|stories|criteria|spec|gaps?|quick|cases)\b)`)
	// claimPattern finds a requirement within the request, and subjectPattern what the tests are for.
	claimPattern   = lazy.Regexp(`(?i)^(.*?\b(?:(?:tests?|check(?:s|ing)?|verif(?:y|ies|ying)|ensur(?:e|es|ing)|sure) that|make sure|where))\s+(\S+ \S+ .+)`)
	clausePattern  = lazy.Regexp(`(?i)^(.*?\bfor (.+?)),? (?:which|that) (\S+ .+)`)
	subjectPattern = lazy.Regexp(`(?i)\b(?:for|of|covering|test) (?:the |our |my |an? )?(.+?)(?: (?:in|with|using|at|on|from|against|where|that)\b.*|[.,:;!?]*$)`)
	pointerPattern = lazy.Regexp(`(?i)\b(?:this|these|that|it|following|below|above|attached|me|us|story|requirements?|cases?|https?)\b`)

	structurePattern = lazy.Regexp(`(?im)^\s*(?:[-*+#|{]|\d+[.)] |(?:given|scenario|feature)\b.*\n)`)
	demandPattern    = lazy.Regexp(`(?i)\b(?:must|shall|should)\b`)
	// statingPattern marks a requirement that stands with no request, and talkPattern a sentence about the writer's own day.
	statingPattern = lazy.Regexp(`(?i)\b(?:must|shall|should|can|cannot|may|required|at (?:least|most))\b|^(?:given|when|if|as an?|(?:user )?story)\b|(?-i:\b(?:GET|POST|PUT|PATCH|DELETE) +/)`)
	talkPattern    = lazy.Regexp(`(?i)^(?:we|our|my|i'm|i've|i have|help|thanks?)\b`)
	musingPattern  = lazy.Regexp(`(?i)\b(?:i|we) should (?:think|test|check|know|ask|consider|cover)\b`)
	storyPattern   = lazy.Regexp(`(?i)^(?:(?:user )?story: *)?(as an? .*)`)
	criteriaLabel  = lazy.Regexp(`(?i)^(?:acceptance criteria|criteria|ac|requirements?|rules?): *`)
	criterionEnd   = lazy.Regexp(`[.!;][ \t]+|\n`)
)

// message is a request, taken apart.
type message struct {
	// asked says what is wanted, and pasted is the rest of the message outside its code blocks.
	asked, pasted string
	// documents are the request's own, and then the code blocks.
	documents []service.Document
	// subject is what the tests are for, in the request's words. It may be empty.
	subject string
	// aboutRun is true where the request names a run, or a job that failed.
	aboutRun bool
}

func read(request Request) message {
	m := message{documents: slices.Clone(request.Documents)}
	text := strings.ReplaceAll(request.Message, "\r\n", "\n")
	for i, block := range fencePattern.FindAllStringSubmatch(text, -1) {
		if strings.TrimSpace(block[2]) != "" {
			m.documents = append(m.documents, service.Document{Name: fmt.Sprint("block-", i+1, extensionOf(block[1])), Content: block[2]})
		}
	}
	asked, pasted := takeRequest(strings.TrimSpace(fencePattern.ReplaceAllString(text, "")))
	if isLoose := !strings.Contains(pasted, "\n") && !hasError(pasted) && !structurePattern.MatchString(pasted); isLoose {
		asked, pasted = takeTalk(asked, pasted, len(m.documents) > 0)
	}
	for i, sentence := range asked {
		if found := claimPattern.FindStringSubmatch(sentence); found != nil {
			asked[i], pasted = found[1], found[2]+"\n"+pasted
		} else if found := clausePattern.FindStringSubmatch(sentence); found != nil && !pointerPattern.MatchString(found[2]) {
			asked[i], pasted = found[1], found[2]+" "+found[3]+"\n"+pasted
		}
		if found := subjectPattern.FindStringSubmatch(asked[i]); found != nil && m.subject == "" && !pointerPattern.MatchString(found[1]) {
			m.subject = found[1]
		}
	}
	m.asked, m.pasted = strings.Join(asked, " "), strings.TrimSpace(pasted)
	return m
}

// takeTalk moves the sentences of a line that are no requirements to the request, so that no test is made of them.
func takeTalk(asked []string, line string, hasDocuments bool) ([]string, string) {
	var kept []string
	isBare := len(asked) == 0 && !statingPattern.MatchString(line) || len(strings.Fields(line)) < 3
	for _, sentence := range sentencesOf(line) {
		demands := demandPattern.MatchString(sentence) && !musingPattern.MatchString(sentence)
		if isBare || !demands && (hasDocuments || talkPattern.MatchString(sentence)) {
			asked = append(asked, sentence)
		} else {
			kept = append(kept, sentence)
		}
	}
	return asked, strings.Join(kept, " ")
}

// sentencesOf leaves each sentence its stop.
func sentencesOf(text string) (sentences []string) {
	start := 0
	for _, end := range append(criterionEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if sentence := strings.TrimSpace(text[start:end[1]]); sentence != "" {
			sentences = append(sentences, sentence)
		}
		start = end[1]
	}
	return sentences
}

func extensionOf(language string) string {
	return map[string]string{
		"yaml": ".yaml", "yml": ".yaml", "json": ".json", "graphql": ".graphql", "csv": ".csv",
		"md": ".md", "markdown": ".md", "gherkin": ".feature", "feature": ".feature", "cucumber": ".feature",
	}[strings.ToLower(language)]
}

// takeRequest takes off both ends of a text the sentences that ask for something.
func takeRequest(text string) (asked []string, rest string) {
	for len(asked) < mostAsked && text != "" {
		end := len(text)
		if at := sentenceEnd.FindStringIndex(text); at != nil {
			end = at[1]
		}
		sentence := strings.TrimSpace(text[:end])
		// "API tests in pytest, please:" has no verb.
		opens := len(asked) == 0 && craftPattern.MatchString(sentence) && !demandPattern.MatchString(sentence) && !storyPattern.MatchString(sentence)
		if structurePattern.MatchString(sentence+"\n") || hasError(text[:min(len(text), end+1)]) || !opens && !isRequest(sentence) {
			break
		}
		if asked, text = append(asked, sentence), strings.TrimLeft(text[end:], "\n"); strings.HasSuffix(sentence, ":") && len(strings.Fields(sentence)) > 2 {
			break
		}
	}
	for range mostAsked {
		text = strings.TrimSpace(text)
		// Only the end is searched, since a request is short.
		start, from := 0, max(0, len(text)-1000)
		if ends := criterionEnd.FindAllStringIndex(text[from:], -1); ends != nil {
			start = from + ends[len(ends)-1][1]
		}
		sentence := text[start:]
		if start == 0 || !strings.ContainsFunc(sentence[:min(1, len(sentence))], isLetter) || !isRequest(sentence) || hasError(sentence) || isListItem(text[:start]) {
			break
		}
		asked, text = append(asked, sentence), text[:start]
	}
	return asked, text
}

func isRequest(sentence string) bool {
	return orderPattern.MatchString(sentence) || errandPattern.MatchString(sentence)
}

func isLetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// isListItem tells whether a text ends within an item of a list, as after "3. ".
func isListItem(text string) bool {
	return structurePattern.MatchString(text[strings.LastIndex(text, "\n")+1:])
}

// address is the first URL in the request's own words. One in the material is only data.
func (m message) address() string { return addressPattern.FindString(m.asked) }

func (m message) jobID() string { return jobPattern.FindString(m.asked) }
