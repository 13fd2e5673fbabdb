package machine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

// Where Linux and the vendors' kernel modules describe the GPUs.
const (
	nvidiaFolder = "/proc/driver/nvidia"
	kfdNodes     = "/sys/class/kfd/kfd/topology/nodes"
	pciDevices   = "/sys/bus/pci/devices"
	wslDevice    = "/dev/dxg"
)

// readNative adds the GPUs of the --native setting, or else those of this machine.
func (m *Machine) readNative(c input.Config) error {
	if named := NativeSetting(c); named != "" {
		for name := range strings.FieldsSeq(strings.ReplaceAll(named, ",", " ")) {
			if name == cpuAgent {
				continue
			}
			if err := m.addNamed(name); err != nil {
				return fmt.Errorf("in --native: %w", err)
			}
		}
		return nil
	}
	s := &survey{Config: c, files: c.FS()}
	err := cmp.Or(s.readNVIDIA(), s.readKFD())
	if err == nil && len(s.GPUs) == 0 {
		err = s.readPCI()
	}
	if err == nil && len(s.GPUs) == 0 {
		err = s.noGPU()
	}
	if err != nil {
		return report.Errorf("%v", err).With("name the GPUs in place of 'native', or paste the output of nvidia-smi or rocminfo there")
	}
	m.add(s.GPUs...)
	m.Driver = cmp.Or(m.Driver, s.Driver)
	m.Notes = slices.Concat(m.Notes, []string{s.describe()}, s.Notes)
	return nil
}

// NativeSetting returns the value of the last --native, or else its default.
func NativeSetting(c input.Config) string {
	value := c.Settings.Native
	for i, word := range c.Flags {
		if joined, ok := strings.CutPrefix(word, "--native="); ok {
			value = joined
		} else if word == "--native" && i+1 < len(c.Flags) {
			value = c.Flags[i+1]
		}
	}
	return value
}

// A survey looks at one machine.
type survey struct {
	Machine
	input.Config
	files fs.FS
}

func (s *survey) describe() string {
	text := "this machine has " + spell.Join(s.GPUs)
	if s.Driver != 0 {
		text += ", and NVIDIA's driver " + s.Driver.String()
	}
	return text
}

func (s *survey) noGPU() error {
	if _, err := fs.Stat(s.files, wslDevice); err == nil {
		return errors.New("this is WSL, where offdrv cannot see the GPUs")
	}
	return errors.New("no NVIDIA or AMD GPU was found on this machine")
}

// read returns the text of a file, or "" if it cannot be read.
func (s *survey) read(parts ...string) string {
	data, _ := fs.ReadFile(s.files, path.Join(parts...))
	return strings.TrimSpace(string(data))
}

// list returns the names in a folder, or none if it cannot be read.
func (s *survey) list(folder string) (names []string) {
	entries, _ := fs.ReadDir(s.files, folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// valueOf returns what follows a key at the start of a line.
func valueOf(text, key string) string {
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(line, key); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (s *survey) readNVIDIA() error {
	words := strings.Fields(valueOf(s.read(nvidiaFolder, "version"), "NVRM version:"))
	if i := slices.IndexFunc(words, patterns().version.MatchString); i >= 0 {
		s.setDriver(words[i])
	}
	for _, address := range s.list(nvidiaFolder + "/gpus") {
		// The PCI ID is surer than the name, since some products were sold with two chips.
		if s.addNamed(s.pciID(address)) == nil {
			continue
		}
		if err := s.addNamed(valueOf(s.read(nvidiaFolder, "gpus", address, "information"), "Model:")); err != nil {
			return fmt.Errorf("the GPU at %s: %w", address, err)
		}
	}
	return nil
}

// pciID returns a device's vendor and number, as in "10de:2330".
func (s *survey) pciID(address string) string {
	return strings.ReplaceAll(s.read(pciDevices, address, "vendor")+":"+s.read(pciDevices, address, "device"), "0x", "")
}

// readKFD reads AMD's GPUs as the ROCm runtime would, which obeys an override.
func (s *survey) readKFD() error {
	for _, node := range s.list(kfdNodes) {
		properties := s.read(kfdNodes, node, "properties")
		if properties == "" {
			s.Notes = append(s.Notes, "AMD's node "+node+" cannot be read, as when a scheduler gives it to another job; it is left out")
		}
		number, _ := strconv.Atoi(valueOf(properties, "gfx_target_version "))
		if number == 0 {
			continue // a CPU
		}
		name, err := s.overridden(node, gfxName(number/10000, number/100%100, number%100))
		if err == nil {
			err = s.addNamed(name)
		}
		if err != nil {
			return fmt.Errorf("AMD's node %s: %w", node, err)
		}
	}
	return nil
}

func gfxName(major, minor, stepping int) string {
	return fmt.Sprintf("gfx%d%x%x", major, minor, stepping)
}

// overridden returns the processor that the runtime takes a node for.
func (s *survey) overridden(node, name string) (string, error) {
	const variable = "HSA_OVERRIDE_GFX_VERSION"
	for _, variable := range []string{variable + "_" + node, variable} {
		value := s.Env(variable)
		if value == "" {
			continue
		}
		var major, minor, stepping int
		if _, err := fmt.Sscanf(value+"\n", "%d.%d.%d\n", &major, &minor, &stepping); err != nil {
			return "", fmt.Errorf("%s=%s is not three numbers, as in 10.3.0", variable, value)
		}
		taken := gfxName(major, minor, stepping)
		s.Notes = append(s.Notes, fmt.Sprintf("%s makes ROCm take the %s for %s; that is sound only if their instruction sets are alike", variable, name, taken))
		return taken, nil
	}
	return name, nil
}

// readPCI finds the GPUs of a machine on which no driver shows any.
func (s *survey) readPCI() error {
	for _, address := range s.list(pciDevices) {
		id := s.pciID(address)
		// The classes are VGA, 3D and other display controllers, and accelerators.
		if !spell.HasPrefix(id, "10de:", "1002:") || !spell.HasPrefix(s.read(pciDevices, address, "class"), "0x0300", "0x0302", "0x0380", "0x1200") {
			continue
		}
		if err := s.addNamed(id); err != nil {
			return fmt.Errorf("the GPU at %s: %w", address, err)
		}
	}
	if len(s.GPUs) > 0 {
		s.Notes = append(s.Notes, "the GPUs were found on the PCI bus, and no driver shows them; nothing runs until one is loaded")
	}
	return nil
}
