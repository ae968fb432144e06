package suite

import (
	"cmp"
	"errors"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

const newerLock = "newer-lock"

// command spells out a command line for this folder.
func (p place) command(arguments string) string {
	return "qagen " + arguments + " --out " + words.Shell(p.shown(""))
}

// relockCommand names the file's document if that is known, and else those of the run.
func (p place) relockCommand(r *record, source string, documents []parse.Document) string {
	if source == "" && r.lock.Document != "" {
		source = p.shown(r.lock.Document)
	}
	named := "relock " + words.Shell(source)
	if source == "" {
		named = "relock"
		for _, document := range documents {
			named += " " + words.Shell(document.Path)
		}
	}
	if named == "relock" {
		named += " PATH"
	}
	if producer := r.lock.Producer; producer != "" && producer != "gherkin" && words.Shell(producer) == producer {
		named += " --format " + producer
	}
	return p.command(named)
}

// text gives nil for a file that is absent. The problem is set if it cannot be merged.
func (p place) text(r *record) (*featuretext.File, *parse.Diagnostic) {
	if r.isAbsent() {
		return nil, nil
	}
	text, err := featuretext.Parse(r.file.Content)
	if err == nil && r.file.Sum != journal.Special {
		return text, nil
	}
	_, err = format.ReadGherkin(p.shown(r.path), r.file.Content)
	problem := p.badFeature(r, err)
	return nil, &problem
}

func (p place) badFeature(r *record, err error) parse.Diagnostic {
	d := parse.Diagnostic{
		Position: parse.Position{File: p.shown(r.path)}, Severity: parse.SeverityError, Code: "bad-feature",
		Message: "the feature is not a plain file in UTF-8", Hint: "mend the file, and run the command again",
	}
	if syntax, is := errors.AsType[*format.SyntaxError](err); is {
		d.Position, d.Message = syntax.Position, "the feature does not parse: "+syntax.Message
	}
	if r.lockErr == nil {
		d.Hint += "; if its lock is wrong too, rebuild that with: " + p.relockCommand(r, "", nil)
	}
	return d
}

// badLock is the error for a record's lockErr.
func (p place) badLock(r *record, source string, documents []parse.Document) parse.Diagnostic {
	relock := p.relockCommand(r, source, documents)
	d := parse.Diagnostic{
		Position: parse.Position{File: p.shown(r.path)}, Severity: parse.SeverityError, Code: "damaged-lock",
		Message: r.lockErr.Error() + " (" + p.shown(lockfile.Path(r.path)) + ")", Hint: "to rebuild the lock without touching the file, run: " + relock,
	}
	switch {
	case errors.Is(r.lockErr, lockfile.ErrNewer):
		d.Code, d.Hint = newerLock, "upgrade qagen"
	case r.lacksLock():
		d.Code, d.Message = "foreign-file", "qagen has no record of writing it: "+p.shown(lockfile.Path(r.path))+" is missing"
		d.Hint = "if qagen did not write it, move it away; " + d.Hint
	}
	return d
}

// looseWaivers gives the reasons in the folder's file of waivers. The problem is set if that is damaged, or newer.
func (p place) looseWaivers() (reasons map[string]string, file journal.File, problem *parse.Diagnostic, err error) {
	file, err = p.folder.Read(lockfile.WaiversFile)
	reasons, damage := lockfile.ParseWaivers(file.Content)
	if damage != nil {
		problem = &parse.Diagnostic{
			Position: parse.Position{File: p.shown(lockfile.WaiversFile)}, Severity: parse.SeverityError, Code: "damaged-lock",
			Message: "the file is damaged, or has the marks of an unfinished merge", Hint: "to keep the lines that are whole, run: " + p.command("relock "+p.anyDocument()),
		}
	}
	if errors.Is(damage, lockfile.ErrNewer) {
		problem.Code, problem.Message, problem.Hint = newerLock, "the file is from a newer qagen", "upgrade qagen"
	}
	return reasons, file, problem, err
}

func (p place) anyDocument() string {
	var first string
	for name := range p.origins {
		first = min(cmp.Or(first, name), name)
	}
	return words.Shell(cmp.Or(first, "PATH"))
}
