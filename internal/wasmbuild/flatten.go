package wasmbuild

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	dataSection = 11
	constant    = 0x41 // i32.const
	end         = 0x0b

	// A gap of zeros longer than this stays a gap, so the module cannot grow much.
	longestFilledGap = 4096
)

var errModule = errors.New("the compiler's output is not the wasm module that was expected")

// reader takes bytes off the front of a module, and remembers running out of them.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) take(count uint64) []byte {
	if count > uint64(len(r.rest)) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// number also reads the signed form of an address, which is never negative.
func (r *reader) number() uint64 {
	value, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0
	r.take(uint64(max(size, 1)))
	return value
}

func (r *reader) expect(value byte) {
	r.failed = !slices.Equal(r.take(1), []byte{value}) || r.failed
}

// flatten joins a module's data segments. The linker starts a new one at every
// short run of zeros, and their tens of thousands of addresses compress far
// worse than the zeros would. The memory that results is the same.
func flatten(module []byte) ([]byte, error) {
	r := reader{rest: module}
	flat := slices.Clone(r.take(headerSize))
	for len(r.rest) > 0 {
		id := r.take(1)[0]
		content := r.take(r.number())
		if id == dataSection {
			var err error
			if content, err = joinSegments(content); err != nil {
				return nil, err
			}
		}
		flat = append(binary.AppendUvarint(append(flat, id), uint64(len(content))), content...)
	}
	if r.failed {
		return nil, errModule
	}
	return flat, nil
}

type segment struct {
	address uint64
	data    []byte
}

func readSegments(section []byte) ([]segment, error) {
	r := reader{rest: section}
	var segments []segment
	for left := r.number(); left > 0 && !r.failed; left-- {
		r.expect(0) // in the one memory
		r.expect(constant)
		address := r.number()
		r.expect(end)
		segments = append(segments, segment{address, r.take(r.number())})
	}
	if r.failed || len(r.rest) > 0 {
		return nil, errModule
	}
	return segments, nil
}

func joinSegments(section []byte) ([]byte, error) {
	segments, err := readSegments(section)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var joined []segment
	var reached uint64
	for i, s := range segments {
		switch {
		case s.address < reached:
			return nil, errModule
		case i == 0 || s.address-reached > longestFilledGap:
			joined = append(joined, segment{s.address, slices.Clone(s.data)})
		default:
			last := &joined[len(joined)-1]
			last.data = append(append(last.data, make([]byte, s.address-reached)...), s.data...)
		}
		reached = s.address + uint64(len(s.data))
	}
	section = binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		section = append(appendAddress(append(section, 0, constant), s.address), end)
		section = append(binary.AppendUvarint(section, uint64(len(s.data))), s.data...)
	}
	return section, nil
}

// appendAddress writes a signed number, whose last byte keeps a bit for the sign.
func appendAddress(to []byte, address uint64) []byte {
	for ; address >= 0x40; address >>= 7 {
		to = append(to, byte(address)|0x80)
	}
	return append(to, byte(address))
}
