//go:build unix

package cli

import (
	"os/signal"
	"syscall"
)

// outliveFileLimits turns a file-size limit into a failed write, which the
// store recovers from. Raised on one of DuckDB's threads, the signal would end the process.
func outliveFileLimits() { signal.Ignore(syscall.SIGXFSZ) }

// keepFilesPrivate hides the keys and the chat from other users, even in a data folder that they can list.
func keepFilesPrivate() { syscall.Umask(0o077) }
