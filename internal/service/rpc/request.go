package rpc

import (
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
	"github.com/qagen/qagen/parse"
)

// withInput is what the requests to generate and to analyze share.
type withInput interface {
	GetStory() *qagenv1.Story
	GetApi() *qagenv1.ApiDescription
	GetText() string
	GetName() string
	GetDomain() *qagenv1.DomainSettings
	GetGeneration() *qagenv1.GenerationSettings
}

func inputOf(request withInput) (service.Input, error) {
	input := service.Input{Name: request.GetName(), Text: request.GetText()}
	switch story, api := request.GetStory(), request.GetApi(); {
	case story != nil:
		input.Story = &service.Story{
			ID: story.GetId(), Title: story.GetTitle(), Story: story.GetStory(), Context: story.GetContext(),
			Priority: wordOf[parse.Priority](story.GetPriority()), Criteria: story.GetCriteria(),
		}
	case api != nil:
		// Other text would be read as prose, and its filter would go unheeded.
		if content := []byte(strings.TrimPrefix(api.GetContent(), "\uFEFF")); descriptions.KindOf(content) == descriptions.None && !descriptions.IsGraphQL(content) {
			return input, fault.In("api.content", fault.Invalid, `it must be an API description: JSON or YAML with the key "openapi" or "swagger", or a GraphQL schema`)
		}
		input.Text = api.GetContent()
	case input.Text == "":
		return input, fault.In("input", fault.Invalid, "there is none; set one of story, api or text")
	}
	return input, nil
}

func settingsOf(request withInput) service.Settings {
	generation, domain, filter := request.GetGeneration(), request.GetDomain(), request.GetApi().GetFilter()
	return service.Settings{
		Level: wordOf[coverage.Level](generation.GetLevel()), Kinds: lists.Map(generation.GetKinds(), wordOf[coverage.Kind, qagenv1.Kind]),
		Max: int(generation.GetMaxCases()), Strength: int(generation.GetStrength()), RulesOnly: generation.GetRulesOnly(),
		Format: generation.GetFormat(), Type: generation.GetType(), Lang: generation.GetLang(),
		Answers: generation.GetAnswers(), Confirmed: generation.GetConfirmed(),
		Paths: filter.GetPaths(), Tags: filter.GetTags(), Operations: filter.GetOperations(),
		Domain: service.Domain{Off: domain.GetOff(), Knowledge: domain.GetKnowledge(), Name: domain.GetName(), Entities: domain.GetEntities()},
	}
}
