package allure

import (
	"cmp"
	"html"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/reqlink"
	"github.com/qagen/qagen/internal/words"
)

// Requirements has what a folder's locks say of each ID of a requirement or a criterion. It may be nil.
type Requirements map[string]source

type source struct {
	requirement string
	// text is that of a criterion, and document the URL of its file. Each may be empty.
	text, document string
}

type link struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Type string `json:"type"`
}

// ReadRequirements passes over a lock that it cannot read. Dir is the folder's absolute path, from which
// the documents are found. It is empty where the report's reader does not have this machine's files.
func ReadRequirements(folder fs.FS, dir string) Requirements {
	known := Requirements{}
	files, _ := lockfile.Files(folder)
	for _, name := range files {
		content, _ := bounded.Records.ReadFS(folder, lockfile.Path(name))
		lock, _ := lockfile.Parse(content)
		if !lock.IsFeature() {
			continue
		}
		whole := source{requirement: lock.Feature.Requirement}
		if dir != "" && lock.Document != "" {
			absolute := filepath.ToSlash(filepath.Join(dir, filepath.FromSlash(lock.Document)))
			whole.document = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(absolute, "/")}).String()
		}
		known[whole.requirement] = whole
		for _, c := range lock.Criteria {
			if !c.Gone {
				known[c.ID] = source{whole.requirement, c.Text, whole.document}
			}
		}
	}
	return known
}

// usualID matches the tag of a requirement or a criterion in a suite that has no locks: PAY-12, PAY-12.3.
var usualID = lazy.Regexp(`^([A-Z][A-Z0-9_]*(?:-[A-Z][A-Z0-9]*)*-\d+)(?:\.\d+)*$`)

// trace links a result to each requirement that its tags name, and quotes their criteria.
func (input Input) trace(r *result, tags []string) {
	for _, tag := range tags {
		from, known := input.Requirements[tag]
		if !known {
			match := usualID.FindStringSubmatch(tag)
			if match == nil {
				continue
			}
			from.requirement = match[1]
		}
		if !slices.ContainsFunc(r.Links, func(l link) bool { return l.Name == from.requirement }) {
			// Allure drops a link that has no address.
			address := cmp.Or(reqlink.Of(input.RequirementURL, from.requirement), from.document, "#"+url.PathEscape(from.requirement))
			r.Links = append(r.Links, link{Name: from.requirement, URL: address, Type: "requirement"})
		}
		if from.text != "" && tag != from.requirement {
			r.Description += "<p><b>" + html.EscapeString(tag) + "</b> " + strings.ReplaceAll(html.EscapeString(from.text), "\n", "<br>") + "</p>"
			r.Labels = append(r.Labels, label{"story", tag + " " + words.OneLine(from.text)})
		}
	}
}
