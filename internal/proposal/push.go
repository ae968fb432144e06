package proposal

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// ErrNoRemote is for a repository that has none.
var ErrNoRemote = errors.New("the repository has no remote")

// Push is what a person is asked to approve. Nothing has left the machine yet.
type Push struct {
	Branch Branch
	Remote string
	// Host, Owner and Name are empty for a remote that is a folder.
	Host, Owner, Name string
	// Base is the branch to merge into. It is empty where that is not known.
	Base string
	// Earlier counts the person's own commits that the push would publish too.
	Earlier int
	// destination differs from the project where the remote has an address of its own for pushes.
	destination string
}

// PlanPush makes no connection. With no name it takes the only remote, or else "origin".
func (r Repository) PlanPush(ctx context.Context, branch Branch, remote string) (Push, error) {
	listed, err := r.git(ctx, "remote")
	if err != nil {
		return Push{}, err
	}
	remotes := strings.Fields(listed)
	switch {
	case len(remotes) == 0:
		return Push{}, ErrNoRemote
	case remote == "" && len(remotes) == 1:
		remote = remotes[0]
	case remote == "":
		remote = "origin"
	}
	if !slices.Contains(remotes, remote) {
		return Push{}, words.Unknown("remote", remote, remotes)
	}
	push := Push{Branch: branch, Remote: remote, Base: branch.Base}
	address, err := r.git(ctx, "config", "remote."+remote+".url")
	if err != nil {
		return Push{}, err
	}
	push.Host, push.Owner, push.Name = splitAddress(address)
	if other, unset := r.git(ctx, "config", "remote."+remote+".pushurl"); unset == nil {
		address = other
	}
	if host, owner, name := splitAddress(address); host != "" {
		push.destination = host + "/" + owner + "/" + name
	}
	if push.Base == "" {
		head, _ := r.git(ctx, "symbolic-ref", "--quiet", "refs/remotes/"+remote+"/HEAD")
		push.Base = strings.TrimPrefix(head, "refs/remotes/"+remote+"/")
	}
	count, err := r.git(ctx, "rev-list", "--count", branch.Commit+"^@", "--not", "--remotes="+remote)
	if err == nil {
		push.Earlier, err = strconv.Atoi(count)
	}
	return push, err
}

// splitAddress reads a URL, or the form "git@host:owner/name.git". It drops any credentials.
func splitAddress(address string) (host, owner, name string) {
	if before, after, found := strings.Cut(address, ":"); found && len(before) > 1 && !strings.Contains(before, "/") && !strings.HasPrefix(after, "//") {
		address = "ssh://" + before + "/" + after
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return "", "", ""
	}
	project := strings.TrimSuffix(strings.Trim(parsed.Path, "/"), ".git")
	at := strings.LastIndex(project, "/")
	if at < 0 {
		return "", "", ""
	}
	return parsed.Hostname(), project[:at], project[at+1:]
}

// String says what would be published, and where.
func (p Push) String() string {
	text := fmt.Sprintf("%s (%s) to %s", p.Branch.Name, words.Count(len(p.Branch.Files), "file"), p.Remote)
	if p.destination != "" {
		text += " (" + p.destination + ")"
	}
	if p.Earlier > 0 {
		text += ", with " + words.Count(p.Earlier, "earlier commit") + " that it lacks"
	}
	return text
}

func (p Push) project() string { return p.Host + "/" + p.Owner + "/" + p.Name }

// Push sends the one branch, with no tags and no force. The caller must have approval.
func (r Repository) Push(ctx context.Context, push Push) error {
	_, err := r.git(ctx, "push", "--no-follow-tags", "--recurse-submodules=no", "--", push.Remote, push.Branch.Commit+":refs/heads/"+push.Branch.Name)
	return err
}
