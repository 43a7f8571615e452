//go:build js

package webgl

import (
	"syscall/js"

	"maschinenraum/gpu/render"
)

// calls is the context's methods that a frame uses, bound once. Invoking one allocates nothing.
type calls struct {
	bindBuffer, bufferSubData, bindBufferBase, activeTexture, bindTexture js.Value
	bindFramebuffer, blitFramebuffer, viewport, clear, useProgram         js.Value
	enable, disable, depthMask, depthFunc, polygonOffset                  js.Value
	blendEquationSeparate, blendFuncSeparate                              js.Value
	bindVertexArray, drawArrays, drawElementsInstanced, flush             js.Value
}

func bind(gl js.Value) calls {
	method := func(name string) js.Value { return gl.Get(name).Call("bind", gl) }
	return calls{
		method("bindBuffer"), method("bufferSubData"), method("bindBufferBase"), method("activeTexture"), method("bindTexture"),
		method("bindFramebuffer"), method("blitFramebuffer"), method("viewport"), method("clear"), method("useProgram"),
		method("enable"), method("disable"), method("depthMask"), method("depthFunc"), method("polygonOffset"),
		method("blendEquationSeparate"), method("blendFuncSeparate"),
		method("bindVertexArray"), method("drawArrays"), method("drawElementsInstanced"), method("flush"),
	}
}

const mostSlots = 8

// state is what the context has been told, so that it is not told again.
type state struct {
	pass     render.Handle
	pipeline *pipeline
	group    render.Handle
	bound    [mostSlots]render.Handle
	inputs   inputs
}

// Begin implements render.Device.
func (d *Device) Begin(pass render.Handle) {
	r := d.resources.At(pass)
	// Making and writing resources moves the bindings, and happens between passes.
	d.state = state{pass: pass}
	d.timer.begin(d.gl, r.pass.Name)
	d.call.bindFramebuffer.Invoke(glFramebuffer, r.object)
	if r.pass.ToScreen {
		d.call.viewport.Invoke(0, 0, d.width, d.height)
		return
	}
	d.call.viewport.Invoke(0, 0, r.width, r.height)
	if !r.pass.Keep {
		d.call.depthMask.Invoke(true)
		d.call.clear.Invoke(glColorBufferBit | glDepthBufferBit)
	}
}

// End implements render.Device.
func (d *Device) End() {
	if r := d.resources.At(d.state.pass); r.pass.Resolve != 0 {
		d.call.bindFramebuffer.Invoke(glReadFramebuffer, r.object)
		d.call.bindFramebuffer.Invoke(glDrawFramebuffer, r.resolve)
		d.call.blitFramebuffer.Invoke(0, 0, r.width, r.height, 0, 0, r.width, r.height, glColorBufferBit, glNearest)
	}
	d.timer.end(d.gl)
}

// Submit implements render.Device.
func (d *Device) Submit() {
	d.timer.submit()
	d.call.bindVertexArray.Invoke(js.Null()) // or writing indices would change it
	d.call.flush.Invoke()
}

func (d *Device) toggle(capability int, on bool) {
	if on {
		d.call.enable.Invoke(capability)
	} else {
		d.call.disable.Invoke(capability)
	}
}

// SetPipeline implements render.Device.
func (d *Device) SetPipeline(handle render.Handle) {
	next, last := d.resources.At(handle).pipeline, d.state.pipeline
	d.state.pipeline = next
	spec := &next.spec
	d.call.useProgram.Invoke(next.program.object)
	if last == nil || last.spec.Blend != spec.Blend {
		d.setBlend(spec.Blend)
	}
	if last == nil || last.spec.DepthTest != spec.DepthTest || last.spec.SlopeBias != spec.SlopeBias {
		d.setDepth(spec)
	}
}

func (d *Device) setBlend(blend render.Blend) {
	d.toggle(glBlend, blend != render.Replace)
	equation, destination := glFuncAdd, glOne
	switch blend {
	case render.Replace:
		return
	case render.Add:
	case render.Lighten:
		equation = glMax
	case render.Over:
		destination = glOneMinusSrcAlpha
	}
	d.call.blendEquationSeparate.Invoke(equation, glFuncAdd)
	d.call.blendFuncSeparate.Invoke(glOne, destination, glZero, glOne)
}

func (d *Device) setDepth(spec *render.PipelineSpec) {
	d.toggle(glDepthTest, spec.DepthTest != render.NoDepth)
	if spec.DepthTest == render.NoDepth {
		return
	}
	d.call.depthMask.Invoke(spec.DepthTest == render.WriteDepth)
	if spec.DepthTest == render.Behind {
		d.call.depthFunc.Invoke(glGreater)
	} else {
		d.call.depthFunc.Invoke(glLessEqual)
	}
	d.toggle(glPolygonOffsetFill, spec.SlopeBias != 0)
	d.call.polygonOffset.Invoke(spec.SlopeBias, 0)
}

// SetGroup implements render.Device.
func (d *Device) SetGroup(group render.Handle) { d.state.group = group }

// bindGroup binds what the pipeline reads and is not bound yet.
func (d *Device) bindGroup() {
	resources := d.resources.At(d.state.group).group
	for _, slot := range d.state.pipeline.program.slots {
		if d.state.bound[slot] == resources[slot] {
			continue
		}
		d.state.bound[slot] = resources[slot]
		if r := d.resources.At(resources[slot]); r.target == glUniformBuffer {
			d.call.bindBufferBase.Invoke(glUniformBuffer, slot, r.object)
		} else {
			d.call.activeTexture.Invoke(glTexture0 + slot)
			d.call.bindTexture.Invoke(r.target, r.object)
		}
	}
}

// Draw implements render.Device.
func (d *Device) Draw(vertices int) {
	d.bindGroup()
	d.call.drawArrays.Invoke(glTriangles, 0, vertices)
}

// DrawIndexed implements render.Device.
func (d *Device) DrawIndexed(first, count, instances int) {
	d.bindGroup()
	d.bindInputs()
	d.call.drawElementsInstanced.Invoke(glTriangles, count, glUnsignedInt, 4*first, instances)
}

// Dispatch implements render.Device.
func (d *Device) Dispatch(_, _, _ int) { d.fail("WebGL2 has no compute passes") }
