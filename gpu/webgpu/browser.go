//go:build js

package webgpu

import (
	"errors"
	"syscall/js"
	"unsafe"

	"maschinenraum/gpu/render"
)

// Device is a browser's WebGPU device. It records frames through the imports
// of static/js/webgpu.js, which allocate nothing.
type Device struct {
	bridge, gpu  js.Value
	caps         render.Caps
	screenFormat string
	resources    render.Table[resource]
	modules      map[*render.Module]js.Value
	layouts      map[string]js.Value
}

// Open takes over the device that the bridge has made for its canvas.
func Open(bridge js.Value) *Device {
	gpu := bridge.Get("device")
	limits := gpu.Get("limits")
	caps := capsOf(limits.Get("maxTextureDimension2D").Int(), limits.Get("maxTextureDimension3D").Int())
	caps.Software = bridge.Get("software").Bool()
	return &Device{
		bridge: bridge, gpu: gpu, caps: caps, screenFormat: bridge.Get("format").String(),
		modules: map[*render.Module]js.Value{}, layouts: map[string]js.Value{},
	}
}

// Caps implements render.Device.
func (d *Device) Caps() render.Caps { return d.caps }

// NewPass implements render.Device.
func (d *Device) NewPass(spec render.PassSpec) render.Handle {
	return d.add(resource{object: js.ValueOf(d.describePass(spec))})
}

func (d *Device) describePass(spec render.PassSpec) map[string]any {
	pass := map[string]any{"label": spec.Name, "toScreen": spec.ToScreen}
	if spec.IsCompute() {
		return pass
	}
	view := func(handle render.Handle) js.Value { return d.resources.At(handle).view }
	colours := []any{}
	if spec.Colour != 0 || spec.ToScreen {
		colour := map[string]any{"loadOp": "clear", "storeOp": "store"}
		if spec.Colour != 0 {
			colour["view"] = view(spec.Colour)
		}
		if spec.Keep {
			colour["loadOp"] = "load"
		}
		if spec.Resolve != 0 {
			colour["resolveTarget"], colour["storeOp"] = view(spec.Resolve), "discard"
		}
		colours = append(colours, colour)
	}
	pass["colorAttachments"] = colours
	if spec.Depth != 0 {
		depth := map[string]any{"view": view(spec.Depth), "depthLoadOp": "clear", "depthStoreOp": "store", "depthClearValue": 1}
		if len(colours) > 0 { // only the sun's depth is read again
			depth["depthStoreOp"] = "discard"
		}
		pass["depthStencilAttachment"] = depth
	}
	return pass
}

// Release implements render.Device.
func (d *Device) Release(handle render.Handle) {
	d.bridge.Call("release", uint32(handle))
	d.resources.Remove(handle)
}

// Close implements render.Device.
func (d *Device) Close() { d.bridge.Call("close") }

// Resize implements render.Device.
func (d *Device) Resize(width, height int) { d.bridge.Call("resize", width, height) }

// Err implements render.Device. A browser reports faults some time after the call.
func (d *Device) Err() error {
	if fault := d.bridge.Get("fault").String(); fault != "" {
		return errors.New("drawing: " + fault)
	}
	return nil
}

// Timings implements render.Device.
func (d *Device) Timings() []render.Timing {
	var timings []render.Timing
	passes := d.bridge.Call("timings")
	for i := range passes.Length() {
		timings = render.AddTiming(timings, passes.Index(i).Get("pass").String(), passes.Index(i).Get("millis").Float())
	}
	return timings
}

// WriteBuffer implements render.Device.
func (*Device) WriteBuffer(buffer render.Handle, offset int, data []byte) {
	writeBuffer(uint32(buffer), uint32(offset), unsafe.Pointer(unsafe.SliceData(data)), uint32(len(data)))
}

// WriteTexture implements render.Device.
func (d *Device) WriteTexture(texture render.Handle, r render.Region, data []byte) {
	rowBytes := r.Width * texelSize(d.resources.At(texture).format)
	writeTexture(uint32(texture), unsafe.Pointer(unsafe.SliceData(data)), uint32(rowBytes),
		uint32(r.X), uint32(r.Y), uint32(r.Z), uint32(r.Width), uint32(r.Height), uint32(r.Layers))
}

// Begin implements render.Device.
func (*Device) Begin(pass render.Handle) { begin(uint32(pass)) }

// SetPipeline implements render.Device.
func (*Device) SetPipeline(pipeline render.Handle) { setPipeline(uint32(pipeline)) }

// SetGroup implements render.Device.
func (*Device) SetGroup(group render.Handle) { setGroup(uint32(group)) }

// SetVertices implements render.Device.
func (*Device) SetVertices(slot int, buffer render.Handle) { setVertices(uint32(slot), uint32(buffer)) }

// SetIndices implements render.Device.
func (*Device) SetIndices(buffer render.Handle) { setIndices(uint32(buffer)) }

// Draw implements render.Device.
func (*Device) Draw(vertices int) { draw(uint32(vertices)) }

// DrawIndexed implements render.Device.
func (*Device) DrawIndexed(first, count, instances int) {
	drawIndexed(uint32(first), uint32(count), uint32(instances))
}

// Dispatch implements render.Device.
func (*Device) Dispatch(x, y, z int) { dispatch(uint32(x), uint32(y), uint32(z)) }

// End implements render.Device.
func (*Device) End() { end() }

// Submit implements render.Device.
func (*Device) Submit() { submit() }

//go:wasmimport webgpu writeBuffer
//go:noescape
func writeBuffer(buffer, offset uint32, data unsafe.Pointer, size uint32)

//go:wasmimport webgpu writeTexture
//go:noescape
func writeTexture(texture uint32, data unsafe.Pointer, rowBytes, x, y, z, width, height, layers uint32)

//go:wasmimport webgpu begin
func begin(pass uint32)

//go:wasmimport webgpu setPipeline
func setPipeline(pipeline uint32)

//go:wasmimport webgpu setGroup
func setGroup(group uint32)

//go:wasmimport webgpu setVertices
func setVertices(slot, buffer uint32)

//go:wasmimport webgpu setIndices
func setIndices(buffer uint32)

//go:wasmimport webgpu draw
func draw(vertices uint32)

//go:wasmimport webgpu drawIndexed
func drawIndexed(first, count, instances uint32)

//go:wasmimport webgpu dispatch
func dispatch(x, y, z uint32)

//go:wasmimport webgpu end
func end()

//go:wasmimport webgpu submit
func submit()
