//go:build js

package webgl

import (
	"syscall/js"

	"maschinenraum/gpu/render"
)

type query struct {
	pass   string
	object js.Value
}

// timer times the passes of one frame each time it is asked, where the browser allows it.
type timer struct {
	supported, recording bool
	queries              []query
	last                 []render.Timing
}

func (t *timer) begin(gl js.Value, pass string) {
	if t.recording {
		q := query{pass, gl.Call("createQuery")}
		t.queries = append(t.queries, q)
		gl.Call("beginQuery", glTimeElapsed, q.object)
	}
}

func (t *timer) end(gl js.Value) {
	if t.recording {
		gl.Call("endQuery", glTimeElapsed)
	}
}

func (t *timer) submit() { t.recording = false }

// Timings implements render.Device.
func (d *Device) Timings() []render.Timing {
	t := &d.timer
	if count := len(t.queries); count > 0 {
		if !d.gl.Call("getQueryParameter", t.queries[count-1].object, glQueryResultAvailable).Truthy() {
			return t.last
		}
		t.last = nil
		for _, q := range t.queries {
			if nanos := d.gl.Call("getQueryParameter", q.object, glQueryResult); nanos.Type() == js.TypeNumber {
				t.last = render.AddTiming(t.last, q.pass, nanos.Float()/1e6)
			}
			d.gl.Call("deleteQuery", q.object)
		}
		t.queries = nil
	}
	t.recording = t.supported
	return t.last
}
