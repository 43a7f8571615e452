package views

// The forms of the account page, as its addresses name them.
const (
	ClaimForm      = "claim"
	SignInForm     = "sign-in"
	PassphraseForm = "passphrase"
	SignOutForm    = "sign-out"
)

// AccountView is somebody's nickname, or the ways to have one.
type AccountView struct {
	Assets
	Nick  string // the claimed one; a guest has none
	Typed string // for the nick's field
	Form  string // which is open
	Done  string // the form that has just worked
	Error string
}

// ResetView is the page of a reset link.
type ResetView struct {
	Assets
	Nick, Token, Error string
	Done               bool
}

var accountNotices = map[string]string{
	ClaimForm:      "The nickname is yours.",
	SignInForm:     "You are signed in.",
	PassphraseForm: "Your passphrase is changed, and your other devices are signed out.",
	SignOutForm:    "This browser is signed out.",
}
