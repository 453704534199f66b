package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// addSettingsFlags defines the flag of each key in the table of settings, or of
// the named ones. A flag that is not given leaves its field nil.
func addSettingsFlags(cmd *cobra.Command, s *build.Settings, only ...string) {
	cmd.Flags().SortFlags = false
	for _, key := range build.Keys() {
		if key.NoFlag || only != nil && !slices.Contains(only, key.Name) {
			continue
		}
		flag := cmd.Flags().VarPF(settingFlag{key, s}, key.Name, key.Short, key.Help)
		if key.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
		if key.Choices != nil {
			_ = cmd.RegisterFlagCompletionFunc(key.Name, cobra.FixedCompletions(key.Choices, cobra.ShellCompDirectiveNoFileComp))
		}
	}
}

// A settingFlag is a key as a [pflag.Value].
type settingFlag struct {
	key  build.Key
	into *build.Settings
}

func (f settingFlag) Set(text string) error { return f.key.Set(f.into, text) }
func (f settingFlag) String() string        { return f.key.Default }

// Type is what help shows after the flag's name, which is nothing for "bool".
func (f settingFlag) Type() string { return cmp.Or(f.key.Form, "bool") }
