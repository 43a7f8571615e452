package handlers

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"maschinenraum/internal/accounts"
	"maschinenraum/internal/letters"
	"maschinenraum/views"
)

// routeLetters adds the post. Each page is also the inside of the room's panel.
func (s *Server) routeLetters(e *echo.Echo) {
	e.GET("/letters", s.withPass(s.showBox(letters.Inbox)))
	e.GET("/letters/sent", s.withPass(s.showBox(letters.Sent)))
	e.GET("/letters/unread", s.withPass(s.countUnread))
	e.GET("/letters/write", s.withPass(s.showDraft))
	e.POST("/letters/write", s.withPass(s.sendLetter))
	e.POST("/letters/delete", s.withPass(s.deleteLetters))
	e.GET("/letters/:id", s.withPass(s.showLetter))
	e.POST("/letters/:id/report", s.withPass(s.reportLetter))
}

// numberIn returns 0 for what is no number, which names no letter and no page.
func numberIn(text string) int64 {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return number
}

func letterFault(err error) error {
	if errors.Is(err, letters.ErrNoLetter) {
		return echo.NewHTTPError(http.StatusNotFound, "You have no such letter. It may have been deleted, or you may need to sign in.")
	}
	return worded(err)
}

func (s *Server) postView(c echo.Context, pass accounts.Pass) views.PostView {
	v := views.PostView{Assets: s.Assets.Assets, Unread: s.Letters.Unread(pass.Actor), Done: c.QueryParam("done")}
	v.Nick, _ = s.Accounts.NickOf(pass.Actor)
	return v
}

func (s *Server) lettersPage(c echo.Context, status int, v views.PostView, inside templ.Component) error {
	return s.pageOrPanel(c, status, views.PostFrame{Title: "Letters", Here: "/letters", Unread: v.Unread}, inside)
}

func (s *Server) countUnread(c echo.Context, pass accounts.Pass) error {
	return c.JSON(http.StatusOK, map[string]int{"unread": s.Letters.Unread(pass.Actor)})
}

func (s *Server) showBox(box letters.Box) func(echo.Context, accounts.Pass) error {
	return func(c echo.Context, pass accounts.Pass) error {
		v := s.postView(c, pass) // first, so that a letter that comes meanwhile changes the count that the page watches
		listed, err := s.Letters.List(c.Request().Context(), pass.Actor, box, int(numberIn(c.QueryParam("page"))))
		if err != nil {
			return worded(err)
		}
		return s.lettersPage(c, http.StatusOK, v, views.LetterBox(v, box, listed))
	}
}

func draftOf(c echo.Context) letters.Draft {
	return letters.Draft{From: typedIn(c, "from"), To: typedIn(c, "to"), Text: typedIn(c, "text"), Answers: numberIn(c.FormValue("answers"))}
}

func (s *Server) showDraft(c echo.Context, pass accounts.Pass) error {
	v := s.postView(c, pass)
	return s.lettersPage(c, http.StatusOK, v, views.LetterDraft(v, draftOf(c)))
}

func (s *Server) sendLetter(c echo.Context, pass accounts.Pass) error {
	// The guards have read only the other kind of form.
	if err := c.Request().ParseMultipartForm(largestBody); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return echo.NewHTTPError(http.StatusBadRequest, "The letter did not arrive whole. Go back, and send it again.")
	}
	draft := draftOf(c)
	err := s.barred(c, pass)
	if err == nil {
		_, err = s.Letters.Send(pass.Actor, addressOf(c), draft)
	}
	if err == nil {
		s.hand(c, pass) // a guest may have had none
		return c.Redirect(http.StatusSeeOther, s.Assets.Base+"/letters/sent?done=sent")
	}
	status, text, refused := refusalOf(err)
	if !refused || fromPanel(c) {
		return worded(err)
	}
	v := s.postView(c, pass)
	v.Error = text
	return s.lettersPage(c, status, v, views.LetterDraft(v, draft))
}

func (s *Server) showLetter(c echo.Context, pass accounts.Pass) error {
	return s.letterPage(c, pass, http.StatusOK, "")
}

func (s *Server) letterPage(c echo.Context, pass accounts.Pass, status int, refusal string) error {
	letter, err := s.Letters.Read(c.Request().Context(), pass.Actor, numberIn(c.Param("id")))
	if err != nil {
		return letterFault(err)
	}
	v := s.postView(c, pass)
	v.Error = refusal
	return s.lettersPage(c, status, v, views.LetterOpen(v, letter, s.Letters.Report != nil, typedIn(c, "reason")))
}

func (s *Server) reportLetter(c echo.Context, pass accounts.Pass) error {
	id := numberIn(c.Param("id"))
	if _, err := s.visitor(c); err != nil { // the muted may still complain
		return err
	}
	err := s.Letters.Denounce(c.Request().Context(), pass.Actor, id, c.FormValue("reason"))
	if err == nil {
		return c.Redirect(http.StatusSeeOther, s.Assets.Base+views.LetterPath(id)+"?done=reported")
	}
	if status, text, refused := refusalOf(err); refused && !fromPanel(c) {
		return s.letterPage(c, pass, status, text)
	}
	return letterFault(err)
}

func (s *Server) deleteLetters(c echo.Context, pass accounts.Pass) error {
	back := s.Assets.Base + "/letters"
	if c.FormValue("box") == "sent" {
		back += "/sent"
	}
	back += "?page=" + strconv.FormatInt(max(numberIn(c.FormValue("page")), 1), 10)
	var ids []int64
	for _, id := range c.Request().PostForm["id"] {
		ids = append(ids, numberIn(id))
	}
	if len(ids) == 0 {
		return c.Redirect(http.StatusSeeOther, back+"&done=nothing")
	}
	if err := s.Letters.Delete(pass.Actor, ids...); err != nil {
		return letterFault(err)
	}
	return c.Redirect(http.StatusSeeOther, back+"&done=deleted")
}
