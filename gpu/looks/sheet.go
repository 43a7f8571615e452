package looks

// The contact sheet shows every profile in order, each above its name. The
// look menu cuts its previews from the same picture.
const (
	SheetColumns     = 6
	SheetCellWidth   = 300
	SheetImageHeight = 180
	SheetCellHeight  = SheetImageHeight + 24
)

// SheetRows returns how many rows the contact sheet has.
func SheetRows() int { return (len(Profiles) + SheetColumns - 1) / SheetColumns }
