package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
)

const typeFlag = "type"

// testSettings choose the runnable tests.
type testSettings struct {
	kind, language string
	bind           bindSettings
	code           codeSettings
	ground         groundSettings
}

func (s *settings) addTestFlags(command *cobra.Command) {
	var kinds, languages []string
	for _, emitter := range builtin.Registry(s.plugins).Emitters {
		kinds, languages = append(kinds, emitter.Name), append(languages, emitter.Language)
	}
	slices.Sort(languages)
	addChoice(command, &s.tests.kind, typeFlag, slices.Compact(kinds), "also write runnable tests of this type")
	addChoice(command, &s.tests.language, "lang", slices.Compact(languages), "the language of the runnable tests (default go, and typescript for e2e)")
	s.tests.bind.addFlags(command)
	s.tests.code.addFlags(command)
}

// tasksOf gives what a command has models do, besides reading.
func (a *app) tasksOf(command *cobra.Command) []llm.Task {
	var tasks []llm.Task
	if command.Flags().Lookup(suggestionsFlag) != nil {
		tasks = append(tasks, llm.Write)
	}
	if a.emits(command) {
		tasks = append(tasks, llm.Code)
	}
	return tasks
}

func (a *app) emits(command *cobra.Command) bool {
	return command.Flags().Lookup(typeFlag) != nil && a.settings.tests.kind != ""
}

// chooseEmitter comes after the models are configured, since the emitters take their prompts.
func (a *app) chooseEmitter(command *cobra.Command, config *qagen.Config) (err error) {
	tests, options := a.settings.tests, a.settings.plugins
	if options.Unit, err = tests.bind.options(command, tests); err != nil {
		return err
	}
	if options.Browser, err = a.settings.browserOptions(command); err != nil {
		return err
	}
	if !a.emits(command) {
		if wasTyped(command, "lang") {
			return errors.New("--lang is the language of runnable tests; add --type")
		}
		return nil
	}
	if options.Code, err = tests.code.options(config); err != nil {
		return err
	}
	config.Plugins.Emitters = builtin.Registry(options).Emitters
	config.Emitter, config.EmitterLanguage = tests.kind, tests.language
	emitter, err := config.Plugins.Emitter(tests.kind, tests.language)
	if emitter.Suits != nil {
		a.emitter = tests.kind
	}
	return err
}
