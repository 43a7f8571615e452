package world

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ChatLine returns a line as the room will show it, or why it cannot be said.
func ChatLine(text string) (string, error) {
	text = strings.TrimSpace(strings.Map(plainRune, text))
	if text == "" {
		return "", Refusal("There is nothing to say in an empty line.")
	}
	return text, checkText(text, MaxChatText, "A line")
}

// Plain returns a text on one line, which may be empty, or why it is too long.
func Plain(text string, limit int, subject string) (string, error) {
	text = strings.Join(strings.Fields(strings.Map(plainRune, text)), " ")
	return text, checkText(text, limit, subject)
}

// Label returns a name as it will be shown, or why it cannot be one.
func Label(text, subject string) (string, error) {
	text, err := Plain(text, MaxTitle, subject)
	if text == "" {
		return "", Refusal(subject + " cannot be empty.")
	}
	return text, err
}

// plainRune turns pasted breaks into spaces, and drops what would steer a
// terminal or reverse the text around it.
func plainRune(r rune) rune {
	switch {
	case r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029':
		return ' '
	case unicode.IsControl(r), r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
		return -1
	}
	return r
}

func checkText(text string, limit int, subject string) error {
	if !utf8.ValidString(text) || strings.Map(plainRune, text) != text {
		return Refusal(subject + " holds plain text only.")
	}
	if count := utf8.RuneCountInString(text); count > limit {
		return Refusal(subject + " holds at most " + strconv.Itoa(limit) +
			" characters, and this one has " + strconv.Itoa(count) + ".")
	}
	return nil
}
