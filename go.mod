module github.com/offdrv/offdrv

go 1.26.8

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/google/shlex v0.0.0-20191202100458-e7afc7fbc510
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/text v0.45.0
)

require (
	github.com/alecthomas/kong v1.17.0 // indirect
	github.com/rogpeppe/go-internal v1.16.0 // indirect
)
