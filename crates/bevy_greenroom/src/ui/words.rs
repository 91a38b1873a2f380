//! The interface's own words. A story's Fluent files can replace any, or add a language.

use super::look::Look;
use greenroom_story::{Check, Modifier, Story, StoryBuilder};
use greenroom_story::{INTERFACE_WORDS, Locale, Value};
use std::sync::LazyLock;

static BUILT_IN: LazyLock<Story> = LazyLock::new(|| {
    let mut builder = StoryBuilder::new(Locale::default());
    for &(tag, text) in INTERFACE_WORDS {
        builder.add_fluent(&tag.parse().expect("it is a language tag"), tag, text);
    }
    builder.finish().expect("the built-in words are valid").0
});

impl Look {
    pub fn word(&self, name: &str) -> String {
        self.phrase(name, &[])
    }

    /// The message `greenroom-NAME`.
    pub fn phrase(&self, name: &str, arguments: &[(&str, Value)]) -> String {
        let key = format!("greenroom-{name}");
        let (locale, base) = (&self.locale, self.story.base_locale());
        let is_built_in = BUILT_IN
            .locales()
            .any(|it| it.language() == locale.language());
        // Our words in the player's language are better than the story's in another.
        let is_foreign = |text: &String| {
            is_built_in
                && base.language() != locale.language()
                && self.story.message(&key, base, arguments).as_ref() == Some(text)
        };
        let own = self.story.message(&key, locale, arguments);
        let found = own.clone().filter(|it| !is_foreign(it));
        let found = found.or_else(|| BUILT_IN.message(&key, locale, arguments));
        found.or(own).unwrap_or(key)
    }

    /// What a language calls itself.
    pub fn language_name(&self, locale: &Locale) -> String {
        let key = format!("greenroom-language-{locale}");
        let mut sources = [&*self.story, &*BUILT_IN].into_iter();
        let found = sources.find_map(|story| story.message(&key, locale, &[]));
        found.unwrap_or_else(|| locale.to_string())
    }

    /// The message `fact-NAME`, or else the name itself as words.
    pub fn fact_name(&self, fact: &str) -> String {
        let named = self
            .story
            .message(&format!("fact-{fact}"), &self.locale, &[]);
        named.unwrap_or_else(|| {
            let mut letters = fact.chars().map(|c| if c == '_' { ' ' } else { c });
            let first = letters.next().into_iter().flat_map(char::to_uppercase);
            self.locale.disguise(first.chain(letters).collect())
        })
    }

    pub fn signed(&self, amount: i32) -> String {
        let sign = if amount < 0 { '−' } else { '+' };
        format!("{sign}{}", self.locale.number(amount.unsigned_abs().into()))
    }

    /// "Charm +2 · Smells of bread +1 · Needs 9 on 2d6".
    pub fn describe_check(&self, check: &Check) -> String {
        use greenroom_story::Dice;
        let named = |modifier: &Modifier| {
            let (name, amount) = (self.fact_name(&modifier.fact), self.signed(modifier.amount));
            format!("{name}\u{A0}{amount}")
        };
        let dice = match check.dice() {
            Dice::TwoD6 => "2d6",
            Dice::D20 => "d20",
            Dice::D20Advantage => "advantage",
            Dice::D20Disadvantage => "disadvantage",
            _ => "none",
        };
        let key = format!("needs-{dice}");
        let needs = self.phrase(&key, &[("total", check.difficulty().into())]);
        let modifiers = [check.skill()].into_iter().chain(check.modifiers());
        Vec::from_iter(modifiers.map(named).chain([needs])).join(&self.word("separator"))
    }
}
