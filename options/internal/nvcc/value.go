package nvcc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// readValues sets an argument's values to what nvcc makes of its words: a list
// is split, and a number is decimal. It reports whether they are valid.
func readValues(a *options.Arg, inv *options.Invocation, log *diag.Log) bool {
	o := optionOf(a, inv.Release)
	if o == nil || o.value == none && len(a.Values) == 0 {
		return true
	}
	values, err := o.read(a, inv)
	if err != nil {
		hintValue(a, o, inv.Release).addTo(options.ErrorAt(log, a, "%v", err))
		return false
	}
	a.Values = values
	return true
}

// written returns the value of an argument as it was typed.
func written(a *options.Arg) string {
	if len(a.Words) > 1 {
		return a.Words[1]
	}
	return a.Words[0][len(a.Spelling()):]
}

// nvccError is a message in nvcc's words, which start with a capital.
func nvccError(format string, args ...any) error { return fmt.Errorf(format, args...) }

func (o *option) read(a *options.Arg, inv *options.Invocation) (values []string, err error) {
	r := inv.Release
	if o.value == none {
		return nil, nvccError("no argument expected after '%s'", strings.TrimSuffix(a.Spelling(), "="))
	}
	if o.value == keywords && strings.Contains(written(a), `\"`) && r.HasNVCC(trait.NVCCRefusesEscapedQuotes) {
		return nil, nvccError(strayQuote)
	}
	if values = []string{written(a)}; o.list {
		values, err = o.quoting(r).split(values[0])
	}
	for i := 0; i < len(values) && err == nil; i++ {
		values[i], err = o.check(values[i], inv)
	}
	return values, err
}

func (o *option) check(value string, inv *options.Invocation) (string, error) {
	r, valid := inv.Release, true
	switch o.value {
	case number:
		n, err := strconv.ParseInt(strings.TrimLeft(value, " "), 0, 64)
		if err != nil && value != "" || strings.ContainsAny(value, "_oO") {
			return "", nvccError("'%s': expected a number", value)
		}
		value = strconv.FormatInt(n, 10)
		valid = o.short != "m" || n == 64
	case boolean:
		if value != "true" && value != "false" {
			return "", nvccError("'%s': expected true or false", value)
		}
	case choice:
		valid = slices.Contains(strings.Split(o.choices, ","), value)
	case arch:
		c, known := parseCode(value, r)
		valid = known || isPlanned(c, inv) || mayBeRemoved(c, inv) || o.short == "arch" && (r.HasNVCC(trait.NVCCChecksArchLate) || slices.Contains(archSets, value))
	case keywords:
		name, _, paired := strings.Cut(value, "=")
		if !paired {
			return "", nvccError("'%s' is not in 'keyword=value' format", value)
		} else if name != "arch" && name != "code" {
			return "", nvccError("Keyword '%s' is not defined for option '%s'", name, o.long)
		}
	}
	if !valid {
		return "", nvccError("Value '%s' is not defined for option '%s'", value, o.long)
	}
	return value, nil
}

// A quoting is the ways in which one option's list can hide a comma. Double quotes always do.
type quoting struct {
	forShell bool // the quotes stay in the value, and a backslash stands for the character after it
	brackets bool
}

func (o *option) quoting(r *release.Profile) quoting {
	return quoting{
		forShell: o.short[0] == 'X' || o.short == "D" || o.short == "U" || o.short == "run-args",
		brackets: o.value == keywords || r.HasNVCC(trait.NVCCGroupsInBrackets),
	}
}

const strayQuote = `Stray '"' character`

// split returns the values of a list, without empty ones.
func (q quoting) split(list string) ([]string, error) {
	if list != "" && list[0] != ' ' && !strings.ContainsAny(list, `,"\[]`) {
		return []string{list}, nil
	}
	var values []string
	var value []byte
	var quoted, bracketed bool
	flush := func() {
		if text := strings.TrimLeft(string(value), " "); text != "" {
			values = append(values, text)
		}
		value = value[:0]
	}
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '\\' && q.forShell:
			if i++; i == len(list) {
				return nil, nvccError("Stray '' character")
			}
			value = append(value, list[i])
		case c == '"':
			if quoted = !quoted; q.forShell {
				value = append(value, c)
			}
		case q.brackets && !quoted && (c == '[' || c == ']' && bracketed):
			bracketed = c == '['
		case c == ',' && !quoted && !bracketed:
			flush()
		default:
			value = append(value, c)
		}
	}
	switch flush(); {
	case quoted:
		return nil, nvccError(strayQuote)
	case bracketed:
		return nil, nvccError("Stray '[' character")
	}
	return values, nil
}
