//! Which written option the player's own words are nearest to.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use crate::backend::Pending;
use crate::fallback::Fallback;
use crate::guards::Guards;
use crate::phrases::fold;
use crate::tier::{Account, estimate_tokens};

const LEAST_SCORE: f32 = 0.3;

/// A search for the option nearest to what the player typed. Dropping it cancels the request.
#[must_use = "dropping a matching cancels it"]
pub struct Matching {
    /// What was typed, and then each available option.
    texts: Vec<String>,
    indices: Vec<usize>,
    request: Option<Request>,
    found: Option<Suggestion>,
}

/// An option to offer for confirmation. Never take it unasked: "I don't want a loaf" is very near
/// to "One loaf, please".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// Its index among all of the menu's options. It is available.
    pub index: usize,
    /// How near it is, from 0.3 to 1.
    pub score: f32,
}

struct Request {
    account: Arc<Account>,
    began: Duration,
    screening: Pending<bool>,
    vectors: Option<Pending<Vec<Vec<f32>>>>,
}

impl Matching {
    pub(crate) fn start(
        typed: String,
        options: Vec<(usize, String)>,
        account: Option<&Arc<Account>>,
        guards: &Guards,
    ) -> Self {
        let request = account
            .filter(|_| !options.is_empty())
            .map(|account| Request {
                account: account.clone(),
                began: account.now(),
                screening: guards.screen(&typed),
                vectors: None,
            });
        let (indices, labels): (Vec<_>, Vec<_>) = options.into_iter().unzip();
        let by_spelling = best(&indices, labels.iter().map(|label| overlap(&typed, label)));
        let mut matching = Self {
            texts: [typed].into_iter().chain(labels).collect(),
            indices,
            request,
            found: by_spelling,
        };
        // This sends the request, and keeps its outcome if it has one already.
        let _ = matching.poll();
        matching
    }

    /// The nearest option, if any is near. With no model, or none in time, it goes by spelling.
    pub fn poll(&mut self) -> Poll<Option<Suggestion>> {
        if let Some(request) = &mut self.request {
            match request.advance(&self.texts) {
                Ok(None) => return Poll::Pending,
                Ok(Some(scores)) => {
                    request.account.settle(None);
                    self.found = best(&self.indices, scores.into_iter());
                }
                Err(why) => request.account.settle(Some(&why)),
            }
            self.request = None;
        }
        Poll::Ready(self.found)
    }
}

impl Request {
    fn advance(&mut self, texts: &[String]) -> Result<Option<Vec<f32>>, Fallback> {
        let tier = &self.account.tier;
        if self.vectors.is_none()
            && let Some(is_allowed) = (self.screening)().transpose().map_err(Fallback::Failed)?
        {
            if !is_allowed {
                return Err(Fallback::Input);
            }
            self.account.charge(estimate_tokens(texts.iter()))?;
            self.vectors = Some(tier.backend.embed(&tier.model, texts));
        }
        let arrived = self.vectors.as_mut().and_then(|vectors| vectors());
        match arrived.transpose().map_err(Fallback::Failed)?.as_deref() {
            Some([typed, options @ ..])
                if options.len() + 1 == texts.len()
                    && options
                        .iter()
                        .all(|it| it.len() == typed.len() && !it.is_empty()) =>
            {
                Ok(Some(options.iter().map(|it| cosine(typed, it)).collect()))
            }
            Some(_) => Err(Fallback::Malformed),
            None if self.account.now() - self.began >= tier.line_deadline => Err(Fallback::Late),
            None => Ok(None),
        }
    }
}

fn best(indices: &[usize], scores: impl Iterator<Item = f32>) -> Option<Suggestion> {
    let near = indices
        .iter()
        .zip(scores)
        .filter(|(_, score)| *score >= LEAST_SCORE);
    let (&index, score) = near.min_by(|a, b| b.1.total_cmp(&a.1))?;
    let score = score.min(1.0);
    Some(Suggestion { index, score })
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// The share of runs of three letters that both have, which forgives a slip or an ending.
fn overlap(a: &str, b: &str) -> f32 {
    let runs = |text: &str| {
        let letters = Vec::from_iter(fold(text).chars());
        BTreeSet::from_iter(letters.windows(3).map(<[char]>::to_vec))
    };
    let (a, b) = (runs(a), runs(b));
    a.intersection(&b).count() as f32 / ((a.len() * b.len()) as f32).sqrt()
}

impl fmt::Debug for Matching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matching").finish_non_exhaustive()
    }
}
