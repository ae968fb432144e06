package identity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/identity"
)

func TestSameMeaning(t *testing.T) {
	for texts, same := range map[[2]string]bool{
		{"The pasword is required", "The password is required."}:   true,
		{"teh user recieves a mail", "The user receives the mail"}: true,
		{"The system SHALL log it", "the system must log it"}:      true,
		{"seperate lists", "separate lists"}:                       true,
		{"the user's cart", "the user’s cart"}:                     true,
		{"A user has 8 charaters", "The user has 8 characters"}:    true,
		{"tell the employee", "tell the employer"}:                 false,
		{"tell the inviters", "tell the invitees"}:                 false,
		{"show the contact", "show the contract"}:                  false,
		{"It is unlocked", "It is unblocked"}:                      false,
		{"use https", "use http"}:                                  false,
		{"call /users", "call /user"}:                              false,
		{"call /acounts/1", "call /accounts/1"}:                    false,
		{"delete the record", "delete the records"}:                false,
		{"up to 5 MB", "up to 5 Mb"}:                               false,
		{"on plan A", "on plan"}:                                   false,
		{"The card is shown", "The cart is shown"}:                 false,
		{"It locks the user", "It blocks the user"}:                false,
		{"It activates it", "It deactivates it"}:                   false,
		{"It is now shown", "It is not shown"}:                     false,
		{"It is shown", "It is not shown"}:                         false,
		{"within 100000 ms", "within 100001 ms"}:                   false,
		{"age > 18", "age >= 18"}:                                  false,
		{"above -5", "above 5"}:                                    false,
		{`It shows "Wellcome"`, `It shows "Welcome"`}:              false,
		{"注文を表示する", "注文を削除する"}:                                     false,
	} {
		_, found := identity.Typos(texts[0], texts[1])
		assert.Equal(t, same, found, texts)
		var glossary identity.Glossary
		assert.Equal(t, same, glossary.Read(texts[0]).SameMeaning(glossary.Read(texts[1])), texts)
	}
}
