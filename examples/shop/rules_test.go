package shop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/shop"
)

// TestRules checks what the generated features may not reach: the rules that no
// criterion states, and weights to the gram.
func TestRules(t *testing.T) {
	t.Run("a wrong code confirms nothing", func(t *testing.T) {
		account, err := shop.Register(inbox{}, visitorEmail, somePassword)
		require.NoError(t, err)
		account.AcceptTerms()
		require.ErrorIs(t, account.ConfirmEmail("a guess"), shop.ErrWrongCode)
		assert.False(t, account.Active())
	})

	t.Run("a new quantity replaces the old one", func(t *testing.T) {
		cart, err := filledCart()
		require.NoError(t, err)
		require.NoError(t, cart.Put(teapot, 5))
		assert.Equal(t, []shop.Line{{Product: teapot, Quantity: 5}}, cart.Lines())
	})

	t.Run("each item adds to the weight", func(t *testing.T) {
		cart, err := filledCart()
		require.NoError(t, err)
		assert.Equal(t, someQuantity*teapot.Weight, cart.Weight())
	})

	t.Run("an empty cart cannot be ordered", func(t *testing.T) {
		_, err := shop.CheckOut(&shop.Cart{}, form)
		require.ErrorIs(t, err, shop.ErrEmptyCart)
	})

	t.Run("an order is refunded once", func(t *testing.T) {
		order, err := orderIn(shop.Paid)
		require.NoError(t, err)
		assert.Equal(t, 28*shop.Euro, order.Balance())
		require.NoError(t, order.Refund(shop.Manager))
		require.ErrorIs(t, order.Refund(shop.Manager), shop.ErrNothingToRefund)
	})

	t.Run("one gram more crosses a weight limit", func(t *testing.T) {
		for _, parcel := range []struct {
			destination shop.Destination
			weight      shop.Grams
			fee         shop.Cents
			err         error
		}{
			{shop.Domestic, 2001, 7 * shop.Euro, nil},
			{shop.Domestic, 10001, 12 * shop.Euro, nil},
			{shop.Abroad, 2001, 15 * shop.Euro, nil},
			{shop.Domestic, 30001, 0, shop.ErrTooHeavy},
		} {
			fee, err := shop.Quote(parcel.destination, parcel.weight)
			require.ErrorIs(t, err, parcel.err)
			assert.Equal(t, parcel.fee, fee, "%d g", parcel.weight)
		}
	})
}
