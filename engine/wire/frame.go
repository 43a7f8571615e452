package wire

// Protocol is the version that this build speaks. A server accepts every
// version up to its own, and sends a client only what that version knows.
const Protocol = 1

// MaxCommandFrame is the most bytes that a client may send in one frame.
const MaxCommandFrame = 16 << 10

// Message is a pointer to a command or an event.
type Message interface {
	variant() uint32
	fields(c *codec)
}

// Encoder writes messages. Kept between calls, it allocates nothing.
type Encoder struct {
	codec codec
}

// Append adds a message to a frame.
func (e *Encoder) Append(frame []byte, m Message) []byte {
	e.codec.buf = frame
	variant := m.variant()
	unsigned(&e.codec, &variant)
	m.fields(&e.codec)
	frame, e.codec.buf = e.codec.buf, nil
	return frame
}

// Encode returns a new frame of these messages.
func Encode(messages ...Message) []byte {
	var encoder Encoder
	var frame []byte
	for _, m := range messages {
		frame = encoder.Append(frame, m)
	}
	return frame
}

// Decoder reads the messages of a frame. It owns one message of each kind and
// fills it again each time. Texts borrow from the frame, which must not change.
type Decoder struct {
	codec    codec
	messages []Message // by variant
}

// Reset starts on a new frame.
func (d *Decoder) Reset(frame []byte) {
	d.codec = codec{buf: frame, reading: true}
}

// Next returns the next message, or nil at the end of the frame or a fault.
func (d *Decoder) Next() Message {
	if len(d.codec.buf) == 0 {
		return nil
	}
	var variant uint32
	unsigned(&d.codec, &variant)
	if uint64(variant) >= uint64(len(d.messages)) {
		d.codec.fail(errVariant)
		return nil
	}
	m := d.messages[variant]
	m.fields(&d.codec)
	if d.codec.err != nil {
		return nil
	}
	return m
}

// More reports whether bytes of the frame are left to read.
func (d *Decoder) More() bool { return len(d.codec.buf) > 0 }

// Err returns the fault that ended the frame early, if any.
func (d *Decoder) Err() error { return d.codec.err }
