package interest

import (
	"cmp"
	"slices"
)

// treeDepth is how often the root is halved.
const treeDepth = 10

// Cluster stands in for a group of things.
type Cluster struct {
	At     Point // their mean
	Weight int
}

// Tree is a quadtree over a fixed square from the origin. Its things lie in
// Z order, so each node is a range of them, and sums give its middle at once.
type Tree struct {
	side   int32
	leaves []leaf
}

type leaf struct {
	code       uint32
	at         Point
	sumX, sumY int64 // of this one and those before it
}

// NewTree returns an empty tree. Things outside its square count as on the edge.
func NewTree(side int32) *Tree { return &Tree{side: side} }

// spread moves the low ten bits apart, to every other place.
func spread(x uint32) uint32 {
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

// Fill replaces what the tree holds.
func (t *Tree) Fill(things []Thing) {
	cell := func(x int32) uint32 {
		return spread(uint32(int64(min(max(x, 0), t.side-1)) << treeDepth / int64(t.side)))
	}
	t.leaves = t.leaves[:0]
	for _, thing := range things {
		t.leaves = append(t.leaves, leaf{code: cell(thing.At.X) | cell(thing.At.Y)<<1, at: thing.At})
	}
	slices.SortFunc(t.leaves, func(a, b leaf) int { return cmp.Compare(a.code, b.code) })
	var sumX, sumY int64
	for i := range t.leaves {
		l := &t.leaves[i]
		sumX, sumY = sumX+int64(l.at.X), sumY+int64(l.at.Y)
		l.sumX, l.sumY = sumX, sumY
	}
}

// Summary appends the crowd as seen from a point. A group is one cluster when
// its node's width over its distance is below theta, given in hundredths.
func (t *Tree) Summary(clusters []Cluster, from Point, theta int) []Cluster {
	return t.summarise(clusters, t.leaves, 0, from, int64(theta))
}

func (t *Tree) summarise(clusters []Cluster, group []leaf, depth int, from Point, theta int64) []Cluster {
	if len(group) == 0 {
		return clusters
	}
	first, last, count := &group[0], &group[len(group)-1], int64(len(group))
	middle := Point{int32((last.sumX - first.sumX + int64(first.at.X)) / count), int32((last.sumY - first.sumY + int64(first.at.Y)) / count)}
	// The width, made the distance at which it is just small enough.
	least := int64(t.side) * 100 / max(theta, 1) >> depth
	if count == 1 || depth == treeDepth || least < 1<<31 && least*least < from.Apart(middle) {
		return append(clusters, Cluster{middle, len(group)})
	}
	shift := 2 * (treeDepth - 1 - depth)
	for quarter := range uint32(4) {
		end, _ := slices.BinarySearchFunc(group, quarter+1, func(l leaf, quarter uint32) int { return cmp.Compare(l.code>>shift&3, quarter) })
		clusters, group = t.summarise(clusters, group[:end], depth+1, from, theta), group[end:]
	}
	return clusters
}
