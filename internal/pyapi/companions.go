package pyapi

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// fixturesCopy lets the tests do without PyYAML for as long as fixtures.yaml has no edits.
const fixturesCopy = "generated_fixtures.json"

const conftest = `"""Connects the tests in this folder to their API."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from ..%[1]s import Api, plugin

HERE = Path(__file__).parent
# Has api.json, and the fixtures.yaml that you can edit.
FOLDER = HERE.parents[1] / %[2]s


def pytest_configure(config: pytest.Config) -> None:
    plugin.configure(config)


@pytest.fixture
def api(request: pytest.FixtureRequest) -> Iterator[Api]:
    __tracebackhide__ = True
    yield from plugin.serve(request, FOLDER, HERE / %[3]q)
`

// companionsOf gives what the modules of a document, which are in the folder, need beside them.
// They read the same description and fixtures as "qagen run", so that an edit serves both.
func companionsOf(ctx context.Context, input plugin.Input, document parse.Document, folder string) ([]format.File, error) {
	plan := coverage.Plan{Documents: []parse.Document{document}, Resources: input.Plan.Resources}
	beside, err := format.Gherkin{}.Format(ctx, format.Input{Plan: plan})
	if err != nil {
		return nil, err
	}
	files := []format.File{{Path: path.Join(folder, "__init__.py")}}
	for _, file := range beside.Files {
		if !slices.ContainsFunc(input.Files, func(written format.File) bool { return written.Path == file.Path }) {
			files = append(files, file)
		}
		if path.Base(file.Path) == apifolder.FixturesFile {
			hooks := fmt.Appendf(nil, conftest, supportPackage, python.Quote(path.Dir(file.Path)), fixturesCopy)
			files = append(files,
				format.File{Path: path.Join(folder, "conftest.py"), Content: hooks, Source: document.Path},
				format.File{Path: path.Join(folder, fixturesCopy), Content: copyOfFixtures(plan, file.Content), Source: document.Path})
		}
	}
	return files, nil
}

// copyOfFixtures says in JSON what the generated fixtures file of a one-document plan says, and has that file's digest.
func copyOfFixtures(plan coverage.Plan, generated []byte) []byte {
	resources := jsonvalue.ObjectOf()
	for _, r := range plan.Resources {
		if r.Document == plan.Documents[0].Key {
			resources.Fields = append(resources.Fields, jsonvalue.Field{Name: r.Name, Value: resourceValue(r)})
		}
	}
	whole := jsonvalue.ObjectOf().
		With([]string{"sha256"}, jsonvalue.Text(fmt.Sprintf("%x", sha256.Sum256(generated)))).
		With([]string{"fixtures", "resources"}, resources)
	return []byte(whole.Indented() + "\n")
}

func resourceValue(r coverage.Resource) jsonvalue.Value {
	value := jsonvalue.ObjectOf().With([]string{"key"}, jsonvalue.Text(r.Key))
	if r.Needs != nil {
		value = value.With([]string{"needs"}, jsonvalue.ListOf(jsonvalue.Texts(r.Needs...)...))
	}
	for _, own := range []struct {
		name string
		call *coverage.Call
	}{{"create", r.Create}, {"read", r.Read}, {"list", r.List}, {"delete", r.Delete}, {"cancel", r.Cancel}} {
		if own.call == nil {
			continue
		}
		value = value.With([]string{own.name, "request"}, jsonvalue.Text(own.call.Request))
		for _, input := range own.call.Set {
			value = value.With([]string{own.name, "set", input.Name}, jsonvalue.From(input.Value))
		}
		if own.call.Body != nil {
			value = value.With([]string{own.name, "body"}, jsonvalue.From(*own.call.Body))
		}
	}
	return value
}
