package guard

import (
	"os"
	"path/filepath"
)

// Interrupted tells whether a trial in a test folder has not ended, so that its patches may still
// be in the files. It writes nothing. [Folder.Recover] undoes such a trial.
func Interrupted(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, trialFile))
	return err == nil
}
