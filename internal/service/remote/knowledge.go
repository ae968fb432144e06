package remote

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lists"
	domainv1 "github.com/qagen/qagen/internal/service/gen/qagen/domain/v1"
	"github.com/qagen/qagen/parse"
)

// typePrefix starts each value of FieldType, in the messages of both services.
const typePrefix = "FIELD_TYPE_"

func requirementMessage(r parse.Requirement) *domainv1.Requirement {
	message := &domainv1.Requirement{
		Id: valid(r.ID), Title: valid(r.Title), Description: valid(r.Description),
		Criteria: lists.Map(r.Criteria, func(c parse.Criterion) string { return valid(c.Text) }),
	}
	if r.Story != nil {
		message.Story = valid(r.Story.Text)
	}
	return message
}

func entityOf(e *domainv1.Entity) coverage.Entity {
	return coverage.Entity{Name: plain(e.GetName()), Synonyms: lists.Map(e.GetSynonyms(), plain), Fields: lists.Map(e.GetFields(), fieldOf)}
}

func fieldOf(f *domainv1.Field) coverage.Field {
	field := coverage.Field{
		Name: plain(f.GetName()), Synonyms: lists.Map(f.GetSynonyms(), plain), Required: f.GetRequired(), Unique: f.GetUnique(),
		MinLength: int(f.GetMinLength()), MaxLength: int(f.GetMaxLength()), Min: f.Min, Max: f.Max,
		Unit: plain(f.GetUnit()), Values: lists.Map(f.GetValues(), plain),
	}
	// A type from a newer description becomes its number, which validation refuses.
	if f.GetType() != domainv1.FieldType_FIELD_TYPE_UNSPECIFIED {
		field.Type = coverage.FieldType(strings.ToLower(strings.TrimPrefix(f.GetType().String(), typePrefix)))
	}
	return field
}

func topicOf(t *domainv1.Topic) coverage.Topic {
	return coverage.Topic{Entity: plain(t.GetEntity()), Field: plain(t.GetField()), Action: plain(t.GetAction())}
}

func ruleOf(r *domainv1.Rule) coverage.BusinessRule {
	return coverage.BusinessRule{Text: plain(r.GetText()), Topic: topicOf(r.GetTopic())}
}

func edgeCaseOf(e *domainv1.EdgeCase) coverage.KnownCase {
	steps := func(keyword parse.Keyword, texts []string) []parse.Step {
		return lists.Map(texts, func(text string) parse.Step { return parse.Step{Keyword: keyword, Text: plain(text)} })
	}
	return coverage.KnownCase{
		Name: plain(e.GetName()), Text: plain(e.GetText()), Topic: topicOf(e.GetTopic()),
		Steps: slices.Concat(steps(parse.Given, e.GetGiven()), steps(parse.When, e.GetWhen()), steps(parse.Then, e.GetThen())),
	}
}
