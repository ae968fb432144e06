package chat

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/service"
)

// material gives the documents, and what was pasted as one more.
func (m message) material() []service.Document {
	if m.pasted == "" {
		return m.documents
	}
	pasted := service.Document{Name: "message", Content: m.pasted + "\n"}
	switch {
	case describesAPI(pasted), strings.HasPrefix(m.pasted, "{"), strings.HasPrefix(m.pasted, "#"):
	case strings.HasPrefix(m.pasted, "Feature:"):
		pasted.Name += ".feature"
	case !structurePattern.MatchString(pasted.Content):
		pasted = m.story()
	case m.subject != "":
		pasted.Content = "# " + m.subject + "\n\n" + pasted.Content
	}
	for slices.ContainsFunc(m.documents, func(d service.Document) bool { return d.Name == pasted.Name }) {
		pasted.Name = "pasted-" + pasted.Name
	}
	return append(slices.Clone(m.documents), pasted)
}

// story makes a criterion of each sentence. Read as prose, those without "must" or its kin would be passed over.
func (m message) story() service.Document {
	story := service.Story{Title: m.subject}
	for _, sentence := range sentencesOf(m.pasted) {
		sentence = criteriaLabel.ReplaceAllString(sentence, "")
		last := len(story.Criteria) - 1
		switch found := storyPattern.FindStringSubmatch(sentence); {
		case sentence == "":
		case found != nil && story.Story == "":
			story.Story = found[1]
		case last >= 0 && isCutShort(story.Criteria[last]):
			story.Criteria[last] += " " + sentence
		default:
			story.Criteria = append(story.Criteria, sentence)
		}
	}
	content, _ := json.MarshalIndent(story, "", " ") // Strings always encode.
	return service.Document{Name: "message.json", Data: content}
}

// isCutShort tells a sentence whose stop was that of an abbreviation, or within quotes.
func isCutShort(sentence string) bool {
	const longest = 300 // Beyond that, a lone quote is an inch sign or a slip.
	return len(sentence) < longest && (strings.HasSuffix(sentence, "e.g.") || strings.HasSuffix(sentence, "i.e.") || strings.Count(sentence, `"`)%2 == 1)
}

func describesAPI(document service.Document) bool {
	content := document.Bytes()
	return descriptions.KindOf(content) != descriptions.None || descriptions.IsGraphQL(content)
}
