package render

import (
	"slices"

	"maschinenraum/gpu/scene"
)

// part is one of the lists of quads in a mesh.
type part int

const (
	partFaces part = iota
	partGlass
	partShadows
	partBeams
)

// uploaded is a mesh on the GPU.
type uploaded struct {
	faces, beams buffer
	quads        [4]struct{ first, count int }
	version      int
}

// geometry keeps the GPU's copy of everything that is drawn.
type geometry struct {
	indices   buffer
	chunks    []uploaded
	overlay   uploaded
	avatar    uploaded
	instances buffer
	avatars   int
}

func (g *geometry) upload(s *store, to *uploaded, mesh *scene.Mesh) {
	lists := [3][]scene.FaceVertex{mesh.Faces, mesh.Glass, mesh.Shadows}
	vertices := len(mesh.Faces) + len(mesh.Glass) + len(mesh.Shadows)
	to.faces.reserve(s, Vertices, vertices*faceLayout.Stride())
	first := 0
	for i, list := range lists {
		s.write(to.faces.handle, first*faceLayout.Stride(), bytesOf(list))
		to.quads[i].first, to.quads[i].count = first/4, len(list)/4
		first += len(list)
	}
	to.beams.reserve(s, Vertices, len(mesh.Beams)*beamLayout.Stride())
	s.write(to.beams.handle, 0, bytesOf(mesh.Beams))
	to.quads[partBeams].count = len(mesh.Beams) / 4
	g.indexQuads(s, max(vertices, len(mesh.Beams))/4)
}

const indexBytesPerQuad = 6 * 4

// indexQuads grows the one index buffer that all meshes share.
func (g *geometry) indexQuads(s *store, quads int) {
	if quads*indexBytesPerQuad <= g.indices.size {
		return
	}
	g.indices.reserve(s, Indices, 2*quads*indexBytesPerQuad)
	indices := make([]uint32, g.indices.size/4)
	for i := range indices {
		indices[i] = uint32(i/6*4) + [6]uint32{0, 1, 2, 2, 1, 3}[i%6]
	}
	s.write(g.indices.handle, 0, bytesOf(indices))
}

func (g *geometry) forgetRoom(s *store, chunks int) {
	for i := range g.chunks {
		g.chunks[i].faces.release(s)
		g.chunks[i].beams.release(s)
	}
	g.chunks = make([]uploaded, chunks)
}

func (g *geometry) update(s *store, f *Frame) {
	for i := range f.Room.Chunks {
		if chunk := &f.Room.Chunks[i]; chunk.Version != g.chunks[i].version {
			g.upload(s, &g.chunks[i], &chunk.Mesh)
			g.chunks[i].version = chunk.Version
		}
	}
	g.upload(s, &g.overlay, f.Overlay)
	if g.avatar.faces.handle == 0 {
		g.upload(s, &g.avatar, scene.AvatarMesh())
	}
	g.avatars = len(f.Avatars)
	g.instances.reserve(s, Vertices, g.avatars*avatarLayout.Stride())
	s.write(g.instances.handle, 0, bytesOf(f.Avatars))
}

func (u *uploaded) draw(s *store, p part, instances int) {
	quads := u.quads[p]
	if quads.count == 0 {
		return
	}
	vertices := u.faces.handle
	if p == partBeams {
		vertices = u.beams.handle
	}
	s.device.SetVertices(0, vertices)
	s.device.DrawIndexed(quads.first*6, quads.count*6, instances)
	s.stats.Draws++
}

// drawFixed draws one part of the overlay and of the chunks that a lens shows.
func (r *Renderer) drawFixed(spec *PipelineSpec, p part, lens *scene.Lens, instances int) {
	r.store.use(spec)
	for i := range slices.Backward(r.geometry.chunks) { // nearest first, in the standard view
		if r.room.Shows(&r.room.Chunks[i], lens) {
			r.geometry.chunks[i].draw(&r.store, p, instances)
		}
	}
	r.geometry.overlay.draw(&r.store, p, instances)
}

func (r *Renderer) drawAvatars(spec *PipelineSpec, p part) {
	if r.geometry.avatars > 0 {
		r.store.use(spec)
		r.device.SetVertices(1, r.geometry.instances.handle)
		r.geometry.avatar.draw(&r.store, p, r.geometry.avatars)
	}
}
