package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/store"
)

// The kinds of item, as the command line names them.
const (
	casesKind    = "cases"
	patternsKind = "patterns"
	runsKind     = "runs"
)

var storeKinds = []string{casesKind, patternsKind, runsKind}

// storeRun is one "qagen store" command, with the targets of its flags.
type storeRun struct {
	*app
	named    storeSettings
	filter   store.Filter
	limit    int
	cursor   string
	patterns bool

	feed *storefeed.Feed
}

func (a *app) storeCommands() []*cobra.Command {
	command := &cobra.Command{
		Use:   "store",
		Short: "Keep and search test cases, patterns and runs",
		Long: `Keep test cases, patterns and runs, so that "generate --store" can learn from
them and report duplicates.

The store is the SQLite file ` + defaultStoreFile + ` beside the settings file, unless
--store names another, or a PostgreSQL database.`,
		Example: `  qagen store import features/
  qagen store search password reset
  qagen store list --fate edited`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Help()
			}
			return words.Unknown("store command", args[0], []string{"import", "list", "search", "export", "delete"})
		},
	}
	r := &storeRun{app: a}
	command.AddCommand(r.importCommand(), r.listCommand(), r.searchCommand(), r.exportCommand(), r.deleteCommand())
	return []*cobra.Command{command}
}

// runs gives a command the flags that all share, and opens the store for its work.
func (r *storeRun) runs(command *cobra.Command, create bool, work func(context.Context, []string) error) *cobra.Command {
	r.named.addFlags(command, "the store's SQLite `path` or postgres:// URL (default "+defaultStoreFile+")")
	r.settings.addCommonFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := r.applyLayers(command); err != nil {
			return err
		}
		opened, err := r.openStore(command.Context(), &r.named, create)
		if err != nil {
			return err
		}
		defer opened.close()
		r.feed, r.filter.Project = &opened.feed, r.named.project
		return work(command.Context(), args)
	}
	return command
}

// StoreImportOutput is what "store import --json" prints.
type StoreImportOutput struct {
	Version int `json:"version"`
	storefeed.Report
	// Embedded counts the cases and patterns that got a vector.
	Embedded int `json:"embedded"`
}

func (r *storeRun) importCommand() *cobra.Command {
	return r.runs(&cobra.Command{
		Use:   "import PATH...",
		Short: "Save features, patterns, runs or an export",
		Long: `A PATH is a folder of .feature files, a YAML file of patterns, the output of
"qagen run --json", an export, or - for standard input.

Import a folder again to record which cases were kept, edited and deleted. A run
marks the cases that failed, so import their folder first.`,
		Example: `  qagen store import features/ patterns.yaml
  qagen run features/ --json | qagen store import -`,
		Args: needsArguments(1, "a folder or a file to import"),
	}, true, r.importPaths)
}

func (r *storeRun) importPaths(ctx context.Context, paths []string) error {
	report := &r.feed.Report
	for _, name := range paths {
		if err := r.importPath(ctx, name); ctx.Err() != nil {
			return ctx.Err()
		} else if errors.Is(err, store.ErrWrite) {
			return fmt.Errorf("import %s: %w", name, err)
		} else if err != nil {
			report.Diagnostics = append(report.Diagnostics, parse.Diagnostic{
				Position: parse.Position{File: name}, Severity: parse.SeverityError, Code: "not-imported", Message: err.Error(),
			})
		}
	}
	embedded, failure := r.feed.Store.Embed(ctx)
	if failure != nil {
		failure = fmt.Errorf("all is saved, but some of it has no vector yet: %w", failure)
	}
	errorCount := 0
	for _, diagnostic := range report.Diagnostics {
		fmt.Fprintln(r.stderr, diagnostic)
		if diagnostic.Severity == parse.SeverityError {
			errorCount++
		}
	}
	if failure == nil && errorCount > 0 {
		failure = errFindings
	}
	if r.settings.json {
		return errors.Join(writeJSON(r.stdout, StoreImportOutput{Version: jsontext.Version, Report: *report, Embedded: embedded}), failure)
	}
	fmt.Fprintln(r.stdout, importLine(*report, embedded, errorCount))
	return failure
}

