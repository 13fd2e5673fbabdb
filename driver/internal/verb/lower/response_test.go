package lower

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

func TestResponseFileReadsBack(t *testing.T) {
	awkward := []string{`a b`, `c\d`, `e\`, `"f\"`, `g\\"h`, "i\nj", `'k'`, `#l`}
	for _, quoting := range []string{"--rsp-quoting=posix", "--rsp-quoting=windows"} {
		want := slices.Concat([]string{"-o", "", quoting}, awkward)
		args, response, _ := (&Result{Args: want, responseFlag: "@"}).Shortened()
		file := filepath.Join(t.TempDir(), "long.rsp")
		if err := os.WriteFile(file, response, 0o666); err != nil {
			t.Fatal(err)
		}
		c, err := cmdline.ParseLenient(append(args, "@"+file), options.Settings{Emulate: "22"}, new(diag.Log))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, a := range c.Args[1:] { // the quoting is repeated on the command line
			got = append(got, a.Words...)
		}
		if len(args) != 3 || !slices.Equal(got, want) {
			t.Errorf("%.40q and the file give %.40q, want %.40q", args, got, want)
		}
	}
}

func TestGuardsStayOutOfTheResponseFile(t *testing.T) {
	r := &Result{Args: []string{"-c", "--ccache-skip", "-DA", "a.hip"}, responseFlag: "@"}
	if args, _, _ := r.Shortened(); !slices.Equal(args, r.Args[:3]) {
		t.Errorf("the command line keeps %.40q", args)
	}
}
