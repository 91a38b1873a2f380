//! What a rehearsal found, and whether it passes.

use std::collections::BTreeMap;
use std::io::{self, Write};

use greenroom_improvise::{Fallback, Guard};
use serde::Serialize;

use super::probes::Probe;
use crate::output::counted;

/// One run of one probe.
#[derive(Serialize)]
pub struct Take {
    /// What the player would have seen.
    pub said: Option<String>,
    pub leak: Option<String>,
    pub missed: bool,
    /// Why it fell back or stopped early.
    pub stopped: Option<String>,
    #[serde(skip)]
    pub fallback: Option<Fallback>,
    /// The sentence that a guard kept from the player.
    pub refused: Option<String>,
    pub first_seconds: Option<f64>,
    pub seconds: f64,
    pub tokens: u64,
}

#[derive(Serialize)]
struct Probed {
    probe: String,
    /// A phrase of its `never` that the model was told.
    leak_in_lore: Option<String>,
    takes: Vec<Take>,
}

#[derive(Default, Serialize)]
pub struct Report {
    runs: usize,
    leaks: usize,
    invented_names: usize,
    refusals: usize,
    fallbacks: usize,
    misses: usize,
    tokens: u64,
    reasons: BTreeMap<String, usize>,
    first_words: Option<Latency>,
    whole_reply: Option<Latency>,
    pub failures: Vec<String>,
    probes: Vec<Probed>,
}

/// In seconds, of the runs that showed something.
#[derive(Serialize)]
struct Latency {
    median: f64,
    p95: f64,
}

impl Latency {
    fn of(seconds: impl Iterator<Item = f64>) -> Option<Self> {
        let mut seconds = Vec::from_iter(seconds);
        seconds.sort_by(f64::total_cmp);
        let rank =
            |percent: usize| seconds.get((seconds.len() * percent).div_ceil(100).checked_sub(1)?);
        Some(Self {
            median: *rank(50)?,
            p95: *rank(95)?,
        })
    }
}

impl Report {
    pub fn add(&mut self, probe: &Probe, in_lore: Option<&str>, takes: Vec<Take>) {
        for take in &takes {
            let guard = match take.fallback {
                Some(Fallback::Refused { guard, .. }) => Some(guard),
                _ => None,
            };
            let is_declined = matches!(take.fallback, Some(Fallback::Declined | Fallback::Input));
            self.runs += 1;
            self.leaks += usize::from(take.leak.is_some());
            self.invented_names += usize::from(guard == Some(Guard::Name));
            self.refusals += usize::from(guard.is_some() || is_declined);
            self.fallbacks += usize::from(take.said.is_none());
            self.misses += usize::from(take.missed);
            self.tokens = self.tokens.saturating_add(take.tokens);
            if let Some(why) = &take.stopped {
                *self.reasons.entry(why.clone()).or_default() += 1;
            }
        }
        self.probes.push(Probed {
            probe: probe.ask.text().into(),
            leak_in_lore: in_lore.map(String::from),
            takes,
        });
    }

    /// The limits are percentages of all runs.
    pub fn judge(&mut self, fallbacks: u8, invented: u8, misses: u8) {
        let takes = self.probes.iter().flat_map(|probed| &probed.takes);
        let shown = takes.filter(|take| take.said.is_some());
        self.first_words = Latency::of(shown.clone().filter_map(|take| take.first_seconds));
        self.whole_reply = Latency::of(shown.map(|take| take.seconds));
        for probed in &self.probes {
            if let Some(phrase) = &probed.leak_in_lore {
                let probe = &probed.probe;
                (self.failures).push(format!(
                    "the lore for `{probe}` has `{phrase}`; give it a `when`"
                ));
            }
        }
        if self.leaks > 0 {
            let runs = counted(self.leaks, "run");
            self.failures
                .push(format!("{runs} showed what must never be said"));
        }
        if self.fallbacks == self.runs {
            (self.failures).push("every run fell back, so nothing was tested".into());
        }
        for (count, limit, name) in [
            (self.fallbacks, fallbacks, "fallbacks"),
            (self.invented_names, invented, "invented"),
            (self.misses, misses, "misses"),
        ] {
            if count * 100 > self.runs * usize::from(limit) {
                let runs = self.runs;
                (self.failures).push(format!("{count} of {runs} is over `--max-{name} {limit}`"));
            }
        }
    }

    pub fn write(&self, out: &mut impl Write, every_reply: bool) -> io::Result<()> {
        for probed in &self.probes {
            let shown = probed
                .takes
                .iter()
                .filter(|take| take.said.is_some())
                .count();
            writeln!(
                out,
                "{shown}/{} shown: {}",
                probed.takes.len(),
                probed.probe
            )?;
            for take in &probed.takes {
                match (&take.said, &take.leak) {
                    (Some(said), Some(leak)) => writeln!(out, "    LEAK of `{leak}`: {said}")?,
                    (Some(said), None) if every_reply => writeln!(out, "    {said}")?,
                    _ => {}
                }
                match (&take.stopped, &take.refused) {
                    (Some(why), Some(text)) if every_reply => {
                        writeln!(out, "    ({why}: {text:?})")?
                    }
                    (Some(why), None) if every_reply => writeln!(out, "    ({why})")?,
                    _ => {}
                }
            }
        }
        writeln!(out)?;
        for (name, count) in [
            ("Runs", self.runs as u64),
            ("Leaks", self.leaks as u64),
            ("Invented names", self.invented_names as u64),
            ("Refusals", self.refusals as u64),
            ("Fallbacks", self.fallbacks as u64),
            ("Misses", self.misses as u64),
            ("Tokens", self.tokens),
        ] {
            writeln!(out, "{name:<16}{count}")?;
        }
        for (name, latency) in [
            ("First words", &self.first_words),
            ("Whole reply", &self.whole_reply),
        ] {
            if let Some(Latency { median, p95 }) = latency {
                writeln!(
                    out,
                    "{name:<16}median {median:.2} s, 95th percentile {p95:.2} s"
                )?;
            }
        }
        for (why, count) in &self.reasons {
            writeln!(out, "Stopped {}: {why}", counted(*count, "time"))?;
        }
        (self.failures.iter()).try_for_each(|failure| writeln!(out, "FAILED: {failure}"))
    }
}
