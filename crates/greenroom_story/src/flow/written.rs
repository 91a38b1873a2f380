//! Serde wrappers that remember where in the file a thing was written.
//!
//! RON's parser lends out slices of its input, so a slice's address is its place.

use std::{borrow::Cow, fmt, marker::PhantomData};

use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, EnumAccess, MapAccess, Visitor,
        value::{BorrowedStrDeserializer, EnumAccessDeserializer},
    },
};

/// A string. A bare number or bool is taken as typed, so that `Wait(2)` needs no quotes.
pub(super) struct Text<'a> {
    pub value: Cow<'a, str>,
    /// As it stands in the file, without its quotes.
    pub typed: &'a str,
}

impl<'de: 'a, 'a> Deserialize<'de> for Text<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.trim();
        let whole = raw.get_ron();
        let Some(quoted) = whole
            .trim_start_matches('r')
            .trim_matches('#')
            .strip_prefix('"')
        else {
            if whole.parse::<f64>().is_err() && whole.parse::<bool>().is_err() {
                return Err(de::Error::custom("expected text in double quotes"));
            }
            return Ok(Self {
                value: whole.into(),
                typed: whole,
            });
        };
        let typed = quoted.strip_suffix('"').unwrap_or(quoted);
        if !typed.contains('\\') {
            return Ok(Self {
                value: typed.into(),
                typed,
            });
        }
        let value: String = raw
            .into_rust()
            .map_err(|error| de::Error::custom(error.code))?;
        Ok(Self {
            value: value.into(),
            typed,
        })
    }
}

/// One string, or a list of them.
pub(super) struct Texts<'a>(pub Vec<Text<'a>>);

impl<'de: 'a, 'a> Deserialize<'de> for Texts<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?.trim();
        let texts = match raw.get_ron().starts_with('[') {
            true => raw.into_rust(),
            false => raw.into_rust().map(|only| vec![only]),
        };
        texts.map(Self).map_err(|it| de::Error::custom(it.code))
    }
}

/// A map in the order written, with any repeated keys, so that those can be reported.
pub(super) struct Entries<'a, V>(pub Vec<(Text<'a>, V)>);

impl<V> Default for Entries<'_, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de: 'a, 'a, V: Deserialize<'de>> Deserialize<'de> for Entries<'a, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de: 'a, 'a, V: Deserialize<'de>> Visitor<'de> for Entries<'a, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// An enum, and the name of its variant as it stands in the file.
pub(super) struct Variant<'a, T> {
    pub typed: &'a str,
    pub value: T,
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Deserialize<'de> for Variant<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Step", &[], VariantVisitor(PhantomData))
    }
}

struct VariantVisitor<'a, T>(PhantomData<Variant<'a, T>>);

impl<'de: 'a, 'a, T: Deserialize<'de>> Visitor<'de> for VariantVisitor<'a, T> {
    type Value = Variant<'a, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a step")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        let (typed, contents) = data.variant_seed(Identifier)?;
        let value = T::deserialize(EnumAccessDeserializer::new(Replay(typed, contents)))?;
        Ok(Variant { typed, value })
    }
}

struct Identifier;

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = &'de str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'de str, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Identifier {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<&'de str, E> {
        Ok(name)
    }
}

/// Hands a variant whose name has been read to the enum's own deserialiser.
struct Replay<'de, V>(&'de str, V);

impl<'de, V: de::VariantAccess<'de>> EnumAccess<'de> for Replay<'de, V> {
    type Error = V::Error;
    type Variant = V;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, V), V::Error> {
        Ok((
            seed.deserialize(BorrowedStrDeserializer::new(self.0))?,
            self.1,
        ))
    }
}
