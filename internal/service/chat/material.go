package chat

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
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

// input gives the requirements and, apart, the features. Where there are no requirements, it has said what to send.
func (t *turn) input(what string) (input service.Input, features []service.Document, found bool) {
	for _, document := range t.said.material() {
		if path.Ext(document.Name) == ".feature" || strings.Contains("/"+document.Name, "/.qagen/") {
			features = append(features, document)
		} else {
			input.Documents = append(input.Documents, document)
		}
	}
	switch address := t.said.address(); {
	case len(input.Documents) > 0:
		return input, features, true
	case documentAddress.MatchString(address):
		err := t.service.Hosts().CheckURL("message", address)
		if err == nil {
			return service.Input{URL: address}, features, true
		}
		t.need("The document at that address was not fetched: %s. Attach it instead.", fault.Of(err).Message)
	default:
		t.need("Send %s. Attach it, or write it after a colon.", what)
	}
	return input, features, false
}

// isNeed tells a fault of the material, which the answer then explains, from one of the service.
func (t *turn) isNeed(err error, what string) bool {
	if err == nil || fault.Of(err).Code != fault.Unusable {
		return false
	}
	t.need("That could not be used: %s. Send %s.", strings.TrimSuffix(fault.Of(err).Message, "."), what)
	return true
}
