package scene

// goldenAngle spreads leaves so that none hides another.
const goldenAngle = 2.39996

func drawPlant(b *builder, p piece) {
	const leaves = 9
	b.column(edged(InkFurniture).glowing(0.6), Vec{}, 6, 0.15, 0, 0.22, 0.34)
	root := Vec{0, 0, 0.34}
	for i := range leaves {
		angle := float32(i)*goldenAngle + chance(p.seed(), 0)*fullTurn
		rise := float32(i) / (leaves - 1)
		reach := mix(0.56, 0.16, rise) * (0.85 + 0.3*chance(p.seed(), i))
		middle := flat.point(root.up(mix(0.26, 0.52, rise)), reach*0.55, angle)
		tip := flat.point(root.up(mix(0.2, 0.86, rise)), reach, angle)
		b.leaf(edged(p.ink).glowing(0.35+0.3*rise).weighing(0.85), root, middle, tip, 0.085)
	}
	b.shadow(Vec{}, 0.45, 0.45, 0.5)
}

func drawPalm(b *builder, p piece) {
	const joints, fronds = 5, 9
	b.column(edged(InkFurniture).glowing(0.6), Vec{}, 8, 0.22, 0, 0.3, 0.4)
	lean := chance(p.seed(), 1) * fullTurn
	crown := Vec{0, 0, 0.4}
	for i := range joints {
		part := float32(i+1) / joints
		next := flat.point(Vec{0, 0, 0.4 + 1.5*part}, 0.2*part*part, lean)
		b.loft(edged(inkWarm).glowing(0.35).weighing(0.75), flat.circle(crown, 0.04, 4), flat.circle(next, 0.065, 4))
		crown = next
	}
	for i := range fronds {
		angle := float32(i)*goldenAngle + lean
		rise := float32(i) / (fronds - 1)
		reach := mix(1, 0.6, rise)
		middle := flat.point(crown.up(mix(0.14, 0.4, rise)), reach*0.5, angle)
		tip := flat.point(crown.up(mix(-0.32, 0.34, rise)), reach, angle)
		frond := edged(p.ink).glowing(0.35 + 0.3*rise).weighing(0.85)
		b.leaf(frond, crown, middle, tip, 0.13)
		b.path(frond.fine(), crown, middle, tip)
	}
	b.shadow(Vec{}, 0.55, 0.55, 0.55)
}
