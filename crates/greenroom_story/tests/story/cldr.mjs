// Writes what JavaScript's `Intl`, which is ICU4C, says of every locale that it knows:
// node cldr.mjs > cldr.tsv
const letters = [..."abcdefghijklmnopqrstuvwxyz"];
const pairs = letters.flatMap((a) => letters.map((b) => a + b));
const triples = pairs.flatMap((pair) => letters.map((c) => pair + c));
const regions = [...pairs.map((pair) => pair.toUpperCase()), "001", "150", "419"];
const scripts = ["Adlm", "Arab", "Beng", "Cyrl", "Deva", "Guru", "Hans", "Hant", "Latn", "Mong", "Tfng"];
const isKnown = (tag) => new Intl.NumberFormat(tag).resolvedOptions().locale === tag;
const languages = [...pairs, ...triples].filter(isKnown);
const variants = (language) => [...scripts, ...regions].map((part) => `${language}-${part}`);
const tags = languages.flatMap((language) => [language, ...variants(language).filter(isKnown)]);

const whole = [...Array(26).keys(), 30, 40, 41, 60, 71, 80, 82, 91, 99, 100, 101, 102, 103, 111, 112, 115, 122];
const numbers = [...whole, 150, 200, 250, 800, 1000, 1001, 1011, 100000, 1000000, 2000000];
const fractions = [0.1, 0.5, 1.5, 2.1, 10.11];
const initial = { zero: "0", one: "1", two: "2", few: "f", many: "m", other: "o" };
const forms = (tag, type, all) => {
  const rules = new Intl.PluralRules(tag, { type });
  // For a language that has no rules, `Intl` answers with those of the machine's own.
  if (Intl.PluralRules.supportedLocalesOf(tag).length === 0) return "";
  return all.map((number) => initial[rules.select(number)]).join("");
};
const rows = new Map();
for (const tag of tags) {
  const row = [
    new Intl.Locale(tag).maximize().textInfo.direction,
    forms(tag, "cardinal", [...numbers, ...fractions]),
    forms(tag, "ordinal", numbers),
    new Intl.NumberFormat(tag).format(1234567.5),
    new Intl.NumberFormat(tag, { style: "percent" }).format(0.25),
  ].join("\t");
  rows.set(row, [...(rows.get(row) ?? []), tag]);
}
console.log(`CLDR ${process.versions.cldr}\t${numbers.join(" ")}\t${fractions.join(" ")}`);
for (const [row, alike] of rows) console.log(`${alike.join(" ")}\t${row}`);
