package parse

// Columns names the table headers that hold each part of a requirement, for
// tables whose headers are not among the usual ones. Case does not matter. An
// empty field leaves that part to the usual names.
type Columns struct {
	ID, Title, Description, Criteria, Priority string
}
