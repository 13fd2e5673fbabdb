package machine

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/report"
)

// readerOf returns the reader of the tool that printed a text, or nil for a plain list of names.
func readerOf(text string) func(*Machine, string) error {
	if !strings.ContainsAny(text, " \t") {
		return nil
	}
	switch p := patterns(); {
	case strings.Contains(text, "NVIDIA-SMI") || p.tableRow.MatchString(text):
		return (*Machine).readTable
	case p.listed.MatchString(text):
		return (*Machine).readListed
	case p.agent.MatchString(text) || strings.Contains(text, "HSA Agents"):
		return (*Machine).readROCmInfo
	case isCSV(text):
		return (*Machine).readCSV
	}
	return nil
}

type toolPatterns struct{ driver, tableRow, listed, agent, capability, version, otherField *regexp.Regexp }

var patterns = sync.OnceValue(func() toolPatterns {
	return toolPatterns{
		// The 610 drivers renamed the label.
		driver: regexp.MustCompile(`(?:Driver|KMD) Version *: *(\d+(?:\.\d+)+)`),
		// The bus address in the next cell tells a GPU's row from those of MIG devices and processes.
		tableRow:   regexp.MustCompile(`(?m)\| +\d+ +(\S[^|\n]*?) +(?:On|Off|N/A|WDDM|TCC|MCDM) *\| *[[:xdigit:]]+:`),
		listed:     regexp.MustCompile(`(?m)^\s*GPU \d+: +(.*?)(?: *\(UUID:.*)?$`),
		agent:      regexp.MustCompile(`(?m)^\s*Name: +(amdgcn-amd-amdhsa--)?(gfx\S+)\s*$`),
		capability: regexp.MustCompile(`^\d\d?\.\d$`),
		version:    regexp.MustCompile(`^\d{3}\.\d+(\.\d+)?$`),
		otherField: regexp.MustCompile(`^(\[.*\]|\d\d?|[\d.]+ (MiB|W|%|MHz)|GPU-[-[:xdigit:]]+|[[:xdigit:]]+:[:.[:xdigit:]]+)$`),
	}
})

// readTable reads what nvidia-smi prints with no option.
func (m *Machine) readTable(text string) error {
	if strings.Contains(text, "NVIDIA-SMI has failed") {
		return errors.New("nvidia-smi could not reach the driver, so it lists no GPU")
	}
	if found := patterns().driver.FindStringSubmatch(text); found != nil {
		m.setDriver(found[1])
	}
	for _, row := range patterns().tableRow.FindAllStringSubmatch(text, -1) {
		if err := m.addNamed(row[1]); err != nil {
			return report.Errorf("%v", err).With("nvidia-smi cuts long names in its table; paste the output of 'nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv'")
		}
	}
	return nil
}

// readListed reads what nvidia-smi -L prints. A MIG device has the arch of the GPU above it.
func (m *Machine) readListed(text string) error {
	for _, line := range patterns().listed.FindAllStringSubmatch(text, -1) {
		if err := m.addNamed(line[1]); err != nil {
			return err
		}
	}
	return nil
}

// readROCmInfo reads each GPU's name, and then takes its features from the ISA of the same processor.
func (m *Machine) readROCmInfo(text string) error {
	var names []string
	for _, line := range patterns().agent.FindAllStringSubmatch(text, -1) {
		isISA, name := line[1] != "", line[2]
		processor, _, _ := strings.Cut(name, ":")
		switch last := len(names) - 1; {
		case strings.HasSuffix(processor, "-generic"):
		case isISA && last >= 0 && names[last] == processor:
			names[last] = name
		default:
			names = append(names, name)
		}
	}
	for _, name := range names {
		if err := m.addNamed(name); err != nil {
			return err
		}
	}
	return nil
}

func fieldsOf(line string) []string {
	fields := strings.Split(line, ",")
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	return fields
}

func isHeader(fields []string) bool {
	return slices.Contains(fields, "name") || slices.Contains(fields, "compute_cap")
}

// isCSV tells nvidia-smi's CSV from a list of GPUs: it has a header, or a field that no GPU is called.
func isCSV(text string) bool {
	p := patterns()
	for line := range strings.Lines(text) {
		fields := fieldsOf(line)
		if isHeader(fields) || len(fields) > 1 && (slices.ContainsFunc(fields, p.version.MatchString) || slices.ContainsFunc(fields, p.otherField.MatchString)) {
			return true
		}
		if len(fields) == 2 && strings.HasPrefix(fields[0], "NVIDIA ") && p.capability.MatchString(fields[1]) {
			return true
		}
	}
	return false
}

// readCSV reads nvidia-smi --query-gpu, whose fields may come in any order. Each is known by its form.
func (m *Machine) readCSV(text string) error {
	p := patterns()
	for line := range strings.Lines(text) {
		fields := fieldsOf(line)
		if isHeader(fields) || strings.TrimSpace(line) == "" || strings.Contains(line, "nvidia-smi") {
			continue
		}
		var name, capability string
		for _, field := range fields {
			switch {
			case p.version.MatchString(field):
				m.setDriver(field)
			case p.capability.MatchString(field):
				capability = field
			case !p.otherField.MatchString(field):
				name = cmp.Or(name, field)
			}
		}
		// The capability is sure, even for a product that offdrv has not heard of.
		if err := m.addNamed(cmp.Or(capability, name, strings.TrimSpace(line))); err != nil {
			return err
		}
	}
	return nil
}
