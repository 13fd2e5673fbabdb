package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A Feature is a mode of an AMD processor that code can be built to require.
type Feature uint8

// The features, in the canonical order of a target ID.
const (
	SRAMECC Feature = iota
	XNACK
)

var featureNames = [...]string{SRAMECC: "sramecc", XNACK: "xnack"}

// String returns the name that a target ID gives the feature.
func (f Feature) String() string { return featureNames[f] }

// A Setting is what a target ID says about one feature.
type Setting byte

// The settings, as a target ID writes them.
const (
	Any Setting = 0 // left out: the code runs either way
	On  Setting = '+'
	Off Setting = '-'
)

// Settings holds a Setting for each Feature.
type Settings [len(featureNames)]Setting

// An ID is a processor and the settings of its features. Equal IDs are ==.
type ID struct {
	Processor *Processor
	Settings  Settings
}

// ErrUnknownProcessor is the error of an ID whose processor no release knows.
var ErrUnknownProcessor = errors.New("unknown processor")

// ParseID reads a target ID such as "gfx908:xnack+:sramecc-". If only the
// features are wrong, the ID that comes with the error has its processor.
func ParseID(text string) (ID, error) {
	// Clang lets an ID end in a colon.
	name, features, hasFeatures := strings.Cut(strings.TrimSuffix(text, ":"), ":")
	id := ID{Processor: Lookup(name)}
	if id.Processor == nil {
		return id, ErrUnknownProcessor
	}
	if !hasFeatures {
		return id, nil
	}
	settings, err := ParseSettings(features)
	if err != nil {
		return id, err
	}
	for f, setting := range settings {
		if setting != Any && !slices.Contains(id.Processor.Features, Feature(f)) {
			return id, fmt.Errorf("%s has no %s", id.Processor.Name, Feature(f))
		}
	}
	id.Settings = settings
	return id, nil
}

// ParseSettings reads the part of an ID after the processor: "xnack+:sramecc-".
func ParseSettings(text string) (Settings, error) {
	var settings Settings
	for field := range strings.SplitSeq(text, ":") {
		name := strings.TrimRight(field, "+-")
		f, sign := slices.Index(featureNames[:], name), field[len(name):]
		switch {
		case f < 0:
			return Settings{}, fmt.Errorf("'%s' is not a feature; there are %s", name, strings.Join(featureNames[:], " and "))
		case sign != string(On) && sign != string(Off):
			return Settings{}, fmt.Errorf("a feature ends in one sign: %s+ or %[1]s-", name)
		case settings[f] != Any:
			return Settings{}, fmt.Errorf("%s is set twice", name)
		}
		settings[f] = Setting(sign[0])
	}
	return settings, nil
}

// String returns the canonical spelling, or "" for the zero ID.
func (id ID) String() string {
	if id.Processor == nil {
		return ""
	}
	text := id.Processor.Name
	for f, setting := range id.Settings {
		if setting != Any {
			text += ":" + featureNames[f] + string(setting)
		}
	}
	return text
}

// Releases returns the releases that accept the ID: its processor and its features.
func (id ID) Releases() release.Set {
	if id.Settings == (Settings{}) {
		return id.Processor.Releases
	}
	return id.Processor.Releases &^ id.Processor.noFeaturesIn
}

// Satisfies reports whether s sets every feature that want sets, the same way.
func (s Settings) Satisfies(want Settings) bool {
	for f := range want {
		if want[f] != Any && want[f] != s[f] {
			return false
		}
	}
	return true
}

// Conflicts reports whether two IDs cannot be built together: for one
// processor, a feature must be set in every ID or in none.
func (id ID) Conflicts(other ID) bool {
	if id.Processor != other.Processor {
		return false
	}
	for f := range id.Settings {
		if (id.Settings[f] == Any) != (other.Settings[f] == Any) {
			return true
		}
	}
	return false
}

// Modes returns the ways in which a GPU with this ID can be set up: the ID with
// each feature that it leaves out turned off and on.
func (id ID) Modes() []ID {
	modes := []ID{id}
	for _, f := range id.Processor.Features {
		if id.Settings[f] != Any {
			continue
		}
		var both []ID
		for _, off := range modes {
			on := off
			off.Settings[f], on.Settings[f] = Off, On
			both = append(both, off, on)
		}
		modes = both
	}
	return modes
}
