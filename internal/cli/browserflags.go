package cli

import "github.com/spf13/cobra"

// browserSettings name the programs behind browser tests.
type browserSettings struct {
	chromium, python, mcpConfig, storageState string
}

func (s *browserSettings) addChromiumFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.chromium, "chromium", "", "use the browser at this `path` (default: Chromium on PATH)")
}

func (s *browserSettings) addPythonFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.python, "python", "", "run pytest with the interpreter at this `path` (default: that of .venv, or python3 on PATH)")
}

func (s *browserSettings) addMCPFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.mcpConfig, "mcp-config", "", "read MCP servers from this `file` (default mcp.config.json, if it exists)")
	markFile(command, "mcp-config")
}

func (s *browserSettings) addStorageStateFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.storageState, "storage-state", "", "open pages with the cookies and local storage in this `file`, as Playwright saves it")
	_ = command.MarkFlagFilename("storage-state", "json") // This fails only for a missing flag.
}
