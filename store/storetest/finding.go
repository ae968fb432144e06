package storetest

import (
	"context"
	"fmt"
	"strings"

	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

func ranking(t *trial) {
	t.save(
		newCase("one", "Sign in", "the user enters the password", "the account opens"),
		newCase("steps", "Recovery", "the user resets the password", "a link is sent"),
		newCase("none", "Checkout", "the user pays", "the order is placed"),
		newCase("title", "Resetting passwords", "the user asks", "a link is sent"),
	)
	equal(t, "the order", "title steps one", t.found(t.store, "the PASSWORD is reset", 0))
	equal(t, "a limit", "title", t.found(t.store, "password reset", 1))
	equal(t, "an unknown word among others", "none", t.found(t.store, "zebra orders", 0))
	equal(t, "no words", "", t.found(t.store, " the ?! ", 0))
	t.ok(t.store.Patterns().Save(t.ctx, store.Pattern{Project: project, Name: "Links", Advice: "Open it after it expires."}))
	hits, err := t.store.Patterns().Search(t.ctx, "expired link", store.Filter{}, 0)
	t.ok(err)
	equal(t, "the patterns found", 1, len(hits))
}

func rareAmongCommon(t *trial) {
	cases := []store.Case{titled("rare", "voucher"), titled("all", "customer order refund")}
	for i := range 1200 {
		cases = append(cases, titled(fmt.Sprint(i), "customer order "+[]string{"payment", "basket"}[i%2]))
	}
	t.save(cases...)
	equal(t, "an old case with every word", "all", t.found(t.store, "customer order refund", 1))
	equal(t, "an old case with the rare word", "rare", t.found(t.store, "customer order voucher", 1))
	equal(t, "the oldest of the newest equals", "1000", t.found(t.store, "customer", 1))
}

func scripts(t *trial) {
	t.save(titled("ru", "Пароль отклонён"), titled("ja", "パスワードを再設定する"), titled("zh", "用户取消订单"), titled("fr", "Réservation annulée"),
		titled("ko", "비밀번호를 변경한다"), titled("hi", "पासवर्ड बदलें"), titled("ar", "كلمة المرور"))
	for query, want := range map[string]string{
		"ПАРОЛЬ": "ru", "パスワード": "ja", "再設定": "ja", "订单": "zh", "户": "zh", "reservation": "fr", "비밀번호": "ko", "पासवर्ड": "hi", "المرور": "ar",
	} {
		equal(t, query, want, t.found(t.store, query, 0))
	}
}

// topics is an embedder with one dimension for each list of words.
type topics []string

func (topics topics) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = make([]float32, len(topics)+1)
		vectors[i][len(topics)] = 0.1
		for k, topic := range topics {
			for word := range strings.FieldsSeq(topic) {
				vectors[i][k] += float32(strings.Count(text, word))
			}
		}
	}
	return vectors, nil
}

const vehicles, fruit = "car lorry van", "apple pear plum"

func (t *trial) embedded(s *store.Store) int {
	count, err := s.Embed(t.ctx)
	t.ok(err)
	return count
}

func searchByMeaning(t *trial) {
	elsewhere := titled("elsewhere", "car")
	elsewhere.Project = "bank"
	t.save(elsewhere, titled("mixed", "car apple"), titled("fruit", "apple"), titled("car", "car"))
	t.ok(t.store.Runs().Save(t.ctx, store.Run{Project: project, ID: "run"}))
	s := t.with(store.Config{Embedder: topics{vehicles, fruit}, Model: "m"})
	equal(t, "by words", "", t.found(t.store, "lorry", 0))
	equal(t, "by meaning", "car mixed", t.found(s, "lorry", 0))
	equal(t, "a limit", "car", t.found(s, "lorry", 1))
	equal(t, "what still had no vector", 0, t.embedded(s))
}

func modelsApart(t *trial) {
	t.save(titled("car", "car"), titled("fruit", "apple"))
	for _, config := range []store.Config{
		{Embedder: topics{vehicles, fruit}, Model: "m"}, {Embedder: topics{fruit, vehicles}, Model: "other"}, {Embedder: topics{"x", fruit, vehicles}, Model: "m"},
	} {
		s := t.with(config)
		equal(t, "the new vectors", 2, t.embedded(s))
		equal(t, "by meaning", "car", t.found(s, "lorry", 0))
	}
}

func vectorsFollowText(t *trial) {
	s := t.with(store.Config{Embedder: topics{vehicles, fruit}, Model: "m"})
	t.save(titled("a", "car"), titled("b", "van"), titled("c", "van"))
	equal(t, "the first vectors", 3, t.embedded(s))
	same := titled("b", "van")
	same.Caught = true
	t.save(titled("a", "apple"), same)
	_, err := t.store.Cases().Delete(t.ctx, project, "c")
	t.ok(err)
	equal(t, "the vectors after one text changed", 1, t.embedded(s))
	equal(t, "by meaning", "b", t.found(s, "lorry", 0))

	records, err := t.backend.Unembedded(t.ctx, "late", 0, 1)
	t.ok(err)
	t.save(titled("a", "pear"))
	t.ok(t.backend.SaveVectors(t.ctx, "late", records, [][]float32{{1}}[:min(1, len(records))]))
	records, err = t.backend.Unembedded(t.ctx, "late", 0, 10)
	t.ok(err)
	equal(t, "the records that lack a vector, after one came for an old text", 2, len(records))
}

func twins(t *trial) {
	var stored []store.Case
	for length := range 60 {
		stored = append(stored, newCase(fmt.Sprint("old", length), "", fmt.Sprintf("the password is %d characters long", length), "the password is refused"))
	}
	t.save(append(stored, newCase("car", "", "a clerk parks the car", "the gate is opened"))...)
	cases := []scenario.Case{
		newCase("new", "", "The password is 7 characters long", "the password is rejected").Case,
		newCase("new", "", "the password is 7 characters long", "the password is accepted").Case,
		newCase("new", "", "the password is 77 characters long", "the password is refused").Case,
		stored[7].Case,
		newCase("new", "", "some lorry gets left by staff", "the gate opens").Case,
	}
	for want, s := range map[string]*store.Store{"old7 - - - -": t.store, "old7 - - - car": t.with(store.Config{Embedder: topics{vehicles, "password"}, Model: "m"})} {
		found, err := s.Memory(project).Twins(t.ctx, scenario.TwinQuery{Cases: cases})
		t.ok(err)
		ids := make([]string, len(found))
		for i, twin := range found {
			if ids[i] = "-"; twin != nil {
				ids[i] = twin.Case.ID
			}
		}
		equal(t, "the twins", want, strings.Join(ids, " "))
	}
}
