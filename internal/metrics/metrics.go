// Package metrics owns the figures that Prometheus reads.
package metrics

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"maschinenraum/internal/store"
	"maschinenraum/realtime/room"
)

const prefix = "maschinenraum_"

// Refusal is a reason for turning something away.
type Refusal string

// The reasons.
const (
	WrongKey           Refusal = "wrong_key"
	TooManyKeys        Refusal = "too_many_keys"
	TooManySockets     Refusal = "too_many_sockets"
	TooManyConnections Refusal = "too_many_connections"
)

// Metrics counts what happens, and serves that with what its sources say.
type Metrics struct {
	http.Handler
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
	refusals  *prometheus.CounterVec
	sockets   prometheus.Gauge
	opened    prometheus.Counter
}

// New returns metrics that ask their sources at each scrape.
func New(version string, stats func() store.Stats, headcounts func() []room.Headcount) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	ours := prometheus.WrapRegistererWithPrefix(prefix, registry)
	ours.MustRegister(prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		gauge(out, "build_info", "Always 1.", 1, "version", version)
		for _, count := range headcounts() {
			gauge(out, "people", "People in a room.", float64(count.People), "room", count.Room)
		}
		collectStore(out, stats())
	}))
	add := promauto.With(ours)
	m := &Metrics{
		Handler:   promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		requests:  add.NewCounterVec(prometheus.CounterOpts{Name: "http_requests_total", Help: "Requests answered."}, []string{"route", "status"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{Name: "http_request_seconds", Help: "Time to answer a request."}, []string{"route"}),
		refusals:  add.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Keys, sockets and connections turned away."}, []string{"reason"}),
		sockets:   add.NewGauge(prometheus.GaugeOpts{Name: "sockets", Help: "Open WebSockets."}),
		opened:    add.NewCounter(prometheus.CounterOpts{Name: "sockets_total", Help: "WebSockets asked for."}),
	}
	for _, reason := range []Refusal{WrongKey, TooManyKeys, TooManySockets, TooManyConnections} {
		m.refusals.WithLabelValues(string(reason)) // so that the first shows as a rise from 0
	}
	return m
}

// Answered counts a request. The route is a pattern, so that visitors cannot invent labels.
func (m *Metrics) Answered(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(route).Observe(took.Seconds())
}

// Refused counts a refusal.
func (m *Metrics) Refused(reason Refusal) {
	m.refusals.WithLabelValues(string(reason)).Inc()
}

// SocketOpened counts a socket until closed is called.
func (m *Metrics) SocketOpened() (closed func()) {
	m.opened.Inc()
	m.sockets.Inc()
	return m.sockets.Dec
}

func collectStore(out chan<- prometheus.Metric, s store.Stats) {
	var healthy, tended float64
	if s.Healthy {
		healthy = 1
	}
	if !s.LastUpkeep.IsZero() {
		tended = float64(s.LastUpkeep.Unix())
	}
	gauge(out, "store_healthy", "1 while the store can write.", healthy)
	gauge(out, "store_queue_depth", "Entries waiting for the writer.", float64(s.WaitingRequests), "queue", "requests")
	gauge(out, "store_queue_depth", "Entries waiting for the writer.", float64(s.WaitingHistory), "queue", "history")
	gauge(out, "store_lag_seconds", "How long the last commit's oldest row waited, or the writer has been held up.", s.Lag.Seconds())
	counter(out, "store_rows_total", "Rows committed.", s.Rows)
	counter(out, "store_failed_commits_total", "Commits that failed.", s.FailedCommits)
	counter(out, "store_dropped_history_total", "History entries that were not saved.", s.DroppedHistory)
	gauge(out, "archive_files", "Parquet files.", float64(s.Archive.Files))
	gauge(out, "archive_rows", "Rows in Parquet files.", float64(s.Archive.Rows))
	gauge(out, "archive_bytes", "Size of the Parquet files.", float64(s.Archive.Bytes))
	gauge(out, "archive_upkeep_timestamp_seconds", "When upkeep last succeeded.", tended)
	counter(out, "archive_upkeep_failures_total", "Rounds of upkeep that failed.", s.UpkeepFailures)

	buckets := map[float64]uint64{}
	for i, bound := range store.CommitBounds {
		buckets[bound.Seconds()] = uint64(s.CommitsWithin[i])
	}
	commits := prometheus.NewDesc("store_commit_seconds", "Time to write a group of commits.", nil, nil)
	out <- prometheus.MustNewConstHistogram(commits, uint64(s.Commits), s.CommitTime.Seconds(), buckets)
}

// gauge takes at most one label, as its name and its value.
func gauge(out chan<- prometheus.Metric, name, help string, value float64, label ...string) {
	half := len(label) / 2
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, label[:half], nil), prometheus.GaugeValue, value, label[half:]...)
}

func counter(out chan<- prometheus.Metric, name, help string, value int64) {
	out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, nil), prometheus.CounterValue, float64(value))
}
