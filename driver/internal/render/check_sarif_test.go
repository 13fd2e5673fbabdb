package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

func TestSARIFKeepsEveryKindOfFinding(t *testing.T) {
	finding := func(code diag.Code, message string, files int) *report.Finding {
		f := &report.Finding{Code: code, Cause: report.Cause{Message: message}}
		for i := range files {
			f.Files = append(f.Files, report.File{Directory: "/b", Name: fmt.Sprint(message, i)})
		}
		return f
	}
	// One code has more findings than there is room for, and another has one finding that large.
	audit := &report.Audit{Unmodelled: []*report.Finding{finding(diag.Unmodelled, "last", 1)}}
	for i := range 2 * maxResults {
		audit.Findings = append(audit.Findings, finding(diag.Refused, fmt.Sprint(i), 1))
	}
	audit.Findings = append(audit.Findings, finding(diag.HostFlag, "wide", 2*maxResults), finding(diag.HostFlag, "rare", 1), finding(diag.Toolchain, "few", 3))
	var text bytes.Buffer
	var log struct {
		Runs []struct {
			Results []struct{ Message struct{ Text string } }
		}
	}
	if err := auditSARIF(&text, audit, "/b"); err != nil || json.Unmarshal(text.Bytes(), &log) != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, r := range log.Runs[0].Results {
		counts[r.Message.Text]++
	}
	if got := fmt.Sprint(len(log.Runs[0].Results), counts["0"], counts["wide"], counts["rare"], counts["few"], counts["last"]); got != "5000 1 2497 1 3 1" {
		t.Errorf("the results in all, and those of five findings, are %s", got)
	}
}
