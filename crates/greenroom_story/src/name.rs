//! The names that content, saves and the game share.

/// Defines a cheaply cloned name that reads and is stored as text.
#[doc(hidden)]
#[macro_export]
macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(std::sync::Arc<str>);

        impl $name {
            /// The name as written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.into())
            }
        }

        impl From<String> for $name {
            fn from(name: String) -> Self {
                Self(name.into())
            }
        }

        impl From<&$name> for $name {
            fn from(name: &$name) -> Self {
                name.clone()
            }
        }

        impl std::ops::Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl PartialEq<str> for $name {
            fn eq(&self, other: &str) -> bool {
                self.as_str() == other
            }
        }

        impl PartialEq<&str> for $name {
            fn eq(&self, other: &&str) -> bool {
                self.as_str() == *other
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&self.0, f)
            }
        }
    };
}

name! {
    /// The name of a talk: an entry into the story's graph.
    TalkName
}
name! {
    /// The stable id of a line or an option. Text, voice and saves are keyed by it.
    LineId
}
name! {
    /// Who says a line, as the flow names them. See `Story::speaker_name` for what players read.
    SpeakerName
}
name! {
    /// The name of a fact, without a leading `$`.
    FactName
}

/// The candidate that `name` is most likely a misspelling of, if any is close.
///
/// ```
/// let talks = ["BakerMorning", "Well"];
/// assert_eq!(greenroom_story::suggest("BakerMornin", talks), Some("BakerMorning"));
/// assert_eq!(greenroom_story::suggest("Smith", talks), None);
/// ```
pub fn suggest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 128;
    let length = name.chars().count();
    if length > LONGEST {
        return None;
    }
    let allowed = (length / 3).min(3);
    let wanted = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|other| *other != name && other.chars().count().abs_diff(length) <= allowed)
        .map(|other| (strsim::osa_distance(&wanted, &other.to_lowercase()), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}

/// [`suggest`] for one load. Each suggestion reads every name, so a file with thousands of mistakes
/// gets only the first.
#[derive(Debug, Default)]
pub struct Suggester {
    compared: std::cell::Cell<usize>,
}

impl Suggester {
    const MOST_COMPARISONS: usize = 200_000;

    /// The candidate that `name` is most likely a misspelling of, until the allowance is spent.
    pub fn suggest<'a>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if self.compared.get() > Self::MOST_COMPARISONS {
            return None;
        }
        let count = |_: &&str| self.compared.update(|compared| compared + 1);
        suggest(name, candidates.into_iter().inspect(count))
    }
}
