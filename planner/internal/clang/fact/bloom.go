package fact

// A bloomFilter is a set of option names that may err by holding too much. Rules ask
// about hundreds of options, nearly all absent, and it spares them a pass over the line.
type bloomFilter [32]uint32 // by a name's length, a bit for each hash of its letters

func (s *bloomFilter) add(name string) { s[len(name)%len(s)] |= letters(name) }

func (s *bloomFilter) addAll() {
	for i := range s {
		s[i] = ^uint32(0)
	}
}

// mayHold reports whether any of the names may have been added.
func (s *bloomFilter) mayHold(names []string) bool {
	for _, name := range names {
		// The length goes first: in a new process, reading a name's letters is a cache miss.
		if row := s[len(name)%len(s)]; row != 0 && row&letters(name) != 0 {
			return true
		}
	}
	return false
}

func letters(name string) uint32 {
	if name == "" {
		return 1
	}
	return 1 << ((name[len(name)/2]*5 + name[len(name)-1]) % 32)
}
