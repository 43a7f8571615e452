package looks

// The contact sheet shows every profile in order, each above its name. The
// look menu cuts its previews from the same picture.
const (
	SheetColumns     = 6
	SheetCellWidth   = 260
	SheetImageHeight = 156
	SheetCellHeight  = SheetImageHeight + 20
)

// SheetRows returns how many rows the contact sheet has.
func SheetRows() int { return (len(Profiles) + SheetColumns - 1) / SheetColumns }
