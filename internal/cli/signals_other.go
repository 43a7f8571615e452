//go:build !unix

package cli

func outliveFileLimits() {}

func keepFilesPrivate() {}
