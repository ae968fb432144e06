package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/filelock"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/auth"
)

func (a *app) keyCommand() *cobra.Command {
	var scopes []service.Scope
	command := &cobra.Command{
		Use:   "key NAME",
		Short: "Make an API key for the service",
		Long: `Print a new API key, and add its hash to the file of keys. The key itself is
kept nowhere. A service that is running takes it up on SIGHUP.

Keys of one name are one caller. To replace a key, make another of that name,
and later remove the old one from the file: the caller keeps its jobs.`,
		Example: `  qagen key ci --keys keys.yaml
  qagen key dashboard --scope read --keys keys.yaml`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name whom the key is for: %s ci --keys keys.yaml", command.CommandPath())
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.applyLayers(command); err != nil {
				return err
			}
			if len(scopes) == 0 {
				scopes = []service.Scope{service.Read, service.Generate}
			}
			return a.makeKey(command.Context(), args[0], slices.DeleteFunc(service.Scopes(), func(scope service.Scope) bool { return !slices.Contains(scopes, scope) }))
		},
	}
	addChoices(command, &scopes, "scope", service.Scopes(), "what the key may do (default read,generate)")
	a.access.addKeysFlag(command, "add the hash to this `file`; without it, print a file with that one key to standard error")
	a.settings.addFileFlags(command)
	return command
}

func (a *app) makeKey(ctx context.Context, name string, scopes []service.Scope) error {
	secret, key, err := auth.NewKey(name, scopes)
	if err != nil {
		return err
	}
	if file := a.access.keysFile; file == "" {
		content, _ := auth.AppendKey(nil, key) // A valid key fits an empty file.
		fmt.Fprintf(a.stderr, "%s", content)
	} else if err := addKey(ctx, file, key); err != nil {
		return err
	} else {
		fmt.Fprintf(a.stderr, "added a key for %s to %s; it is shown only now\n", name, file)
	}
	fmt.Fprintln(a.stdout, secret)
	return nil
}

// addKey appends in place, so that the file keeps its owner, and a container that has it mounted sees the key.
func addKey(ctx context.Context, name string, key auth.Key) (err error) {
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("--keys: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	for !filelock.Try(file) {
		if time.Sleep(10 * time.Millisecond); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	before, err := bounded.Settings.Read(file)
	if err != nil {
		return err
	}
	after, err := auth.AppendKey(before, key)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if _, err := file.Write(after[len(before):]); err != nil {
		return errors.Join(err, file.Truncate(int64(len(before))))
	}
	return file.Sync()
}
