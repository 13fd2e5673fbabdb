package clang

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// accountForArgs reports, once every job is made, each option that no rule has
// used: as unused if Clang would say so, and as unmodelled if the probed
// table does not hold all that it does.
func accountForArgs(s *job.Session) {
	links := linkKinds(s)
	if links != nil {
		// To a link these only add a C runtime object, which listings leave out.
		s.Take("-ffast-math", "-funsafe-math-optimizations", "-ffp-model=")
	}
	compiles := !countsAsLinkOnly(s)
	if archsAreIdle(s, !compiles && links != nil) {
		s.LeaveUnread("--offload-arch=", "--no-offload-arch=")
	}
	if s.Host.Model == options.HIP && s.LastPhase != job.Link && !s.Runs(planner.Link) {
		s.LeaveUnread("-fuse-ld=")
	}
	if s.Mode != nil {
		s.LeaveUnread(s.Mode.Unread(s)...)
	}
	useReadRules(s)
	tools := slices.ContainsFunc(s.Jobs, func(j *planner.Job) bool { return j.Tool() != "clang" })
	quiet, alwaysQuiet := false, s.Globals.Has("-Qunused-arguments")
	var unused options.Args
	for _, a := range s.Args {
		if a.Is("--start-no-unused-arguments", "--end-no-unused-arguments") {
			quiet = a.Is("--start-no-unused-arguments")
			continue
		}
		if s.Noticed(a) != job.Idle && (s.Used(a) || !a.Known() || a.In(class.LinkerInput)) || a.Scope != nil && len(a.Scope.Targets) == 0 {
			continue
		}
		switch {
		case a.Scope != nil || a.Carries != nil || a.Is("-mllvm"): // the tools say themselves where -mllvm goes
		case s.Mode == nil:
			noticeInLink(s, a, links, compiles)
		case s.LastPhase == job.Link && !s.HasSource() && a.In(class.CompileOnly), links != nil && s.Mode.LinkReads(s, a):
			s.Notice(a, job.Understood) // only Clang's own options were probed
		}
		switch notice := s.Noticed(a); {
		case notice == job.Unexplained || notice == job.ForTools && tools && !tool.Models(a):
			fact.For(s, s.Host, nil).Unmodelled(a)
		case a.Scope != nil: // of a rule, Clang reports only the flag
		case notice == job.Idle || notice == job.Unnoticed && !a.In(class.NoUnusedWarning):
			s.Note(a, options.Target{}, planner.Effect{Outcome: planner.NoEffect, Why: "no job of this command uses it"})
			if !quiet && !alwaysQuiet && !a.FromConfig {
				unused = append(unused, a)
			}
		}
	}
	// Like Clang, say nothing of unused options once the command is refused.
	if !s.Log.Failed() {
		reportUnused(s, unused)
	}
}

// useReadRules marks the -Xarch_ rules that the driver comes to read, which it
// does when it makes a job for a target that the rule matches.
func useReadRules(s *job.Session) {
	if len(s.Scopes) == 0 {
		return
	}
	early := s.Release.Has(trait.ReadsWideRulesEarly)
	read := map[options.Target]bool{s.Host: early}
	for _, j := range s.Jobs {
		read[j.Target] = true
		read[s.Host] = read[s.Host] || !j.Target.Device
	}
	isRead := func(t options.Target) bool { return read[t] }
	for _, a := range s.Args {
		if rule := a.Carries; rule != nil && (early && len(rule.Triples) > 0 || slices.ContainsFunc(rule.Targets, isRead)) {
			s.Use(a)
		}
	}
}

