package wasmbuild

import (
	"bytes"
	"testing"
)

func moduleWith(data ...byte) []byte {
	return append([]byte{0, 'a', 's', 'm', 1, 0, 0, 0, 5, 3, 1, 0, 1, dataSection, byte(len(data))}, data...)
}

func TestNearSegmentsAreJoinedWithZerosAndFarOnesStayApart(t *testing.T) {
	flat, err := flatten(moduleWith(3,
		0, constant, 0xc4, 0, end, 1, 'c', // at 68
		0, constant, 0xc0, 0, end, 2, 'a', 'b', // at 64
		0, constant, 0x80, 0x80, 1, end, 1, 'd',
	))
	want := moduleWith(2,
		0, constant, 0xc0, 0, end, 5, 'a', 'b', 0, 0, 'c',
		0, constant, 0x80, 0x80, 1, end, 1, 'd',
	)
	if err != nil || !bytes.Equal(flat, want) {
		t.Errorf("got %x, %v; want %x", flat, err, want)
	}
}

func TestAModuleThatIsCutShortOrOverlapsIsRefused(t *testing.T) {
	whole := moduleWith(1, 0, constant, 1, end, 2, 'a', 'b')
	overlapping := moduleWith(2, 0, constant, 1, end, 2, 'a', 'b', 0, constant, 2, end, 1, 'c')
	for _, module := range [][]byte{whole[:len(whole)-1], whole[:4], overlapping, moduleWith(1, 1)} {
		if _, err := flatten(module); err == nil {
			t.Errorf("%x was taken", module)
		}
	}
}
