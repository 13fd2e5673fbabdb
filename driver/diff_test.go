package driver_test

import (
	"bytes"
	"strings"
	"testing"
)

func TestResultComparesWithAStoredPlan(t *testing.T) {
	const line = "--emulate=23 --offload-arch=gfx906 -c a.hip"
	var stored bytes.Buffer
	if err := planOf(t, strings.Fields(line)).WriteJSON(&stored); err != nil {
		t.Fatal(err)
	}
	if text, err := planOf(t, strings.Fields(line)).Diff("golden.json", stored.Bytes()); text != "" || err != nil {
		t.Errorf("the same plan gives %q, %v", text, err)
	}
	changed := planOf(t, strings.Fields(line+" -offload=gfx906,-DVEGA"))
	if text, err := changed.Diff("golden.json", stored.Bytes()); !strings.Contains(text, "+ -DVEGA") || err != nil {
		t.Errorf("a changed plan gives %q, %v", text, err)
	}
	if _, err := changed.Diff("golden.json", []byte("{")); err == nil || !strings.Contains(err.Error(), "golden.json") {
		t.Errorf("a damaged plan gives %v", err)
	}
}
