package testruns

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/tagexpr"
)

const (
	maxRepeat = 100
	// longestText bounds each text of a request. A signed token can be long.
	longestText  = 16 << 10
	longestLabel = 180
)

// check needs no database, and so serves at submission, for a schedule and in the worker.
func (r *Runs) check(request Request) error {
	if !r.service.Hosts().Any() {
		return fault.New(fault.Forbidden, "running tests is off; the operator turns it on by listing hosts with --allow-host")
	}
	for _, field := range [][2]string{
		{"job", request.Job}, {"repository", request.Repository}, {"ref", request.Ref}, {"path", request.Path}, {"baseUrl", request.BaseURL},
		{"token", request.Token}, {"otherToken", request.OtherToken}, {"environment", request.Environment}, {"tags", request.Tags}, {"grep", request.Grep},
	} {
		if text := field[1]; len(text) > longestText || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return fault.In(field[0], fault.Invalid, "it must be one line of at most %d bytes of UTF-8", longestText)
		}
	}
	if _, err := tagexpr.Parse(request.Tags); err != nil {
		return fault.In("tags", fault.Invalid, "%.300s", err)
	}
	if _, err := suiterun.Grep(request.Grep); err != nil {
		return fault.In("grep", fault.Invalid, "%.300s", inRequestTerms(err.Error()))
	}
	if request.Repeat < 0 || request.Repeat > maxRepeat {
		return fault.In("repeat", fault.Invalid, "it must be from 1 to %d, not %d", maxRepeat, request.Repeat)
	}
	var unstorable error
	if request.Store {
		unstorable = r.service.CheckStore(request.Project)
	}
	return cmp.Or(r.checkSuite(request.Suite), CheckBaseURL(r.service.Hosts(), request.BaseURL), unstorable)
}

// CheckBaseURL refuses all but the plain address of an application on an allowed host.
func CheckBaseURL(hosts service.Hosts, address string) error {
	switch parsed, err := url.Parse(address); {
	case address == "":
		return fault.In("baseUrl", fault.Invalid, "it is required; name the application under test, as in https://staging.example.com")
	case err != nil:
	// Browsers and package url differ on where the host is in an address with a backslash.
	case parsed.User != nil || strings.ContainsAny(address, `?#\`):
		return fault.In("baseUrl", fault.Invalid, "it must have no user name, query or backslash, since results show it")
	}
	return hosts.CheckURL("baseUrl", address)
}

func (r *Runs) checkSuite(suite Suite) error {
	switch {
	case suite.Job == "" && suite.Repository == "" && suite.Path == "":
		return fault.In("job", fault.Invalid, "there is no suite; give a job whose files are the tests, a repository, or a path in the service's root")
	case suite.Job != "" && suite.Repository != "":
		return fault.In("repository", fault.Invalid, "give a job or a repository, not both")
	case suite.Ref != "" && suite.Repository == "":
		return fault.In("ref", fault.Invalid, "it is a branch or a tag; add the repository")
	case !fs.ValidPath(suite.folder()) || strings.Contains(suite.Path, `\`):
		return fault.In("path", fault.Invalid, "it must be a relative folder such as tests/e2e")
	case suite.inRoot() && r.service.Root() == "":
		return fault.In("path", fault.Forbidden, "the service has no folder of its own; give a job or a repository, or have the operator set --root")
	case suite.Repository == "":
		return nil
	}
	return r.service.Hosts().CheckRepository("repository", suite.Repository)
}

// checkPresent tells a caller at once of a suite that a worker would not find.
func (r *Runs) checkPresent(ctx context.Context, suite Suite) error {
	switch {
	case suite.inRoot():
		_, err := folderIn(r.service.Root(), suite)
		return err
	case suite.Job == "":
		return nil
	}
	switch job, err := r.service.NamedJob(ctx, "job", suite.Job); {
	case err != nil:
		return err
	case job.Kind == Kind:
		return fault.In("job", fault.Invalid, "that is a run, which has no tests; give the suite that its result names")
	case job.State != jobs.Succeeded:
		return fault.In("job", fault.Conflict, "the job has no files, since its state is %s", job.State)
	}
	return nil
}

func (s Suite) inRoot() bool { return s.Job == "" && s.Repository == "" }

func (s Suite) folder() string { return path.Clean(s.Path) }

// shown is the suite in one spelling, without credentials.
func (s Suite) shown() Suite {
	if address, err := url.Parse(s.Repository); err == nil {
		address.User = nil
		s.Repository = address.String()
	}
	if s.Path = s.folder(); s.Path == "." && !s.inRoot() {
		s.Path = ""
	}
	return s
}

// label is the same for the runs of one suite, and for no others.
func (s Suite) label() string {
	s = s.shown()
	var label string
	switch {
	case s.Job != "":
		label = "job " + s.Job
	case s.Repository != "":
		label = strings.TrimSuffix(s.Repository+"#"+s.Ref, "#")
	default:
		label = "folder"
	}
	if label = strings.TrimSpace(label + " " + s.Path); len(label) > longestLabel {
		return fmt.Sprintf("%s… %.4x", strings.ToValidUTF8(label[:longestLabel], ""), sha256.Sum256([]byte(label)))
	}
	return label
}
