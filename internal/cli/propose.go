package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/cycle"
	"github.com/qagen/qagen/internal/mcpclient"
	"github.com/qagen/qagen/internal/proposal"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/words"
)

const (
	approveFlag = "approve-push"
	reportFile  = "report.md"
)

// gitSettings say how changed tests are offered for review.
type gitSettings struct {
	commit, request, approved bool
	remote                    string
	servers                   browserSettings
}

func (s *gitSettings) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&s.commit, "commit", false, "commit the changed tests to a new branch that names the run; the checkout stays as it is")
	flags.BoolVar(&s.request, "pull-request", false, "commit as --commit does, push the branch once you approve, and open a pull request with the run's report")
	flags.BoolVar(&s.approved, approveFlag, false, "approve the push of --pull-request without being asked; this counts only on the command line")
	flags.StringVar(&s.remote, "remote", "", "push to the remote of this `name` (default: the only one, or origin)")
	markOnce(command, approveFlag) // Settings can come with a checkout, and so must not approve a push.
	s.servers.addMCPFlag(command)
}

// proposer offers one folder's changes.
type proposer struct {
	*app
	gitSettings
	dir        string
	repository proposal.Repository
	config     mcpclient.Config
}

// settleWithGit applies the layers of settings, and checks the flags about git.
func (a *app) settleWithGit(command *cobra.Command, s *gitSettings) error {
	err := a.applyLayers(command)
	if err == nil && s.approved && !s.request {
		return errors.New("--" + approveFlag + " approves a pull request; add --pull-request")
	}
	return err
}

// newProposer finds what would stop a commit before the work is done. It gives nil if none was asked for.
func (a *app) newProposer(ctx context.Context, s gitSettings, dir string) (p *proposer, err error) {
	if !s.commit && !s.request {
		return nil, nil
	}
	p = &proposer{app: a, gitSettings: s, dir: dir}
	if p.repository, err = proposal.Open(ctx, dir); err == nil && s.request {
		p.config, err = mcpclient.ReadConfig(s.servers.mcpConfig)
	}
	return p, err
}

// keepReport puts the report in its run's folder, and gives its path and text.
func keepReport(dir, run string, outcomes cycle.Outcomes) (file, text string, err error) {
	file, text = filepath.Join(runs.Open(dir).Folder(run), reportFile), cycle.Markdown(run, outcomes)
	return file, text, atomicfile.Write(file, 0o666, []byte(text))
}

// propose commits the files of the outcomes, and says in one line what became of them.
func (p *proposer) propose(ctx context.Context, title, run string, outcomes cycle.Outcomes) (string, error) {
	change := proposal.Change{Run: run, Title: title + " (run " + run + ")", Summary: outcomes.String()}
	for _, outcome := range outcomes {
		change.Paths = append(change.Paths, outcome.Files...)
	}
	branch, err := p.repository.Commit(ctx, change)
	if errors.Is(err, proposal.ErrNoChange) {
		return err.Error(), nil
	} else if err != nil {
		return "", err
	}
	p.warnOf(runs.Open(p.dir).Note(run, runs.Note{Commit: branch.Commit}))
	done := fmt.Sprintf("committed %s to the branch %s", words.Count(len(branch.Files), "file"), branch.Name)
	if !p.request {
		return done, nil
	}
	file, text, err := keepReport(p.dir, run, outcomes)
	if err != nil {
		return "", fmt.Errorf("%s, and then: %w", done, err)
	}
	more, err := p.publish(ctx, branch, proposal.Request{Title: change.Title, Body: text}, file)
	if err != nil {
		return "", fmt.Errorf("%s, with its text in %s, and then: %w", done, file, err)
	}
	return done + "; " + more, nil
}

func (p *proposer) publish(ctx context.Context, branch proposal.Branch, request proposal.Request, file string) (string, error) {
	byHand := "; the pull request's text is in " + file
	push, err := p.repository.PlanPush(ctx, branch, p.remote)
	if errors.Is(err, proposal.ErrNoRemote) {
		return err.Error() + byHand, nil
	} else if err != nil {
		return "", err
	}
	if approved, err := p.approves(ctx, push); !approved {
		return fmt.Sprintf("not pushed without approval: give --%s, or run 'git push %s %s'%s", approveFlag, words.Shell(push.Remote), branch.Name, byHand), err
	}
	fmt.Fprintln(p.stderr, "pushing", push)
	if err := p.repository.Push(ctx, push); err != nil {
		return "", err
	}
	address, err := p.repository.OpenRequest(ctx, push, request, p.config)
	switch {
	case errors.Is(err, proposal.ErrNoOpener):
		return "pushed it, but " + err.Error() + byHand, nil
	case err != nil:
		return "", fmt.Errorf("pushed it, but opened no pull request: %w", err)
	}
	return strings.TrimSpace("opened the pull request " + address), nil
}

// approves asks only at a terminal.
func (p *proposer) approves(ctx context.Context, push proposal.Push) (bool, error) {
	if p.approved || !isTerminal(p.stdin) {
		return p.approved, nil
	}
	fmt.Fprintf(p.stderr, "Push %s, and open a pull request? [y/N] ", push)
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(p.stdin).ReadString('\n') // No answer is a no.
		answers <- strings.ToLower(strings.TrimSpace(answer))
	}()
	select {
	case answer := <-answers:
		return slices.Contains([]string{"y", "yes"}, answer), nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (p *proposer) proposeHealing(ctx context.Context, report heal.Report) error {
	var text strings.Builder
	if err := report.WriteText(&text); err != nil {
		return err
	}
	outcome := stageOutput{stdout: visible(text.String()), made: p.made}.outcome()
	outcome.Stage = healStage
	summary, err := p.propose(ctx, "Heal "+words.Count(report.Tests(heal.Healed), "test"), report.RunID, cycle.Outcomes{outcome})
	if err == nil {
		fmt.Fprintln(p.stderr, summary)
	}
	return err
}
