// Command qagen turns requirements into test scenarios.
package main

import (
	"os"

	"github.com/qagen/qagen/internal/cli"
)

func main() { os.Exit(cli.Main()) }
