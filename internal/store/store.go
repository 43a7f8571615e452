// Package store owns the DuckDB file: the event log, its snapshots and each
// room's small state. One goroutine does all the work, grouping writes into commits.
package store

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	fileName = "maschinenraum.duckdb"

	mostRowsPerCommit = 1024
	requestQueue      = 4096 // when full, a commit fails at once
	historyQueue      = 4096 // when full, the entry is dropped and counted

	// History waits this long for company, since nobody waits for it.
	historyDelay = 100 * time.Millisecond
	retryPeriod  = time.Second
)

var (
	errClosed = errors.New("the store is closed")
	errBehind = errors.New("the store's queue is full")
)

// Event is one row of the log. The store gives it its number.
type Event struct {
	Seq     int64
	Micros  int64
	Nick    string
	Actor   string
	Kind    string
	Payload string // JSON
}

// Commit is what is written for one room in one transaction.
type Commit struct {
	Room     string
	Events   []Event
	Snapshot string            // if not empty, the state after these events
	State    map[string]string // entries of room_state to set
}

// request is a commit, or else work that must see everything accepted before it.
type request struct {
	commit Commit
	work   func(*database) error
	answer chan error
}

// Store is an open data folder.
type Store struct {
	path string
	log  *slog.Logger

	gate     sync.RWMutex // keeps senders off the queues while they close
	closed   bool
	requests chan request
	history  chan Commit
	done     chan error

	dropped atomic.Int64
	failure atomic.Pointer[error]

	db *database // the writer's own; nil while failing
}

// Open opens or creates the database in a folder, and migrates it.
func Open(folder string, log *slog.Logger) (*Store, error) {
	if strings.Contains(folder, "?") {
		return nil, fmt.Errorf("DuckDB cannot use the data folder %s, which has a '?' in its name; choose another with --data or MR_DATA", folder)
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder %s (%w); choose another with --data or MR_DATA", folder, errors.Unwrap(err))
	}
	s := &Store{
		path:     filepath.Join(folder, fileName),
		log:      log,
		requests: make(chan request, requestQueue),
		history:  make(chan Commit, historyQueue),
		done:     make(chan error, 1),
	}
	var err error
	s.db, err = openDatabase(s.path)
	if err != nil && strings.Contains(err.Error(), "Could not set lock") {
		return nil, fmt.Errorf("the data folder %s is in use by another server; stop that one, or choose another folder with --data or MR_DATA", folder)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", s.path, err)
	}
	go s.write()
	return s, nil
}

// Commit returns once the rows are on disk.
func (s *Store) Commit(c Commit) error {
	return s.ask(request{commit: c})
}

// Note queues an event that nobody waits for.
func (s *Store) Note(room string, event Event) {
	s.gate.RLock()
	defer s.gate.RUnlock()
	if s.closed {
		return
	}
	select {
	case s.history <- Commit{Room: room, Events: []Event{event}}:
	default:
		s.dropped.Add(1)
	}
}

// Health returns why the store cannot write, or nil.
func (s *Store) Health() error {
	if failure := s.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Close writes all that was accepted, and closes the file.
func (s *Store) Close() error {
	s.gate.Lock()
	if s.closed {
		s.gate.Unlock()
		return nil
	}
	s.closed = true
	close(s.requests)
	s.gate.Unlock()
	return <-s.done
}

func (s *Store) ask(r request) error {
	r.answer = make(chan error, 1)
	if err := s.enqueue(r); err != nil {
		return err
	}
	return <-r.answer
}

func (s *Store) enqueue(r request) error {
	s.gate.RLock()
	defer s.gate.RUnlock()
	if s.closed {
		return errClosed
	}
	select {
	case s.requests <- r:
		return nil
	default:
		return errBehind
	}
}
