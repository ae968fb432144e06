package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// mostInOneList is how many flags a command's help lists without sections.
const mostInOneList = 16

// flagSections split a long list of flags. One that no section names comes first, with the command's main flags.
var flagSections = []struct{ title, flags string }{
	{"reading documents", `documents exclude password source id-column title-column description-column criteria-column priority-column
		operation operation-path operation-tag outside-refs remote-refs`},
	{"test design", `kind max strength answers only-gaps steps test-data seed domain domain-service domain-service-timeout domain-service-token
		data-service data-service-timeout data-service-token`},
	{"runnable tests", `bind package no-audit policy no-code code-context code-rounds`},
	{"exports", `area-path imported requirement-url`},
	{"API features", `token other-token credential environment allow-destructive baseline update-baseline keep-failed rate timeout`},
	{"browser tests", `chromium python mcp-config headed repeat test-timeout keep-traces playwright-config playwright-project`},
	{"isolation", `isolation isolation-image allow-unisolated pass-env readable writable time-limit memory-limit process-limit`},
	{"git", `commit pull-request approve-push remote`},
	{"jobs", `lanes job-attempts job-timeout max-queued retention schedules`},
	{"access", `api-key keys jwt-secret jwks-url jwt-issuer jwt-audience jwt-algorithm tls-cert tls-key tls-proxy
		production public-host allow-origin rate-limit max-request-size`},
	{"logs", `log-level log-file log-file-size`},
	{"models", `provider model model-route model-concurrency model-rate model-retries model-timeout assist prompts suggestions batch
		budget context-tokens max-tokens temperature cache no-cache ask-again no-fallback`},
	{"the store", `store project embed-model similarity`},
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// printUsage prints the help below a command's description.
func printUsage(command *cobra.Command) error {
	w := command.OutOrStderr()
	fmt.Fprintln(w, "Usage:")
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(w, "  %s COMMAND\n", command.CommandPath())
	} else {
		fmt.Fprintf(w, "  %s\n", command.UseLine())
	}
	if command.HasExample() {
		fmt.Fprintf(w, "\nExamples:\n%s\n", command.Example)
	}
	others := "Commands"
	for _, group := range command.Groups() {
		printCommands(w, group.Title, command, group.ID)
		others = "Other commands"
	}
	printCommands(w, others, command, "")
	printFlags(w, command.LocalFlags())
	if command.HasAvailableSubCommands() {
		fmt.Fprintf(w, "\nUse \"%s COMMAND --help\" to read about a command.\n", command.CommandPath())
	}
	return nil
}

func printCommands(w io.Writer, title string, parent *cobra.Command, group string) {
	var lines strings.Builder
	for _, command := range parent.Commands() {
		if command.GroupID == group && command.IsAvailableCommand() {
			fmt.Fprintf(&lines, "  %-*s %s\n", command.NamePadding(), command.Name(), command.Short)
		}
	}
	printSection(w, title, lines.String())
}

func printFlags(w io.Writer, flags *pflag.FlagSet) {
	var rest []*pflag.Flag
	flags.VisitAll(func(flag *pflag.Flag) { rest = append(rest, flag) })
	var sections strings.Builder
	if len(rest) > mostInOneList {
		for _, section := range flagSections {
			var own []*pflag.Flag
			for name := range strings.FieldsSeq(section.flags) {
				if at := slices.IndexFunc(rest, func(flag *pflag.Flag) bool { return flag.Name == name }); at >= 0 {
					own = append(own, rest[at])
					rest = slices.Delete(rest, at, at+1)
				}
			}
			printSection(&sections, "Flags for "+section.title, usagesOf(own))
		}
	}
	printSection(w, "Flags", usagesOf(rest))
	fmt.Fprint(w, sections.String())
}

// usagesOf keeps the order of the flags.
func usagesOf(flags []*pflag.Flag) string {
	var set pflag.FlagSet
	for _, flag := range flags {
		set.AddFlag(flag)
	}
	return set.FlagUsages()
}

func printSection(w io.Writer, title, lines string) {
	if lines != "" {
		fmt.Fprintf(w, "\n%s:\n%s", title, lines)
	}
}
