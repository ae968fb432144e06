// @ts-check

/**
 * @param {string} selector
 * @param {string} text
 */
function show(selector, text) {
  const element = document.querySelector(selector);
  if (element) element.textContent = text;
}

/** @param {string} product */
async function addToCart(product) {
  const response = await fetch('/api/cart', { method: 'POST', body: new URLSearchParams({ product }) });
  if (!response.ok) {
    show('.notice', 'Something went wrong. Please try again.');
    return;
  }
  /** @type {{message: string, count: number}} */
  const reply = await response.json();
  show('.notice', reply.message);
  show('.badge', String(reply.count));
}

document.addEventListener('click', (event) => {
  const product = event.target instanceof HTMLElement && event.target.dataset.product;
  if (product) void addToCart(product);
});
