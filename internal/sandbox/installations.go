package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
)

// systemFolders hold the programs, libraries, fonts and settings of the distribution.
var systemFolders = []string{
	"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/sys", "/var/cache/fontconfig",
	"/nix/store", "/run/current-system", "/gnu/store", "/home/linuxbrew/.linuxbrew",
}

// showHostPrograms adds what the host's own programs need in order to run.
func (v *view) showHostPrograms(command Command) {
	for _, folder := range systemFolders {
		if ospath.Exists(folder) {
			if resolved := v.follow(folder); !v.mounts[resolved] {
				v.mounts[resolved] = false
			}
		}
	}
	v.show("/etc/resolv.conf") // It is often a link into /run.
	for _, name := range pathVariables {
		v.show(filepath.SplitList(os.Getenv(name))...)
	}
	for _, kept := range keptInHome() {
		v.show(kept.needed)
	}
	for _, program := range append([]string{command.Path}, command.Tools...) {
		v.showProgram(program)
	}
}

// showProgram adds a program's installation, and that of each program that it links to.
func (v *view) showProgram(program string) {
	for ospath.Exists(program) {
		v.show(program)
		folder := v.follow(filepath.Dir(program))
		v.showInstallation(folder)
		target, err := os.Readlink(program)
		if err != nil {
			return
		}
		program = absolute(folder, target)
	}
}

// showInstallation adds the folder of a program, and what belongs to it.
func (v *view) showInstallation(folder string) {
	prefix := filepath.Dir(folder)
	switch filepath.Base(folder) {
	case "shims": // pyenv and its kin keep the real programs beside these.
		v.show(prefix)
	case "bin":
		// Not the whole prefix: ~/.local/share and ~/.cargo hold credentials.
		for _, part := range []string{"bin", "lib", "lib64", "libexec", "ssl", "pyvenv.cfg"} {
			v.show(filepath.Join(prefix, part))
		}
		if base := basePython(prefix); base != "" && !v.shown(base) {
			v.showInstallation(v.follow(base))
		}
	default:
		if !v.writable(folder) && !v.tooWide(folder) {
			v.show(folder)
		}
	}
}

func (v *view) shown(path string) bool {
	_, mounted := v.mounts[v.follow(path)]
	return mounted
}

// basePython gives the bin folder of the interpreter that a virtual environment was made from.
func basePython(environment string) string {
	settings, _ := os.ReadFile(filepath.Join(environment, "pyvenv.cfg"))
	for line := range strings.Lines(string(settings)) {
		key, value, _ := strings.Cut(line, "=")
		folder := strings.TrimSpace(value)
		if strings.TrimSpace(key) == "home" && filepath.IsAbs(folder) && filepath.Base(folder) == "bin" && ospath.Exists(folder) {
			return filepath.Clean(folder)
		}
	}
	return ""
}

// showNodeModules adds the packages that Node.js finds from a folder. Test code may have made a link
// in an earlier run, so one is followed only to a node_modules folder or to a package.
func (v *view) showNodeModules(folder string) {
	for _, above := range slices.Concat(ospath.UpFrom(folder), ospath.UpFrom(v.follow(folder))) {
		modules := filepath.Join(above, "node_modules")
		if resolved, err := filepath.EvalSymlinks(modules); err == nil && filepath.Base(resolved) == "node_modules" {
			v.showPackages(modules)
		}
	}
}

func (v *view) showPackages(modules string) {
	v.show(modules)
	for _, link := range linkedPackages(modules) {
		v.showPackage(link)
	}
}

// showPackage adds a linked package, with the outermost node_modules around it, where its dependencies are.
func (v *view) showPackage(link string) {
	resolved := v.follow(link)
	if v.writable(resolved) {
		return
	}
	v.show(resolved)
	for _, above := range ospath.UpFrom(resolved) {
		if filepath.Base(above) == "node_modules" {
			v.show(above)
		}
	}
}

func linkedPackages(modules string) []string {
	var links []string
	entries, _ := os.ReadDir(modules)
	for _, entry := range entries {
		path := filepath.Join(modules, entry.Name())
		scope := strings.HasPrefix(entry.Name(), "@")
		if entry.Type()&os.ModeSymlink != 0 && ospath.Exists(filepath.Join(path, "package.json")) {
			links = append(links, path)
		} else if scope && !strings.HasPrefix(filepath.Base(modules), "@") {
			links = append(links, linkedPackages(path)...)
			links = append(links, packagesBehind(path)...)
		}
	}
	return links
}

// packagesBehind gives the packages of a scope that is itself a link.
func packagesBehind(scope string) []string {
	if _, err := os.Readlink(scope); err != nil {
		return nil
	}
	entries, _ := os.ReadDir(scope)
	var packages []string
	for _, entry := range entries {
		if path := filepath.Join(scope, entry.Name()); ospath.Exists(filepath.Join(path, "package.json")) {
			packages = append(packages, path)
		}
	}
	return packages
}
