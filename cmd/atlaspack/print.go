package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// printResult writes result to standard output under --json, and otherwise
// calls describe with w.
func printResult(cmd *cobra.Command, result any, w io.Writer, describe func(io.Writer)) error {
	if asJSON, _ := cmd.Flags().GetBool("json"); asJSON {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetEscapeHTML(false)
		return encoder.Encode(result)
	}
	describe(w)
	return nil
}

// printFailure writes a failure to standard output under --json.
func printFailure(cmd *cobra.Command, err error) {
	failure := struct {
		Error       string             `json:"error"`
		Diagnostics []build.Diagnostic `json:"diagnostics"`
	}{err.Error(), build.Diagnostics(err)}
	_ = printResult(cmd, failure, io.Discard, func(io.Writer) {}) // the failure is the greater news
}

// count returns "1 page" or "2 pages".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// byteSize returns a size in decimal units, as file managers show it.
func byteSize(n int64) string {
	switch {
	case n >= 1e9:
		return fmt.Sprintf("%.2f GB", float64(n)/1e9)
	case n >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	case n >= 1e3:
		return fmt.Sprintf("%.1f kB", float64(n)/1e3)
	}
	return fmt.Sprintf("%d B", n)
}
