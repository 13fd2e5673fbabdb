package lower

func gccFamily() family {
	return family{ways: []func(*line){func(l *line) { l.log.Errorf("offdrv cannot write the flags of %s", l.Release.Title()) }}}
}