func (r *storeRun) importPath(ctx context.Context, name string) error {
	var content []byte
	info, err := os.Stat(name)
	switch {
	case name == standardStream:
		content, err = r.readStdin(ctx, bounded.Records.Read)
	case err == nil && info.IsDir():
		return r.feed.Folder(ctx, name)
	case err == nil && strings.HasSuffix(name, ".feature"):
		return errors.New("features are imported by the folder; name the one that holds it")
	case err == nil:
		return r.feed.Path(ctx, name)
	}
	if err != nil {
		return err
	}
	return r.feed.File(ctx, name, content)
}

func importLine(report storefeed.Report, embedded, errorCount int) string {
	var notes []string
	note := func(count int, text string) {
		if count > 0 {
			notes = append(notes, text)
		}
	}
	for _, fate := range store.Fates() {
		note(report.Fates[fate], fmt.Sprint(report.Fates[fate], " ", fate))
	}
	note(report.Dropped, fmt.Sprint(report.Dropped, " no longer generated"))
	note(report.Caught, fmt.Sprint(report.Caught, " caught a failure"))
	note(embedded, fmt.Sprint(embedded, " embedded"))
	note(errorCount, words.Count(errorCount, "error"))
	return strings.TrimSuffix("imported "+itemCounts(report.Totals)+"; "+strings.Join(notes, ", "), "; ")
}

func itemCounts(totals store.Totals) string {
	return words.Count(totals.Cases, "case") + ", " + words.Count(totals.Patterns, "pattern") + ", " + words.Count(totals.Runs, "run")
}

func (r *storeRun) exportCommand() *cobra.Command {
	return r.addFilterFlags(r.runs(&cobra.Command{
		Use:     "export",
		Short:   "Print the store as JSON lines, which import reads back",
		Example: "  qagen store export > store.jsonl",
		Args:    noArguments,
	}, false, func(ctx context.Context, _ []string) error {
		totals, err := r.feed.Store.Export(ctx, r.stdout, r.filter)
		if err == nil {
			fmt.Fprintln(r.stderr, "exported", itemCounts(totals))
		}
		return err
	}))
}

// StoreDeleteOutput is what "store delete --json" prints.
type StoreDeleteOutput struct {
	Version int `json:"version"`
	Deleted int `json:"deleted"`
	// Missing are the IDs that the project does not have.
	Missing []string `json:"missing"`
}

func (r *storeRun) deleteCommand() *cobra.Command {
	return r.runs(&cobra.Command{
		Use:   "delete cases|patterns|runs ID...",
		Short: "Remove items from the store",
		Example: `  qagen store delete cases 3f2a9c01d4e7
  qagen store delete patterns "Expired link" --project shop`,
		Args: needsArguments(2, "cases, patterns or runs, and then their IDs"),
	}, false, r.deleteItems)
}

func (r *storeRun) deleteItems(ctx context.Context, args []string) error {
	kind, s := args[0], r.feed.Store
	if err := words.OneOf("kind of item", kind, storeKinds...); err != nil {
		return err
	}
	remove := map[string]func(context.Context, string, ...string) (int, error){
		casesKind: s.Cases().Delete, patternsKind: s.Patterns().Delete, runsKind: s.Runs().Delete,
	}[kind]
	output, noun := StoreDeleteOutput{Version: jsontext.Version}, strings.TrimSuffix(kind, "s")
	var failure error
	for _, id := range slices.Compact(slices.Sorted(slices.Values(args[1:]))) {
		count, err := remove(ctx, r.feed.Project, id)
		if err != nil {
			return err
		}
		if output.Deleted += count; count == 0 {
			output.Missing, failure = append(output.Missing, id), errFindings
			fmt.Fprintf(r.stderr, "error: the project %q has no %s %q [not-stored]\n", r.feed.Project, noun, id)
		}
	}
	if r.settings.json {
		return errors.Join(writeJSON(r.stdout, output), failure)
	}
	fmt.Fprintln(r.stdout, "deleted", words.Count(output.Deleted, noun))
	return failure
}
