// The arithmetic that the figures need. The browser tests hold it equal to the package's.
const sum = (values) => values.reduce((total, value) => total + value, 0);
const argmax = (values) => values.indexOf(Math.max(...values));

function softmax(z) {
  const largest = Math.max(...z);
  const exponentials = z.map((score) => Math.exp(score - largest));
  const total = sum(exponentials);
  return exponentials.map((value) => value / total);
}
