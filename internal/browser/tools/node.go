package tools

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
)

// Node gives the path of Node.js.
func Node() (string, error) {
	if path, err := exec.LookPath("node"); err == nil {
		return path, nil
	}
	return "", &MissingError{"Node.js", "install it with '" + InstallCommand("nodejs npm", "node", "OpenJS.NodeJS.LTS") + "'"}
}

// Playwright gives the script of Playwright Test's command line, as Node.js finds it from a folder, or else a
// global one. Where there is no @playwright/test, it gives that of the package "playwright", which has the same runner.
func Playwright(dir string) (string, error) {
	folders := append(moduleFolders(dir), globalFolders()...)
	if script := cmp.Or(firstFile(folders, "@playwright/test/cli.js"), firstFile(folders, "playwright/cli.js")); script != "" {
		return script, nil
	}
	return "", &MissingError{"Playwright Test", "install it with 'npm install --save-dev @playwright/test'"}
}

// MCPServer gives the arguments with which Node.js starts Playwright's MCP server: that of @playwright/mcp,
// or else the one that is part of Playwright. Each may be installed for a folder, or globally.
func MCPServer(dir string) ([]string, error) {
	if script := firstFile(append(moduleFolders(dir), globalFolders()...), "@playwright/mcp/cli.js"); script != "" {
		return []string{script}, nil
	}
	if script, err := Playwright(dir); err == nil {
		return []string{script, "mcp"}, nil
	}
	return nil, &MissingError{"Playwright MCP", "install it with 'npm install --save-dev @playwright/test', which includes it"}
}

func moduleFolders(dir string) []string {
	var folders []string
	for _, folder := range upFrom(dir) {
		folders = append(folders, filepath.Join(folder, "node_modules"))
	}
	return append(folders, NodePath()...)
}

// NodePath gives the folders of NODE_PATH, as absolute paths.
func NodePath() (folders []string) {
	for _, entry := range filepath.SplitList(os.Getenv("NODE_PATH")) {
		if folder, err := filepath.Abs(entry); err == nil && entry != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

// globalFolders are where 'npm install --global' writes: under its prefix, which by default is that of Node.js.
func globalFolders() []string {
	prefixes := []string{os.Getenv("NPM_CONFIG_PREFIX"), os.Getenv("npm_config_prefix"), filepath.Join(os.Getenv("APPDATA"), "npm")}
	for _, program := range []string{"playwright-mcp", "playwright", "node"} {
		if path, err := exec.LookPath(program); err == nil {
			prefixes = append(prefixes, filepath.Dir(filepath.Dir(path)))
		}
	}
	var folders []string
	for _, prefix := range prefixes {
		folders = append(folders, filepath.Join(prefix, "lib", "node_modules"), filepath.Join(prefix, "node_modules"))
	}
	return folders
}

func firstFile(folders []string, name string) string {
	for _, folder := range folders {
		file := filepath.Join(folder, filepath.FromSlash(name))
		if _, err := os.Stat(file); err == nil && filepath.IsAbs(file) {
			return file
		}
	}
	return ""
}
