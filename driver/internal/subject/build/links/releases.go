package links

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

func assumedRelease(p *planner.Plan) *release.Profile {
	if p.DefaultRelease {
		return p.Release
	}
	return nil
}

// maxRetried bounds the kinds of link that are planned again under every release.
const maxRetried = 50

// retried is what becomes of one kind of link under each release. It is nil where a command is refused.
type retried map[*release.Profile]*Link

// AssumptionNote says that an answer for the link rests on a release which was only assumed, if it
// does: differs is asked about the link as it would be if it and its objects had each other release.
func (r *Link) AssumptionNote(differs func(*Link) bool) string {
	if r.Unread != nil || len(r.gathered) == 0 {
		return ""
	}
	assumed := cmp.Or(r.link.assumed, r.gathered[0].assumed)
	if assumed == nil {
		return ""
	}
	l, key := r.ledger, r.retryKey()
	if l.retried[key] == nil {
		if len(l.retried) == maxRetried {
			return ""
		}
		l.retried[key] = retried{}
		for _, other := range assumed.Family.Releases() {
			l.retried[key][other] = r.under(assumed, other)
		}
	}
	return command.AssumptionNote(assumed, func(other *release.Profile) bool {
		again := l.retried[key][other]
		return again != nil && again.Unread == nil && differs(again)
	})
}

// retryKey is equal for links that treat like objects alike.
func (r *Link) retryKey() string {
	var inputs []string
	for _, in := range r.gathered {
		inputs = append(inputs, fmt.Sprintf("%p %t %t", in.Object, in.InLibrary, in.hostOnly))
	}
	words := slices.DeleteFunc(strings.Split(r.link.command.CacheKey(nil).Text, "\x00"), func(word string) bool {
		return spell.HasPrefix(word, "-l", "-L", "-Wl,") // they choose the inputs, and no target
	})
	return fmt.Sprint(r.link.makes, r.Fault != nil, len(r.Foreign) > 0, words, spell.Distinct(inputs))
}

// under returns the link as it would be with another release in the place of the assumed one, or nil.
func (r *Link) under(assumed, other *release.Profile) *Link {
	setting := []string{"--emulate=" + other.String()}
	k := *r.link
	if k.assumed == assumed {
		k.command = k.command.With(setting)
		if k.linker = partOf(k.command, k.forGPU).link; k.linker == nil {
			return nil
		}
	}
	again := &Link{File: r.File, Foreign: r.Foreign, Inputs: slices.Clone(r.gathered), hasLinkedCode: r.hasLinkedCode}
	batches := map[*Object]*Batch{}
	for i, in := range again.Inputs {
		if in.assumed != assumed {
			continue
		}
		if batches[in.Object] == nil {
			batches[in.Object] = &Batch{Object: partOf(r.ledger.firsts[in.Object].With(setting), true).Object}
		}
		// If the compile itself goes wrong, the answer for its source says so.
		if again.Inputs[i].Batch = batches[in.Object]; again.Inputs[i].Object == nil {
			return nil
		}
	}
	new(Ledger).decide(&k, again)
	return again
}

// partOf returns the part of a command, which is empty if its compiler refuses it.
func partOf(c *build.Command, forGPU bool) Part {
	return build.Guarded(c, func(c *build.Command) Part {
		result, cause := c.Understand()
		if cause != nil {
			return Part{}
		}
		return Of(c, result.Plan, forGPU)
	})
}
