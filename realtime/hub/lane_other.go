//go:build !unix

package hub

const writesAtOnce = false

func writeNow(uintptr, []byte) int { return 0 }
