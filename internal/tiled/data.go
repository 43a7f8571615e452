package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"maschinenraum/engine/world"
)

const (
	bytesPerTile = 4

	// largestWindow admits every zstd level, which asks for up to 128 MiB when streaming.
	largestWindow = 128 << 20
)

// tiles returns a chunk's global tile ids, line by line, with their flip bits.
func (c chunk) tiles(encoding, compression string) ([]uint32, error) {
	if c.Width < 0 || c.Height < 0 || c.Width > world.MaxSide || c.Height > world.MaxSide {
		return nil, fmt.Errorf("it has a block of %d×%d tiles, and a side holds 0 to %d", c.Width, c.Height, world.MaxSide)
	}
	count := c.Width * c.Height
	var ids []uint32
	var err error
	switch encoding {
	case "", "csv":
		if json.Unmarshal(c.Data, &ids) != nil {
			err = errors.New("its data is not a list of tile numbers")
		}
	case "base64":
		ids, err = unpack(c.Data, compression, count)
	default:
		err = fmt.Errorf("the encoding %q is neither csv nor base64", encoding)
	}
	if err != nil {
		return nil, err
	}
	if len(ids) != count {
		return nil, fmt.Errorf("its data holds %d tiles, and %d×%d needs %d", len(ids), c.Width, c.Height, count)
	}
	return ids, nil
}

// unpack never inflates more than count tiles, whatever the data would grow to.
func unpack(data json.RawMessage, compression string, count int) ([]uint32, error) {
	var text string
	if json.Unmarshal(data, &text) != nil {
		return nil, errors.New("its data is not the base64 text that its encoding promises")
	}
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, fmt.Errorf("its data is not valid base64 (%w)", err)
	}
	size := count * bytesPerTile
	raw, err := inflate(packed, compression, size+1)
	switch {
	case err != nil:
		return nil, fmt.Errorf("its %q data cannot be unpacked (%w)", compression, err)
	case len(raw) > size:
		return nil, fmt.Errorf("its data holds more than the %d tiles that it has room for", count)
	}
	ids := make([]uint32, len(raw)/bytesPerTile)
	_, err = binary.Decode(raw, binary.LittleEndian, ids)
	return ids, err
}

func inflate(packed []byte, compression string, mostBytes int) ([]byte, error) {
	var stream io.Reader = bytes.NewReader(packed)
	var err error
	switch compression {
	case "":
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zstd":
		// With a concurrency of one the decoder starts no goroutine, and needs no closing.
		stream, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1),
			zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(largestWindow))
	default:
		err = errors.New("only zlib, gzip and zstd are known")
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(stream, int64(mostBytes)))
}
