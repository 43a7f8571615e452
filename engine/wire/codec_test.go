package wire

import (
	"encoding/hex"
	"errors"
	"math"
	"strings"
	"testing"
)

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	bytes, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return bytes
}

func bothWays[T comparable](t *testing.T, carry func(*codec, *T), values map[T]string) {
	t.Helper()
	for value, text := range values {
		want := unhex(t, text)
		var writer codec
		carry(&writer, &value)
		if string(writer.buf) != string(want) {
			t.Errorf("%v is written as % x, want %s", value, writer.buf, text)
		}
		var read T
		reader := codec{buf: want, reading: true}
		carry(&reader, &read)
		if read != value || reader.err != nil || len(reader.buf) != 0 {
			t.Errorf("%s is read as %v (%v), want %v", text, read, reader.err, value)
		}
	}
}

func TestIntegersMatchPostcardsPublishedValues(t *testing.T) {
	bothWays(t, unsigned[uint16], map[uint16]string{
		0: "00", 127: "7f", 128: "80 01", 16383: "ff 7f", 16384: "80 80 01", 16385: "81 80 01", 65535: "ff ff 03",
	})
	bothWays(t, signed[int16], map[int16]string{
		0: "00", -1: "01", 1: "02", 63: "7e", -64: "7f", 64: "80 01", -65: "81 01", 32767: "fe ff 03", -32768: "ff ff 03",
	})
	bothWays(t, signed[int64], map[int64]string{math.MinInt64: "ff ff ff ff ff ff ff ff ff 01"})
	bothWays(t, raw[uint8], map[uint8]string{200: "c8"})
	bothWays(t, text, map[string]string{"": "00", "hé": "03 68 c3 a9"})
}

func TestAVarintMayBePaddedButNotOverflow(t *testing.T) {
	for text, want := range map[string]error{
		"80 00": nil, "80 80 00": nil, "80 80 80 00": errVarint, "ff ff 07": errVarint, "ff ff 83 00": errVarint, "80": errShort,
	} {
		var value uint16
		reader := codec{buf: unhex(t, text), reading: true}
		if unsigned(&reader, &value); !errors.Is(reader.err, want) {
			t.Errorf("%s: got %v, want %v", text, reader.err, want)
		}
	}
}

func TestMalformedCommandsAreRefusedWithTheirCause(t *testing.T) {
	for text, want := range map[string]error{
		"7f":                   errVariant,
		"05 01 02 c3 28":       errUTF8,
		"05 01 09 68 69":       errLength,
		"05 01 ff ff ff ff 0f": errLength,
		"02 01 00 03":          errShort,
		"03 01 00 09":          errRange,
		"00 01 00 00 00 02":    errFlag,
	} {
		decoder := NewCommandDecoder()
		decoder.Reset(unhex(t, text))
		if m := decoder.Next(); m != nil || !errors.Is(decoder.Err(), want) {
			t.Errorf("%s: got %v and %v, want %v", text, m, decoder.Err(), want)
		}
	}
}

func TestDecodingBorrowsTextFromTheFrame(t *testing.T) {
	frame := Encode(&Say{Req: 1, Text: "a line of some length"})
	decoder := NewCommandDecoder()
	allocations := testing.AllocsPerRun(10, func() {
		decoder.Reset(frame)
		decoder.Next()
	})
	if allocations != 0 {
		t.Errorf("decoding allocated %v times", allocations)
	}
}
