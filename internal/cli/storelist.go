package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/store"
)

const mostItems = 100_000

// StoreListOutput is what "store list --json" prints.
type StoreListOutput[T store.Item] struct {
	Version int `json:"version"`
	store.Page[T]
}

// StoreSearchOutput is what "store search --json" prints.
type StoreSearchOutput[T store.Item] struct {
	Version int            `json:"version"`
	Hits    []store.Hit[T] `json:"hits"`
}

func (r *storeRun) addFilterFlags(command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.StringVar(&r.filter.Path, "under", "", "take only what is in this file or folder: a `path` as the list shows it")
	flags.StringVar(&r.filter.Tag, "tagged", "", "take only what has this `tag`")
	flags.BoolVar(&r.filter.Caught, "caught", false, "take only the cases that have caught a failure")
	addChoice(command, &r.filter.Fate, "fate", store.Fates(), "take only the cases of this fate")
	markOnce(command, "under", "tagged", "caught", "fate")
	return command
}

func (r *storeRun) listCommand() *cobra.Command {
	command := r.addFilterFlags(r.runs(&cobra.Command{
		Use:   "list [cases|patterns|runs]",
		Short: "List what is stored, the oldest first",
		Example: `  qagen store list --under features/shop --fate edited
  qagen store list runs --json`,
		Args: cobra.MaximumNArgs(1), ValidArgs: storeKinds,
	}, false, func(ctx context.Context, args []string) error {
		switch kind := append(args, casesKind)[0]; kind {
		case casesKind:
			return listItems(ctx, r, r.feed.Store.Cases().Collection, "case", r.caseLine)
		case patternsKind:
			return listItems(ctx, r, r.feed.Store.Patterns().Collection, "pattern", r.patternLine)
		case runsKind:
			return listItems(ctx, r, r.feed.Store.Runs(), "run", r.runLine)
		default:
			return words.Unknown("kind of item", kind, storeKinds)
		}
	}))
	addNumber(command, &r.limit, "limit", 1, mostItems, "show at most this many (default 50)")
	command.Flags().StringVar(&r.cursor, "cursor", "", "go on from the page that gave this `cursor`")
	markOnce(command, "cursor")
	return command
}

func listItems[T store.Item](ctx context.Context, r *storeRun, items store.Collection[T], noun string, line func(T) string) error {
	page, err := items.List(ctx, r.filter, r.cursor, r.limit)
	if err != nil {
		return err
	}
	if r.settings.json {
		return writeJSON(r.stdout, StoreListOutput[T]{Version: jsontext.Version, Page: page})
	}
	for _, item := range page.Items {
		fmt.Fprintln(r.stdout, line(item))
	}
	last := words.Count(len(page.Items), noun)
	if page.Next != "" {
		last += "; for more, add --cursor " + page.Next
	}
	fmt.Fprintln(r.stdout, last)
	return nil
}

func (r *storeRun) searchCommand() *cobra.Command {
	command := r.addFilterFlags(r.runs(&cobra.Command{
		Use:   "search WORD...",
		Short: "Find the cases or patterns that are most like a text",
		Example: `  qagen store search expired reset link
  qagen store search "cannot recall the password" --embed-model ollama:all-minilm`,
		Args: needsArguments(1, "some words to search for"),
	}, false, func(ctx context.Context, args []string) error {
		if r.patterns {
			return searchItems(ctx, r, r.feed.Store.Patterns(), args, "pattern", r.patternLine)
		}
		return searchItems(ctx, r, r.feed.Store.Cases(), args, "case", r.caseLine)
	}))
	addNumber(command, &r.limit, "limit", 1, mostItems, "show at most this many (default 10)")
	command.Flags().BoolVar(&r.patterns, patternsKind, false, "search the patterns, in place of the cases")
	markOnce(command, patternsKind)
	return command
}

func searchItems[T store.Item](ctx context.Context, r *storeRun, items store.Searchable[T], query []string, noun string, line func(T) string) error {
	hits, err := items.Search(ctx, strings.Join(query, " "), r.filter, r.limit)
	if err != nil {
		return err
	}
	if r.settings.json {
		return writeJSON(r.stdout, StoreSearchOutput[T]{Version: jsontext.Version, Hits: hits})
	}
	for _, hit := range hits {
		fmt.Fprintf(r.stdout, "%.2f  %s\n", hit.Score, line(hit.Item))
	}
	fmt.Fprintln(r.stdout, words.Count(len(hits), noun)+" shown")
	return nil
}

func (r *storeRun) caseLine(c store.Case) string {
	fate, place := string(c.Fate), ""
	if c.Caught {
		fate += ", caught a failure"
	}
	if c.File != "" {
		place = parse.Position{File: c.File, Line: c.Source.Line}.String() + ": "
	}
	return r.itemLine(c.Project, fmt.Sprintf("%s%s (%s) [%s]", place, c.Title, fate, c.ID))
}

func (r *storeRun) patternLine(p store.Pattern) string {
	return r.itemLine(p.Project, strings.TrimSuffix(p.Name+": "+p.Advice, ": "))
}

func (r *storeRun) runLine(run store.Run) string {
	return r.itemLine(run.Project, fmt.Sprintf("%s: %s [%s]", run.Dir, run.Counts(), run.ID))
}

// itemLine names a project that is not the command's own.
func (r *storeRun) itemLine(project, text string) string {
	if project != r.feed.Project {
		text += " in " + project
	}
	return strings.Join(strings.Fields(text), " ")
}
