package tape

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
)

func stream(size int) (data []byte, again func() (io.Reader, error), passes *int) {
	data, passes = make([]byte, size), new(int)
	rand.NewChaCha8([32]byte{}).Read(data)
	return data, func() (io.Reader, error) {
		*passes++
		return bytes.NewReader(data), nil
	}, passes
}

func TestReadsAreThoseOfTheData(t *testing.T) {
	data, again, _ := stream(2*Window + 77)
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		tape := New(bytes.NewReader(data), again)
		for range maxPasses - 1 {
			offset := []int{random.IntN(len(data)), Window - random.IntN(999), len(data) - random.IntN(999)}[random.IntN(3)]
			got, want := make([]byte, 1+random.IntN(2000)), data[offset:]
			if random.IntN(2) == 0 {
				tape.Keep(func() { tape.ReadAt(got, int64(offset)) })
			}
			n, err := tape.ReadAt(got, int64(offset))
			if want = want[:min(len(want), len(got))]; !bytes.Equal(got[:n], want) || (err == io.EOF) != (len(want) < len(got)) {
				t.Fatalf("%d bytes at %d: got %d and %v", len(got), offset, n, err)
			}
		}
		tape.Close()
	}
}

func TestOnlyWhatWasNotKeptCostsAPass(t *testing.T) {
	data, again, passes := stream(2 * Window)
	tape, p := New(bytes.NewReader(data), again), make([]byte, 8)
	drop := tape.Mark()
	tape.Keep(func() { tape.ReadAt(p, 1000) })
	tape.Size()
	if tape.ReadAt(p, 1000); *passes != 0 {
		t.Error("a kept page was read again")
	}
	drop()
	if tape.ReadAt(p, 1000); *passes != 1 || !bytes.Equal(p, data[1000:1008]) {
		t.Errorf("a dropped page took %d passes", *passes)
	}
}

func TestAPipeCannotGoBack(t *testing.T) {
	tape := New(bytes.NewReader(make([]byte, 2*Window)), nil)
	tape.Size()
	if _, err := tape.ReadAt(make([]byte, 1), 0); err != errPipe {
		t.Errorf("got %v", err)
	}
}