// archsAreIdle reports whether nothing has read the list of archs.
func archsAreIdle(s *job.Session, onlyLinks bool) bool {
	usesDefault := slices.ContainsFunc(s.Choices, func(c options.Choice) bool { return c.Arg == nil })
	compilesForNone := s.NewDriver && (s.HostOnly || usesDefault)
	if onlyLinks && !s.HasSource() && s.Release.Has(trait.LinksReportIdleArchs) {
		if s.Host.Model == options.OpenMP {
			return s.Globals.Has("--offload-targets=")
		}
		return s.NewDriver
	}
	switch s.Host.Model {
	case options.CUDA:
		return compilesForNone && s.Release.Has(trait.CUDAReportsIdleArchs)
	case options.HIP:
		return compilesForNone && s.Release.Has(trait.NewHIPReportsIdleArchs)
	case options.OpenMP:
		// With the triples named, only a device's compile does, and a wrapper that is told what to extract.
		return s.Release.Has(trait.OpenMPReportsIdleArchs) && s.Globals.Has("--offload-targets=") && !onlyLinks &&
			!slices.ContainsFunc(s.Jobs, func(j *planner.Job) bool {
				return j.Target.Device || j.LinksDevices && s.Release.Has(release.WrapperForwardsPerTriple)
			})
	}
	return false
}

// countsAsLinkOnly reports whether Clang expects the compiler's options to go unused.
func countsAsLinkOnly(s *job.Session) bool {
	if s.Release.Has(trait.AnyLinkerInputExcusesOptions) {
		return slices.ContainsFunc(s.Inputs, func(in options.Input) bool { return in.Type == options.Object })
	}
	return !s.HasSource()
}

// linkKinds returns the probed kinds of job that the host's link is like, if there is one.
func linkKinds(s *job.Session) []probed.Kind {
	i := slices.IndexFunc(s.Jobs, func(j *planner.Job) bool { return j.Step == planner.Link && !j.Target.Device })
	if i < 0 || s.LastPhase != job.Link {
		return nil
	}
	kinds := []probed.Kind{probed.Link}
	if s.Globals.Enabled("-flto=", "-fno-lto", false) {
		kinds = append(kinds, probed.LTOLink)
	}
	// The wrapper was probed with OpenMP. What other models hand it shows in their compiles.
	if s.Jobs[i].LinksDevices && s.Host.Model&options.OpenMP != 0 {
		kinds = append(kinds, probed.WrapperLink)
	}
	return kinds
}

// noticeInLink records what an option does to the link. The link was probed
// with nothing to compile, when Clang ignores the compiler's options in
// silence; that says nothing of a command that does compile.
func noticeInLink(s *job.Session, a *options.Arg, links []probed.Kind, compiles bool) {
	for _, kind := range links {
		effect := probed.Lookup(a, s.Release).On(kind)
		switch {
		case effect.Use == probed.Unused && effect.Elsewhere && tool.Models(a): // handed on, and reported all the same
		case a.In(probed.LeftToRules), a.Is("-D", "-U"), tool.Models(a) && (effect.Use == probed.Unknown || effect.Elsewhere):
			effect = &probed.Effect{Use: probed.Used}
		case effect.Use == probed.Unknown || effect.Elsewhere:
			s.Notice(a, job.Unexplained)
		case kind == probed.Link && s.Host.Triple.IsX86():
			probed.Occurrence{Arg: a, Target: s.Host}.Report(effect, fact.For(s, s.Host, nil))
		}
		if effect.Use == probed.Used && (!compiles || !a.In(class.CompileOnly)) {
			s.Notice(a, job.Understood)
		}
	}
}

// reportUnused warns of unused options, and refuses those that belong to some
// other target, unless the command only assembles or does nothing.
func reportUnused(s *job.Session, unused options.Args) {
	assembles := slices.ContainsFunc(s.Jobs, func(j *planner.Job) bool {
		return j.Step == planner.Assemble && !j.Target.Device && j.Source == j.Inputs[0].Name
	})
	for _, a := range unused {
		if a.In(class.TargetSpecific) && !assembles && len(s.Jobs) > 0 {
			written := options.Triple(cmp.Or(s.Globals.Last("--target=").Value(), string(s.Host.Triple)))
			fact.For(s, options.Target{Triple: written}, nil).RefuseForTarget(probed.HandedOn(a))
		} else {
			s.Log.Warnf("unused-command-line-argument", "argument unused during compilation: '%s'", fact.Echo(a))
		}
	}
}
