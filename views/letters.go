package views

import (
	"context"
	"io"
	"strconv"

	"github.com/a-h/templ"

	"maschinenraum/internal/letters"
)

// A field stops here, so that even a letter that is too long fits in a request, and comes back with the reason.
const longestTypedLetter = 5000

// PostFrame is the page around letters, or around one's nickname.
type PostFrame struct {
	Assets
	Title, Here string
	Unread      int
}

// PostView is what every view of letters knows.
type PostView struct {
	Assets
	Nick   string // the claimed one; a guest has none
	Unread int
	Done   string // what the form before did
	Error  string
}

var letterNotices = map[string]string{
	"sent":     "Your letter is sent.",
	"deleted":  "Deleted.",
	"nothing":  "Tick the letters to delete first.",
	"reported": "Reported. The moderators can now read this letter.",
}

// LetterPath returns a letter's address, to follow the base path.
func LetterPath(id int64) string { return "/letters/" + strconv.FormatInt(id, 10) }

func boxPath(box letters.Box) string {
	if box == letters.Sent {
		return "/letters/sent"
	}
	return "/letters"
}

func boxName(box letters.Box) string {
	if box == letters.Sent {
		return "sent"
	}
	return "inbox"
}

func (v PostView) boxPage(box letters.Box, number int) string {
	return v.Base + boxPath(box) + "?page=" + strconv.Itoa(number)
}

func letterPartner(l letters.Letter) string {
	if l.Box == letters.Sent {
		return "to " + l.To
	}
	return "from " + l.From
}

func letterText(l letters.Letter) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error { return l.WriteHTML(w) })
}
