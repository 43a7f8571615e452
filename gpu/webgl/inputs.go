//go:build js

package webgl

import "maschinenraum/gpu/render"

// inputs is the buffers that a draw reads. Each buffer is only ever read with
// one layout, so they name a vertex array, which is set up once.
type inputs struct {
	vertices [2]render.Handle
	indices  render.Handle
}

// SetVertices implements render.Device.
func (d *Device) SetVertices(slot int, buffer render.Handle) { d.state.inputs.vertices[slot] = buffer }

// SetIndices implements render.Device.
func (d *Device) SetIndices(buffer render.Handle) { d.state.inputs.indices = buffer }

func (d *Device) bindInputs() {
	in, layouts := d.state.inputs, d.state.pipeline.spec.Buffers
	clear(in.vertices[len(layouts):])
	if array, made := d.arrays[in]; made {
		d.call.bindVertexArray.Invoke(array)
		return
	}
	d.arrays[in] = d.gl.Call("createVertexArray")
	d.call.bindVertexArray.Invoke(d.arrays[in])
	d.call.bindBuffer.Invoke(glElementArrayBuffer, d.resources.At(in.indices).object)
	location := 0
	for slot, layout := range layouts {
		d.call.bindBuffer.Invoke(glArrayBuffer, d.resources.At(in.vertices[slot]).object)
		offset := 0
		for _, attribute := range layout.Attributes {
			d.point(location, attribute, layout, offset)
			location++
			offset += attribute.Size()
		}
	}
}

func (d *Device) point(location int, attribute render.Attribute, layout render.VertexLayout, offset int) {
	d.gl.Call("enableVertexAttribArray", location)
	switch attribute {
	case render.Float3, render.Float4:
		d.gl.Call("vertexAttribPointer", location, attribute.Size()/4, glFloat, false, layout.Stride(), offset)
	case render.Signed4:
		d.gl.Call("vertexAttribPointer", location, 4, glByte, true, layout.Stride(), offset)
	case render.Bytes4:
		d.gl.Call("vertexAttribIPointer", location, 4, glUnsignedByte, layout.Stride(), offset)
	}
	if layout.PerInstance {
		d.gl.Call("vertexAttribDivisor", location, 1)
	}
}

// forgetInputs deletes the vertex arrays that read a buffer.
func (d *Device) forgetInputs(buffer render.Handle) {
	for in, array := range d.arrays {
		if in.vertices[0] == buffer || in.vertices[1] == buffer || in.indices == buffer {
			d.gl.Call("deleteVertexArray", array)
			delete(d.arrays, in)
		}
	}
}
