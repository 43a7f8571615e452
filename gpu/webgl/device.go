//go:build js

package webgl

import (
	"errors"
	"strconv"
	"syscall/js"

	"maschinenraum/gpu/render"
)

// resource is what a handle stands for.
type resource struct {
	object  js.Value // a buffer, texture, renderbuffer or framebuffer
	deleter string
	target  int // that it binds to

	texture  render.TextureSpec
	pipeline *pipeline
	group    []render.Handle

	pass          render.PassSpec
	resolve       js.Value // the framebuffer that a multisampled pass is copied to
	width, height int
}

// Device is a WebGL2 context.
type Device struct {
	gl        js.Value
	call      calls
	caps      render.Caps
	resources render.Table[resource]
	programs  map[render.Program]*program
	err       error

	// Uploads pass through one JS buffer, seen as bytes or as half floats.
	staging, stagingHalves js.Value
	stagingSize            int

	width, height int
	state         state
	arrays        map[inputs]js.Value
	timer         timer
}

// Open returns a device for a context.
func Open(gl js.Value, software bool) *Device {
	d := &Device{gl: gl, call: bind(gl), programs: map[render.Program]*program{}, arrays: map[inputs]js.Value{}}
	limit := func(name int) int { return gl.Call("getParameter", name).Int() }
	d.caps = render.Caps{
		Backend: "webgl2", Software: software, HDR: render.RGBA8SRGB, Samples: 1, FlipScreen: true,
		MaxTexture: min(limit(glMaxTextureSize), limit(glMaxRenderbufferSize)), MaxTexture3D: limit(glMax3DTextureSize),
	}
	// Either extension makes RGBA16F renderable and blendable. It is always filterable.
	if gl.Call("getExtension", "EXT_color_buffer_float").Truthy() || gl.Call("getExtension", "EXT_color_buffer_half_float").Truthy() {
		d.caps.HDR = render.RGBA16F
	}
	counts := gl.Call("getInternalformatParameter", glRenderbuffer, internalFormats[d.caps.HDR], glSamples)
	if counts.Truthy() && counts.Length() > 0 && counts.Index(0).Int() >= 4 {
		d.caps.Samples = 4
	}
	d.timer.supported = gl.Call("getExtension", "EXT_disjoint_timer_query_webgl2").Truthy()
	gl.Call("disable", glDither)
	return d
}

// Caps implements render.Device.
func (d *Device) Caps() render.Caps { return d.caps }

// Err implements render.Device. It keeps the first fault.
func (d *Device) Err() error {
	if code := d.gl.Call("getError").Int(); code != 0 && code != glContextLost {
		d.fail("WebGL error 0x" + strconv.FormatInt(int64(code), 16))
	}
	return d.err
}

func (d *Device) fail(text string) {
	if d.err == nil && !d.gl.Call("isContextLost").Bool() {
		d.err = errors.New(text)
	}
}

// Close implements render.Device. The context takes its resources with it.
func (d *Device) Close() {}

// Resize implements render.Device.
func (d *Device) Resize(width, height int) {
	d.width, d.height = width, height
	d.gl.Get("canvas").Set("width", width)
	d.gl.Get("canvas").Set("height", height)
}

// NewBuffer implements render.Device.
func (d *Device) NewBuffer(use render.BufferUse, size int) render.Handle {
	target := [...]int{render.Vertices: glArrayBuffer, render.Indices: glElementArrayBuffer, render.Uniforms: glUniformBuffer}[use]
	buffer := d.gl.Call("createBuffer")
	d.call.bindBuffer.Invoke(target, buffer)
	d.gl.Call("bufferData", target, size, glDynamicDraw)
	return d.resources.Add(resource{object: buffer, deleter: "deleteBuffer", target: target})
}

var internalFormats = [...]int{
	render.RGBA8: glRGBA8, render.RGBA8SRGB: glSRGB8Alpha8, render.RGBA16F: glRGBA16F, render.Depth: glDepthComponent24,
}

