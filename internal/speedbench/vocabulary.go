package speedbench

import "strings"

func list(items string) []string {
	return strings.Split(strings.Join(strings.Fields(items), " "), ", ")
}

var (
	roles = list(`customer, visitor, manager, clerk, librarian, nurse, teacher, student, driver, dispatcher, reviewer,
		publisher, tenant, landlord, buyer, seller, supplier, technician, planner, recruiter, candidate, coach, member,
		guest, pharmacist, broker, curator, moderator, treasurer, courier, surveyor, volunteer, subscriber, partner, user`)
	kinds = list(`draft, shared, monthly, weekly, yearly, private, public, regional, seasonal, recurring, corporate, digital,
		paper, foreign, local, team, family, project, travel, training, rental, repair, delivery, payroll, pension, tax,
		customs, safety, quality, research, marketing, sales, service, warehouse, garden, kitchen, clinic, school, library,
		harbour, freight, vehicle, building, fitness, concert, wedding, holiday, charity, bonus, backup`)
	things = list(`booking, ticket, contract, report, receipt, voucher, parcel, lesson, course, survey, claim, permit, quote,
		budget, payment, refund, shipment, timesheet, playlist, recipe, document, folder, message, reminder, review, profile,
		schedule, route, licence, certificate, lease, loan, donation, campaign, catalogue, bundle, template, dashboard,
		record, request, proposal, transfer, deposit, statement, subscription, membership, reservation, prescription,
		referral, checklist, manifest, tender, warranty, notice, badge, chart, form, plan, task, meeting`)
	fields = list(`title, name, summary, description, comment, reference, label, code, note, subject, nickname, caption,
		password, postcode, slogan, headline, signature, keyword, greeting, footer, remark, serial number, street, city`)
	amounts = list(`quantity, price, total, discount, rating, score, fee, balance, headcount, duration, margin, rate, tip, credit`)
	actions = list(`create, submit, approve, cancel, publish, archive, export, import, print, share, rename, delete, restore,
		renew, sign, review, assign, reject, download, upload, forward, merge, split, lock, unlock, schedule, confirm, edit`)
	reactions = list(`display, send, store, update, record, highlight, refresh, remove, generate, hide, queue, encrypt, validate`)
	states    = list(`active, locked, expired, approved, archived, signed, paid, overdue, published, verified, suspended,
		complete, empty, pending, cancelled, assigned, shared, closed`)
	places = list(`overview page, side panel, audit log, inbox, calendar, search results, home screen, activity feed,
		settings page, mobile app, weekly digest, print view, admin console, toolbar, history tab`)
	options = list(`email, post, phone, card, cash, invoice, bronze, silver, gold, daily, weekly, monthly, north, south,
		east, west, small, medium, large, PDF, CSV, XML, standard, express, economy`)
	benefits = list(`I save time, nothing gets lost, my team stays informed, I can plan ahead, we avoid mistakes,
		the books are right, I can work from home, our partners trust us, I meet my deadlines, the costs stay low`)
	vagueWords = list(`fast, intuitive, user-friendly, easy to use, robust, responsive, efficient, modern`)
)

// sentences are the patterns of criteria. A word in braces is drawn afresh, but for {role} and {thing}, which
// are those of the requirement.
var sentences = []string{
	"The {field} of the {thing} must be {low} to {high} characters long.",
	"The {thing} {field} must not exceed {high} characters.",
	"The {amount} of a {thing} must be between {low} and {high}.",
	"A {role} can {action} at most {low} {thing}s per day.",
	"The {place} shows the {thing} within {low} seconds.",
	"Delivery of the {thing} is free for totals of {high} EUR or more.",
	"WHEN the {role} {actions} the {thing} THEN the system SHALL {react} the {field} of the {other}.",
	"WHEN a {role} {actions} a {thing} THEN the system SHALL {react} the {other} in the {place}.",
	"IF the {thing} is {state} and the {other} is {state} THEN the system SHALL {react} the {field}.",
	"WHILE the {thing} is {state}, the system shall {react} the {other} in the {place}.",
	"If the {thing} is {state} or the {other} is {state}, the system {reacts} the {amount}.",
	"The {role} can {action} a {thing} unless the {other} is {state}.",
	"Given the {thing} is {state}, when the {role} {actions} the {other}, then the {place} shows the {field}.",
	"**Given** a {thing} that is {state}, **When** the {role} {actions} it, **Then** the system {reacts} the {other}.",
	"The {field} of the {thing} must be one of {option}, {option} or {option}.",
	"The {thing} lists its {field}, {amount} and {other} in the {place}.",
	"The system shall allow {role}s to {action} a {thing} from the {place}.",
	"The system MUST {react} the {field} of each {thing} in the {place}.",
	"The {place} {reacts} the `{code}` of the {thing} next to the {other}.",
	"The {field} of the {thing} is required.",
	"Only a {someone} can {action} a {thing}.",
	"A {role} can {action} the {thing} together with its {other}.",
	"The system shows the message \"{Other} is {state}\" when the {role} {actions} the {thing}.",
	"The {place} for the {thing} should be {vague}.",
}

// tables are criteria that end in a table.
var tables = []string{
	`The {amount} of the {thing} depends on the plan and the weight:

    | Plan    | Weight         | Fee        |
    | ------- | -------------- | ---------- |
    | basic   | up to 2 kg     | {low} EUR  |
    | basic   | over 2 kg      | {high} EUR |
    | premium | up to 2 kg     | {low} EUR  |
    | premium | over 2 kg      | {high} EUR |
`,
	`The status of the {thing} in the {place} changes as follows:

    | From     | Event                      | To       |
    | -------- | -------------------------- | -------- |
    | New      | the {role} submits it      | Open     |
    | Open     | the {someone} approves it  | Approved |
    | Open     | the {someone} rejects it   | Rejected |
`,
}
