// Package machine says which GPUs, and which driver, a user means: by their names,
// by the pasted output of a vendor's tool, or by looking at this machine. It starts no process.
package machine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// A Machine is some GPUs, and what is known of their driver.
type Machine struct {
	GPUs   []gpu.ID
	Driver gpu.DriverVersion // NVIDIA's, or 0
	Notes  []string          // how the GPUs were found, if the user did not name them, and which products are not confirmed
}

func (m *Machine) add(ids ...gpu.ID) { m.GPUs = spell.Distinct(append(m.GPUs, ids...)) }

// Diagnostics returns the notes.
func (m *Machine) Diagnostics() (list []diag.Diagnostic) {
	for _, note := range m.Notes {
		list = append(list, diag.Diagnostic{Severity: diag.Note, Message: note})
	}
	return list
}

// setDriver takes the version that a tool printed. One that cannot be read leaves the driver unknown.
func (m *Machine) setDriver(text string) { m.Driver, _ = gpu.ParseDriverVersion(text) }

// maxText is far above the output of rocminfo for the largest machines.
const maxText = 4 << 20

// Named returns the machine that a text describes: GPUs with commas between them, the
// output of nvidia-smi, rocminfo or rocm_agent_enumerator, or a file that holds such output.
// The name "native" stands for the GPUs of the --native setting, or else for this machine's.
func Named(text string, c input.Config) (*Machine, error) {
	m, err := fromText(text, c)
	if err == nil {
		return m, nil
	}
	if info, statErr := fs.Stat(c.FS(), text); text != "-" && (statErr != nil || info.IsDir()) {
		return nil, err
	}
	f, err := input.Look(text, c)
	if err != nil {
		return nil, err
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(input.Decode(content), maxText+1))
	if err != nil {
		return nil, input.CannotRead(f.Name, err)
	}
	if !f.IsText() || len(data) > maxText {
		return nil, fmt.Errorf("'%s' names no GPU; the GPUs come first, as in 'offdrv runs-on h100 %[1]s'", f.Name)
	}
	if m, err = fromText(string(data), c); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return m, nil
}

func fromText(text string, c input.Config) (*Machine, error) {
	text = strings.TrimSpace(strings.NewReplacer("\r", "", "\u00a0", " ", "\ufeff", "").Replace(text))
	m := new(Machine)
	read := readerOf(text)
	if read == nil {
		return m, m.readList(text, c)
	}
	if err := read(m, text); err != nil {
		return nil, err
	}
	if len(m.GPUs) == 0 {
		return nil, errors.New("the pasted output lists no GPU")
	}
	return m, nil
}

// readList reads names with commas or line ends between them.
func (m *Machine) readList(list string, c input.Config) error {
	// lspci writes a comma in AMD's name.
	list = strings.NewReplacer("Devices, Inc", "Devices Inc", "\n\n", ",", "\n", ",").Replace(list)
	for name := range strings.SplitSeq(list, ",") {
		var err error
		switch name = strings.TrimSpace(name); name {
		case "native":
			err = m.readNative(c)
		case cpuAgent:
		default:
			err = m.addNamed(name)
		}
		if err != nil {
			return err
		}
	}
	if len(m.GPUs) == 0 {
		return fmt.Errorf("the list has no GPU: %s is what ROCm calls the CPU", cpuAgent)
	}
	return nil
}

// cpuAgent is what older releases of rocm_agent_enumerator print for the CPU.
const cpuAgent = "gfx000"

// addNamed adds the GPUs of a name that [gpu.Hardware] takes, which may end in features.
func (m *Machine) addNamed(text string) error {
	name, features := cutFeatures(text)
	processors, note, err := gpu.HardwareWithNote(name)
	if err != nil {
		return err
	}
	if note != "" {
		m.Notes = spell.Distinct(append(m.Notes, note))
	}
	for _, p := range processors {
		id, err := gpu.ParseID(p.Name + strings.ToLower(features))
		if err != nil {
			return fmt.Errorf("'%s' is not a GPU: %w", text, err)
		}
		m.add(id)
	}
	return nil
}

// cutFeatures separates a name from its features. Those have no digit or space,
// unlike what follows the colons in a line of lspci or rocminfo.
func cutFeatures(text string) (name, features string) {
	start := strings.LastIndexAny(text, "0123456789 ") + 1
	last, _, _ := strings.Cut(text[start:], ":")
	return text[:start+len(last)], text[start+len(last):]
}
