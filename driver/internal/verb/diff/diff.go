// Package diff compares two subjects: plans, whole builds, or the images of anything that has some.
package diff

import (
	"cmp"
	"errors"

	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
)

// Of compares two subjects.
func Of(a, b *subject.Subject) (*report.Diff, error) {
	switch {
	case hasJobs(a) && hasJobs(b) && (a.Kind != subject.Build || b.Kind != subject.Build):
		return ofPlans([2]*subject.Subject{a, b})
	case a.Kind == subject.Build && b.Kind == subject.Build:
		return ofWholeBuilds(a, b)
	case hasImages(a) && hasImages(b):
		return ofImages([2]*subject.Subject{a, b})
	case a.Kind == subject.DryRun || b.Kind == subject.DryRun:
		return nil, errors.New("a dry run does not show its images, so it can be compared only with a command, a saved plan or another dry run")
	}
	return nil, report.Errorf("a build can be compared only with a build; for one of its sources, or for a flag over all of it, write 'offdrv diff A B --build=DIR [SOURCE]'").
		With("to compare the built files in a build folder, write 'offdrv diff --as=files A B'")
}

func hasJobs(s *subject.Subject) bool {
	return s.Command != nil && s.Kind != subject.Files || s.Saved != nil
}

func hasImages(s *subject.Subject) bool { return s.Kind != subject.Build && s.Kind != subject.DryRun }

func ofWholeBuilds(a, b *subject.Subject) (*report.Diff, error) {
	var t *tally
	if names := [2]string{a.Name, b.Name}; a.Build == b.Build {
		a.Build.Extra = nil // each variant has them
		t = ofVariants(a.Build, names, [2][]string{a.Variant, b.Variant})
	} else {
		t = ofBuilds(names, [2]*build.Build{a.Build, b.Build})
	}
	if err := cmp.Or(a.Build.Err(), b.Build.Err()); err != nil {
		return nil, err
	}
	return t.finish()
}
