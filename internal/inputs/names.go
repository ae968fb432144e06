package inputs

import (
	"path"
	"slices"
	"strings"
)

var (
	// specFolders are the hidden folders in which tools keep specifications.
	specFolders = []string{".agent-os", ".kiro", ".openspec", ".requirements", ".spec", ".spec-workflow", ".specify", ".specs", ".taskmaster"}
	// toolSubfolders, directly inside one of those, hold the tool's own material.
	toolSubfolders = []string{"commands", "hooks", "instructions", "scripts", "settings", "standards", "steering", "templates"}
	vendorFolders  = []string{"bower_components", "node_modules", "Pods", "site-packages", "third-party", "third_party", "vendor", "venv"}

	// boilerplate is full of "must" and "shall", and demands nothing of the product.
	boilerplate = []string{
		"agents", "changelog", "claude", "cmakelists", "code-of-conduct", "code_of_conduct", "contributing", "copying", "licence", "license",
	}
	// companions stand beside requirements, and only sometimes hold any.
	companions = []string{
		"_index", "adr", "architecture", "authors", "constitution", "credits", "data-model", "design", "faq", "glossary", "index",
		"notes", "notice", "plan", "project", "proposal", "quickstart", "readme", "research", "robots", "roadmap", "security", "summary", "tasks", "todo",
	}
	// mixedExtensions hold data, the pages of an application or a part of an API
	// description as often as requirements.
	mixedExtensions = []string{
		".csv", ".gql", ".graphql", ".graphqls", ".htm", ".html", ".json", ".tsv", ".xhtml", ".xlsm", ".xlsx", ".yaml", ".yml",
	}
)

// isHidden includes the lock files of office programs, and what macOS adds to archives.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || name == "__MACOSX"
}

func isBoilerplate(name string) bool {
	// "agents.md" and "license.md" may well specify features of those names; the
	// conventional files are in upper case.
	first, _, _ := strings.Cut(name, ".")
	return (first == strings.ToUpper(first) || first == "CMakeLists") && slices.Contains(boilerplate, stem(name))
}

func isCompanion(name string) bool {
	isPipList := path.Ext(name) == ".txt" && strings.HasPrefix(name, "requirements")
	return isPipList || slices.Contains(mixedExtensions, strings.ToLower(path.Ext(name))) ||
		slices.Contains(companions, stem(name)) || slices.Contains(boilerplate, stem(name))
}

// stem gives "readme" for "README.de.md".
func stem(name string) string {
	first, _, _ := strings.Cut(strings.ToLower(name), ".")
	return first
}
