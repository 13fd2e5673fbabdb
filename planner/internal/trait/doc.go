// Package trait holds the traits that only planning asks about. A trait
// is a set of releases, named for the behaviour that they share.
package trait