// NewTexture implements render.Device. Each texture carries the state of the
// one sampler that it is ever read with.
func (d *Device) NewTexture(spec render.TextureSpec) render.Handle {
	format := internalFormats[spec.Format]
	if spec.Samples > 1 {
		buffer := d.gl.Call("createRenderbuffer")
		d.gl.Call("bindRenderbuffer", glRenderbuffer, buffer)
		d.gl.Call("renderbufferStorageMultisample", glRenderbuffer, spec.Samples, format, spec.Width, spec.Height)
		return d.resources.Add(resource{object: buffer, deleter: "deleteRenderbuffer", target: glRenderbuffer, texture: spec})
	}
	texture, target := d.gl.Call("createTexture"), glTexture2D
	if spec.Layers > 0 {
		target = glTexture3D
	}
	d.call.bindTexture.Invoke(target, texture)
	if spec.Layers > 0 {
		d.gl.Call("texStorage3D", target, 1, format, spec.Width, spec.Height, spec.Layers)
	} else {
		d.gl.Call("texStorage2D", target, 1, format, spec.Width, spec.Height)
	}
	parameters := [][2]int{{glMinFilter, glLinear}, {glMagFilter, glLinear}, {glWrapS, glClampToEdge}, {glWrapT, glClampToEdge}, {glWrapR, glClampToEdge}}
	if spec.Format == render.Depth {
		parameters = append(parameters, [2]int{glCompareMode, glCompareRefToTexture}, [2]int{glCompareFunc, glLessEqual})
	}
	for _, parameter := range parameters {
		d.gl.Call("texParameteri", target, parameter[0], parameter[1])
	}
	return d.resources.Add(resource{object: texture, deleter: "deleteTexture", target: target, texture: spec})
}

// NewGroup implements render.Device.
func (d *Device) NewGroup(_ []render.Slot, resources []render.Handle) render.Handle {
	return d.resources.Add(resource{group: resources})
}

// NewPass implements render.Device.
func (d *Device) NewPass(spec render.PassSpec) render.Handle {
	r := resource{pass: spec, object: js.Null()}
	if !spec.ToScreen {
		size := d.resources.At(max(spec.Colour, spec.Depth)).texture
		r.width, r.height = size.Width, size.Height
		r.object, r.deleter = d.framebuffer(spec.Name, spec.Colour, spec.Depth), "deleteFramebuffer"
	}
	if spec.Resolve != 0 {
		r.resolve = d.framebuffer(spec.Name, spec.Resolve, 0)
	}
	return d.resources.Add(r)
}

func (d *Device) framebuffer(name string, colour, depth render.Handle) js.Value {
	framebuffer := d.gl.Call("createFramebuffer")
	d.call.bindFramebuffer.Invoke(glFramebuffer, framebuffer)
	attach := func(point int, handle render.Handle) {
		switch {
		case handle == 0:
		case d.resources.At(handle).target == glRenderbuffer:
			d.gl.Call("framebufferRenderbuffer", glFramebuffer, point, glRenderbuffer, d.resources.At(handle).object)
		default:
			d.gl.Call("framebufferTexture2D", glFramebuffer, point, glTexture2D, d.resources.At(handle).object, 0)
		}
	}
	attach(glColorAttachment0, colour)
	attach(glDepthAttachment, depth)
	if d.gl.Call("checkFramebufferStatus", glFramebuffer).Int() != glFramebufferComplete {
		d.fail("the targets of the " + name + " pass cannot be drawn to")
	}
	return framebuffer
}

// Release implements render.Device.
func (d *Device) Release(handle render.Handle) {
	r := d.resources.At(handle)
	if r.deleter != "" {
		d.gl.Call(r.deleter, r.object)
	}
	if r.pass.Resolve != 0 {
		d.gl.Call(r.deleter, r.resolve)
	}
	d.forgetInputs(handle)
	d.resources.Remove(handle)
}

func (d *Device) stage(data []byte) {
	if len(data) > d.stagingSize {
		d.stagingSize = (2*len(data) + 7) &^ 7
		d.staging = js.Global().Get("Uint8Array").New(d.stagingSize)
		d.stagingHalves = js.Global().Get("Uint16Array").New(d.staging.Get("buffer"))
	}
	js.CopyBytesToJS(d.staging, data)
}

// WriteBuffer implements render.Device.
func (d *Device) WriteBuffer(buffer render.Handle, offset int, data []byte) {
	r := d.resources.At(buffer)
	d.stage(data)
	d.call.bindBuffer.Invoke(r.target, r.object)
	d.call.bufferSubData.Invoke(r.target, offset, d.staging, 0, len(data))
}

// WriteTexture implements render.Device.
func (d *Device) WriteTexture(texture render.Handle, region render.Region, data []byte) {
	r := d.resources.At(texture)
	d.stage(data)
	kind, source := glUnsignedByte, d.staging
	if r.texture.Format == render.RGBA16F {
		kind, source = glHalfFloat, d.stagingHalves
	}
	d.call.bindTexture.Invoke(r.target, r.object)
	d.gl.Call("texSubImage3D", r.target, 0, region.X, region.Y, region.Z, region.Width, region.Height, region.Layers, glRGBA, kind, source)
}
