package compare

// Respell rewrites each word that the other side has in another spelling, as
// when it names the same folder of a tree that lies elsewhere.
func (s *Side) Respell(other *Side, spelling func(word string) string) {
	theirs := map[string]bool{}
	for _, argv := range other.jobs {
		for _, word := range argv {
			theirs[word] = true
		}
	}
	for _, argv := range s.jobs {
		for i, word := range argv {
			if respelled := spelling(word); !theirs[word] && theirs[respelled] {
				argv[i] = respelled
			}
		}
	}
}
