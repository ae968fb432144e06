package ground_test

import (
	"cmp"
	"fmt"
	"html"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// library is an application whose markup helps little: it has no test IDs, no required fields and no
// aria-invalid, it refuses with the status 200, and a user name can be taken once.
type library struct {
	// longestName is 12 where the application is sound.
	longestName int
	// problemClass is that of the sentence which refuses a registration. The default is "form-error".
	problemClass string
	// hasClubs adds a form in a dialog, with a filter and a page that have its words.
	hasClubs bool
	// returnsCrash makes a return fail with a server error.
	returnsCrash bool

	mutex   sync.Mutex
	members []string
	writes  int
}

const shelves = `<h1>Shelves</h1><input placeholder="Search the shelves">
<label>Genre <select><option value="">All<option>Fiction<option>Poetry</select></label>
<table><thead><tr><th>Book<th>State<td></thead><tbody>%s</tbody></table>
<script>oninput = () => { for (const row of document.querySelectorAll('tbody tr'))
  row.hidden = !row.cells[0].textContent.toLowerCase().includes(document.querySelector('input').value) || !row.dataset.genre.includes(document.querySelector('select').value) }</script>`

const registration = `<h1>Join us</h1>%s<form method=post novalidate>
<label>User name <input name=user></label> <label>Age <input name=age inputmode=numeric></label>
<label>Password <input type=password name=secret></label> <label>Repeat password <input type=password name=again></label>
<fieldset><legend>Branch</legend><label><input type=radio name=branch value=n> North</label><label><input type=radio name=branch value=s> South</label></fieldset>
<label>Invitation code <input name=code></label>
<label><input type=checkbox name=rules> I accept the house rules</label> <button>Register</button></form>`

const suggestions = `<h1>Suggest a book</h1><div><input aria-label=Title maxlength=20> <button>Suggest</button></div><p id=reply></p>
<script>document.querySelector('main button').onclick = async () => {
  reply.textContent = await (await fetch('/ideas', {method: 'POST', body: new URLSearchParams({title: document.querySelector('input').value})})).text() }</script>`

const clubs = `<h1>Club list</h1><input placeholder="Filter by owner"><button>Export</button><button onclick="box.showModal()">New club</button><ul id=list></ul>
<dialog id=box><label>Owner <input id=owner></label><p class=error id=problem></p><button onclick="save()">Save</button></dialog>
<script>function save() { problem.textContent = owner.value ? '' : 'Whose is it?'; if (owner.value) { list.innerHTML += '<li>A club'; owner.value = ''; box.close() } }</script>`

func (l *library) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	cookie, err := r.Cookie("loans")
	isMember, posts := err == nil, r.Method == http.MethodPost
	var loans []string
	if isMember {
		loans = strings.Fields(strings.ReplaceAll(cookie.Value, "-", " "))
	}
	if posts || r.URL.Path == "/approve" {
		l.writes++
	}
	goOn := func(to string) {
		http.SetCookie(w, &http.Cookie{Name: "loans", Value: "-" + strings.Join(loans, "-"), Path: "/"})
		http.Redirect(w, r, to, http.StatusSeeOther)
	}
	main := ""
	switch path := r.URL.Path; {
	case path == "/":
		main = shelvesFor(isMember)
	case path == "/about":
		main = "<h1>About us</h1><p>We open at nine.</p>"
	case path == "/session" && posts && r.FormValue("user") == "mira" && r.FormValue("secret") == "quiet-shelf-7":
		goOn("/loans")
	case path == "/session":
		main = `<h1>Members</h1><form method=post><input name=user placeholder=Username> <input name=secret type=password placeholder=Password> <input type=submit value="Log in"></form>`
		if posts {
			main += "<p>No such member</p>"
		}
	case path == "/clubs" && l.hasClubs:
		main = clubs
	case path == "/mine" && l.hasClubs:
		main = `<h1>My club</h1><input placeholder=Number>`
	case path == "/join":
		main = l.join(r)
	case !isMember:
		http.Redirect(w, r, "/session", http.StatusSeeOther)
	case path == "/borrow":
		loans = append(loans, r.FormValue("book"))
		goOn("/")
	case path == "/return" && l.returnsCrash:
		http.Error(w, "crashed", http.StatusInternalServerError)
	case path == "/return":
		loans = slices.DeleteFunc(loans, func(book string) bool { return book == r.FormValue("book") })
		goOn("/loans")
	case path == "/loans":
		main = loansPage(loans)
	case path == "/ideas" && posts && r.FormValue("title") == "":
		fmt.Fprint(w, "Give a title")
	case path == "/ideas" && posts:
		fmt.Fprint(w, "Thanks for "+html.EscapeString(r.FormValue("title")))
	case path == "/ideas":
		main = suggestions
	default:
		http.NotFound(w, r)
	}
	menu := `<a href=/session>Log in</a> <a href=/join>Join</a>`
	if isMember {
		menu = fmt.Sprintf(`<a href=/ideas>Ideas</a> <span>Loan count: %d</span> <form method=post action=/leave><button>Log out</button></form>`, len(loans))
	}
	if l.hasClubs {
		menu = `<a href=/mine>My club</a> <a href=/clubs>Club list</a>`
	}
	if main != "" {
		fmt.Fprintf(w, `<!doctype html><title>Reading room</title><link rel=icon href="data:,"><nav><a href=/>Shelves</a> <a href=/loans>Loans</a> <a href=/about>About</a> %s</nav><main>%s</main>`, menu, main)
	}
}

func bookButton(action, label, book string) string {
	return fmt.Sprintf(`<form method=post action=%s onsubmit="return %t || confirm('Sure?')"><button name=book value=%q>%s</button></form>`, action, label != "Return", html.EscapeString(book), label)
}

func shelvesFor(isMember bool) string {
	rows := ""
	for _, book := range [][3]string{{"Dune", "Fiction", "In"}, {"Emma", "Fiction", "On loan"}, {"Odes", "Poetry", "In"}} {
		if rows += fmt.Sprintf("<tr data-genre=%s><td>%s<td>%s<td>", book[1], book[0], book[2]); isMember && book[2] == "In" {
			rows += bookButton("/borrow", "Borrow", book[0])
		}
	}
	return fmt.Sprintf(shelves, rows)
}

func loansPage(loans []string) string {
	page := "<h1>Your loans</h1>"
	for _, book := range loans {
		page += "<div class=loan><b>" + html.EscapeString(book) + "</b>" + bookButton("/return", "Return", book) + "</div>"
	}
	if len(loans) == 0 {
		page += "<p>You have no loans.</p>"
	}
	return page
}

func (l *library) join(r *http.Request) string {
	var problem string
	user := r.FormValue("user")
	switch age, _ := strconv.Atoi(r.FormValue("age")); {
	case r.Method != http.MethodPost:
		return fmt.Sprintf(registration, "")
	case len(user) < 3 || len(user) > l.longestName || slices.Contains(l.members, user):
		problem = "Pick another user name"
	case age < 16:
		problem = "We lend from the age of 16"
	case r.FormValue("secret") == "" || r.FormValue("secret") != r.FormValue("again"):
		problem = "The passwords differ"
	case r.FormValue("branch") == "":
		problem = "Which branch?"
	case r.FormValue("code") != "":
		problem = "We gave out no such invitation"
	case r.FormValue("rules") == "":
		problem = "The house rules apply to all"
	default:
		l.members = append(l.members, user)
		return "<h1>Welcome</h1>"
	}
	return fmt.Sprintf(registration, "<p class="+cmp.Or(l.problemClass, "form-error")+">"+problem+"</p>")
}
