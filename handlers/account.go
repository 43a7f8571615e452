package handlers

import (
	"errors"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"maschinenraum/engine/world"
	"maschinenraum/internal/accounts"
	"maschinenraum/views"
)

const errMistyped world.Refusal = "The two passphrases are not the same."

// routeAccount adds claiming a nick, and signing in and out.
func (s *Server) routeAccount(e *echo.Echo) {
	e.GET("/account", s.withPass(s.showAccount))
	e.POST("/account/claim", s.accountForm(views.ClaimForm, s.claimNick))
	e.POST("/account/sign-in", s.accountForm(views.SignInForm, s.signInByForm))
	e.POST("/account/passphrase", s.accountForm(views.PassphraseForm, s.changePassphrase))
	e.POST("/account/sign-out", s.accountForm(views.SignOutForm, s.signOut))
	// The link comes from the host, and may be opened in a browser that has never had the access key.
	e.GET("/account/reset", s.showReset)
	e.POST("/account/reset", s.resetPassphrase)
}

// withPass gives a route the pass of a visitor who may enter.
func (s *Server) withPass(route func(echo.Context, accounts.Pass) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		pass, err := s.admitted(c)
		if err != nil {
			return err
		}
		return route(c, pass)
	}
}

// fromPanel tells a request by the shell, which takes a page's inside alone, and refusals as JSON.
func fromPanel(c echo.Context) bool { return accepts(c, "application/json") }

// pageOrPanel answers with the inside of a panel, or with that in a page of its own.
func (s *Server) pageOrPanel(c echo.Context, status int, frame views.PostFrame, inside templ.Component) error {
	if fromPanel(c) {
		return page(c, status, inside)
	}
	frame.Assets = s.Assets.Assets
	return page(c, status, views.PostPage(frame, inside))
}

// refusalOf returns the status and words of an error that is meant for people.
func refusalOf(err error) (status int, text string, refused bool) {
	known, refused := errors.AsType[*echo.HTTPError](worded(err))
	if !refused {
		return 0, "", false
	}
	text, _ = known.Message.(string)
	return known.Code, text, true
}

// typedIn returns a field as it can be shown again.
func typedIn(c echo.Context, name string) string {
	return strings.ToValidUTF8(c.FormValue(name), "\ufffd")
}

func (s *Server) accountView(c echo.Context, pass accounts.Pass) views.AccountView {
	v := views.AccountView{Assets: s.Assets.Assets, Typed: typedIn(c, "nick"), Form: c.QueryParam("form")}
	v.Nick, _ = s.Accounts.NickOf(pass.Actor)
	if _, claimed := s.Accounts.Find(v.Typed); claimed && v.Form == "" {
		v.Form = views.SignInForm
	}
	return v
}

func (s *Server) accountPage(c echo.Context, status int, pass accounts.Pass, v views.AccountView) error {
	frame := views.PostFrame{Title: "Your nickname", Here: "/account", Unread: s.Letters.Unread(pass.Actor)}
	return s.pageOrPanel(c, status, frame, views.Account(v))
}

func (s *Server) showAccount(c echo.Context, pass accounts.Pass) error {
	v := s.accountView(c, pass)
	v.Done = c.QueryParam("done")
	return s.accountPage(c, http.StatusOK, pass, v)
}

// accountForm runs a form's change. If that is refused, the form comes back with the reason.
func (s *Server) accountForm(form string, change func(echo.Context, accounts.Pass) error) echo.HandlerFunc {
	return s.withPass(func(c echo.Context, pass accounts.Pass) error {
		err := change(c, pass)
		if err == nil {
			return c.Redirect(http.StatusSeeOther, s.Assets.Base+"/account?done="+form)
		}
		status, text, refused := refusalOf(err)
		if !refused || fromPanel(c) {
			return worded(err)
		}
		v := s.accountView(c, pass)
		v.Form, v.Error = form, text
		return s.accountPage(c, status, pass, v)
	})
}

// newPassphrase holds a passphrase to its repetition, if the form has one. Nobody can be sent a reminder.
func newPassphrase(c echo.Context) (string, error) {
	passphrase := c.Request().PostFormValue("passphrase")
	if again, asked := c.Request().PostForm["again"]; asked && again[0] != passphrase {
		return "", errMistyped
	}
	return passphrase, nil
}

func (s *Server) claimNick(c echo.Context, pass accounts.Pass) error {
	if err := s.barred(c, pass); err != nil {
		return err
	}
	nick, _, err := accounts.Nick(c.FormValue("nick"))
	if err == nil {
		err = s.claimable(pass.Actor, nick)
	}
	if err != nil {
		return err
	}
	passphrase, err := newPassphrase(c)
	if err != nil {
		return err
	}
	if err := s.Accounts.Claim(c.Request().Context(), pass, addressOf(c), nick, passphrase); err != nil {
		return err
	}
	s.hand(c, pass)
	return nil
}

func (s *Server) signInByForm(c echo.Context, pass accounts.Pass) error {
	_, err := s.signIn(c, pass, c.FormValue("nick"), c.Request().PostFormValue("passphrase"))
	return err
}

func (s *Server) changePassphrase(c echo.Context, pass accounts.Pass) error {
	if err := s.barred(c, pass); err != nil { // it would make strangers of the other devices
		return err
	}
	passphrase, err := newPassphrase(c)
	if err != nil {
		return err
	}
	return s.Accounts.ChangePassphrase(c.Request().Context(), pass, addressOf(c), c.Request().PostFormValue("old"), passphrase)
}

func (s *Server) signOut(c echo.Context, pass accounts.Pass) error {
	if err := s.barred(c, pass); err != nil {
		return err
	}
	if err := s.Accounts.SignOut(pass); err != nil {
		return err
	}
	s.hand(c, s.Gate.Stranger(pass))
	return nil
}

func (s *Server) resetView(c echo.Context) (views.ResetView, error) {
	token := c.FormValue("token")
	account, err := s.Accounts.Resetting(token)
	return views.ResetView{Assets: s.Assets.Assets, Nick: account.Nick, Token: token}, worded(err)
}

func (s *Server) showReset(c echo.Context) error {
	v, err := s.resetView(c)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.AccountReset(v))
}

func (s *Server) resetPassphrase(c echo.Context) error {
	v, err := s.resetView(c)
	if err != nil {
		return err
	}
	status := http.StatusOK
	if err := s.useReset(c, v.Token); err == nil {
		v.Done = true
	} else if code, text, refused := refusalOf(err); refused {
		status, v.Error = code, text
	} else {
		return err
	}
	return page(c, status, views.AccountReset(v))
}

func (s *Server) useReset(c echo.Context, token string) error {
	pass := s.passOf(c)
	if err := s.barred(c, pass); err != nil {
		return err
	}
	passphrase, err := newPassphrase(c)
	if err != nil {
		return err
	}
	owner, err := s.Accounts.Reset(c.Request().Context(), pass, addressOf(c), token, passphrase)
	if err == nil {
		s.hand(c, s.Gate.Carry(pass, owner))
	}
	return err
}
