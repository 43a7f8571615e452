package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatStopsAStartIsSaidInOneSentence(t *testing.T) {
	running := serve(t)
	broken := t.TempDir()
	must(t, os.WriteFile(filepath.Join(broken, "attic.toml"), []byte("format = 1\nname = 'a'\nspawn = [[0, 0]]\n[[floor]]\nplan = '?'\n"), 0o600))
	for variable, want := range map[string]string{
		"MR_ADDR=" + strings.TrimPrefix(running.url, "http://"): "already in use",
		"MR_ADDR=8080":            "host:port",
		"MR_DATA=" + running.data: "in use by another server",
		"MR_DATA=" + filepath.Join(broken, "attic.toml"): "cannot make the data folder",
		"MR_ROOMS=" + broken:                             "attic.toml:5: unknown plan character",
		"MR_ROOMS=" + filepath.Join(broken, "missing"):   "cannot read the rooms folder",
	} {
		cmd := command([]string{"MR_ADDR=127.0.0.1:0", "MR_DATA=" + t.TempDir(), variable})
		output, _ := cmd.CombinedOutput()
		if text := string(output); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(text, want) || strings.Count(text, "\n") != 1 {
			t.Errorf("%s: exit %d with %q", variable, cmd.ProcessState.ExitCode(), text)
		}
	}
}

func TestCheckReportsOnEveryFile(t *testing.T) {
	good, bad := filepath.Join("testdata", "rooms", "field.toml"), filepath.Join(t.TempDir(), "bad.toml")
	must(t, os.WriteFile(bad, []byte("format = 1\nnmae = 'a'\n"), 0o600))
	if output, err := command(nil, "check", good).CombinedOutput(); err != nil || !strings.Contains(string(output), "ok") {
		t.Errorf("%s, %v", output, err)
	}
	cmd := command(nil, "check", bad, "missing.toml", good)
	output, _ := cmd.CombinedOutput()
	for _, want := range []string{bad + `:2: unknown key "nmae"; did you mean "name"?`, "missing.toml: cannot be read", good + ": ok"} {
		if !strings.Contains(string(output), want) || cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("exit %d with %s\nwant %s", cmd.ProcessState.ExitCode(), output, want)
		}
	}
}
