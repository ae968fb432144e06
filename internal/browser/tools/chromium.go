package tools

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Chromium gives the browser that the setting names. Where that is empty, it gives one on PATH, or else
// the newest that 'playwright install' has downloaded, or else an application of macOS or Windows.
func Chromium(setting string) (string, error) {
	if setting != "" {
		return named("--chromium", setting)
	}
	onPath := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}
	if path := firstProgram(slices.Concat(onPath, downloadedBrowsers(), applications())); path != "" {
		return path, nil
	}
	install := InstallCommand("chromium", "--cask google-chrome", "Google.Chrome")
	return "", &MissingError{"Chromium", "install it with '" + install + "' or 'npx playwright install chromium', or name it with --chromium"}
}

// Headless is [Chromium] for work with no window. It prefers Debian's headless shell, which opens a page for much less.
func Headless(setting string) (string, error) {
	if path := firstProgram([]string{"chromium-headless-shell"}); setting == "" && path != "" {
		return path, nil
	}
	return Chromium(setting)
}

// downloadedBrowsers gives Playwright's, the newest first. Their folders are named like chromium-1200.
func downloadedBrowsers() []string {
	cache, _ := os.UserCacheDir() // With none, the folder is relative, and is passed over.
	root := cmp.Or(os.Getenv("PLAYWRIGHT_BROWSERS_PATH"), filepath.Join(cache, "ms-playwright"))
	if !filepath.IsAbs(root) {
		return nil
	}
	builds, _ := os.ReadDir(root)
	revision := func(build os.DirEntry) int {
		number, _ := strconv.Atoi(build.Name()[strings.LastIndex(build.Name(), "-")+1:])
		return number
	}
	slices.SortStableFunc(builds, func(a, b os.DirEntry) int { return revision(b) - revision(a) })
	var browsers []string
	for _, build := range builds {
		for _, pattern := range []string{"chrome-*/chrome", "chrome-*/chrome.exe", "chrome-*/*.app/Contents/MacOS/*", "chrome-*/chrome-headless-shell*"} {
			found, _ := filepath.Glob(filepath.Join(root, build.Name(), filepath.FromSlash(pattern)))
			browsers = append(browsers, found...)
		}
	}
	return browsers
}

func applications() []string {
	var paths []string
	switch runtime.GOOS {
	case "darwin":
		for _, folder := range []string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")} {
			for _, name := range []string{"Chromium", "Google Chrome"} {
				paths = append(paths, filepath.Join(folder, name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, variable := range []string{"PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"} {
			paths = append(paths, filepath.Join(os.Getenv(variable), "Google", "Chrome", "Application", "chrome.exe"))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })
}
