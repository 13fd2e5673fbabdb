module github.com/offdrv/offdrv

go 1.26.8
