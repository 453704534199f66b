package interop

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestGodot3DrawsTheSourcePixels(t *testing.T) {
	godot := []string{needProgram(t, "godot3"), "--audio-driver", "Dummy"}
	if os.Getenv("DISPLAY") == "" {
		godot = append([]string{needProgram(t, "xvfb-run"), "--auto-servernum"}, godot...)
	}
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS(clients+"/godot")); err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(variable, t.TempDir())
	}
	trials := append(inEachTexture("godot", "godot3"), trial{engine: "godot", formats: "godot3", variation: "premultiplied", change: multiplied})
	var checks []func(*testing.T)
	for _, c := range trials {
		checks = append(checks, newScene("it's [é] 日本", "a/b/c.d", "#;=").stageIn(t, filepath.Join(project, "art", c.name()), c))
	}
	meshes := trial{engine: "godot", formats: "godot3", variation: "mesh", change: meshed}
	trials, checks = append(trials, meshes), append(checks, meshScene().stageIn(t, filepath.Join(project, "art", meshes.name()), meshes))
	// The editor imports the pages, and the project's plug-in then closes it.
	t.Log(runProgram(t, project, append(slices.Clone(godot), "--editor")...))
	t.Log(runProgram(t, project, append(godot, "--script", "res://draw.gd")...))
	for i, c := range trials {
		t.Run(c.name(), checks[i])
	}
}
