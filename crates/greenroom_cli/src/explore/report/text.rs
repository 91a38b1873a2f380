//! A report as a person reads it.

use std::fmt;
use std::io::{self, Write};

use super::{Coverage, Finding, Goal, Place, Report};
use crate::output::counted;

/// A person is shown this many of each list.
const SHOWN: usize = 50;

impl Report {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let from = match &self.starts[..] {
            [talk] => format!("`{talk}`"),
            talks => counted(talks.len(), "talk"),
        };
        let (states, plays) = (
            counted(self.states, "state"),
            counted(self.plays as usize, "random play"),
        );
        writeln!(out, "From {from}: {states} and {plays}.")?;
        match self.complete {
            true => writeln!(out, "The search was complete.")?,
            false => writeln!(
                out,
                "The search was not complete: {}.",
                self.gaps.join("; ")
            )?,
        }
        writeln!(
            out,
            "Lines reached: {}\nChoices taken: {}",
            self.lines, self.choices
        )?;
        list(out, "Never reached", &self.never_reached)?;
        if !self.never_reached.is_empty() {
            list(
                out,
                "Facts that only the game sets, and that were not varied",
                &self.unvaried_facts,
            )?;
        }
        list(
            out,
            "Menus left with no option, which are passed over",
            &self.empty_menus,
        )?;
        list(out, "Errors", &self.errors)?;
        list(
            out,
            "Possible soft-locks, with no way out found",
            &self.possible_soft_locks,
        )?;
        list(
            out,
            "Soft-locks, from which no end can be reached",
            &self.soft_locks,
        )?;
        if self.soft_lock_counts() == (0, 0) {
            writeln!(out, "\nNo soft-locks were found.")?;
        }
        self.goal.as_ref().map_or(Ok(()), |goal| goal.write(out))
    }
}

impl Goal {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let verdict = match self.reachable {
            Some(true) => "can be reached",
            Some(false) => "can never be reached",
            None => "was not reached, but may be reachable",
        };
        let extent = if self.complete {
            "complete"
        } else {
            "not complete"
        };
        writeln!(
            out,
            "\nThe goal `{}` {verdict}. Its search was {extent}.",
            self.expression
        )?;
        list(
            out,
            "No way to the goal was found after",
            &self.possibly_lost_after,
        )?;
        list(
            out,
            "The goal can no longer be reached after",
            &self.lost_after,
        )?;
        if self.reachable == Some(true)
            && self.lost_after.is_empty()
            && self.possibly_lost_after.is_empty()
        {
            writeln!(out, "No choice was found that loses it.")?;
        }
        Ok(())
    }
}

fn list(out: &mut impl Write, title: &str, items: &[impl fmt::Display]) -> io::Result<()> {
    if !items.is_empty() {
        writeln!(out, "\n{title}:")?;
    }
    items
        .iter()
        .take(SHOWN)
        .try_for_each(|item| writeln!(out, "  {item}"))?;
    if items.len() > SHOWN {
        writeln!(
            out,
            "  and {} more; `--json` lists them all",
            items.len() - SHOWN
        )?;
    }
    Ok(())
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = (self.reached * 100).checked_div(self.total).unwrap_or(100);
        write!(f, "{} of {} ({percent}%)", self.reached, self.total)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arrow = if self.option { "-> " } else { "" };
        write!(
            f,
            "{}:{}: {arrow}{} [{}]",
            self.file, self.line, self.text, self.id
        )
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.at, &self.error) {
            (_, Some(error)) => f.write_str(error)?,
            (Some(place), None) => write!(f, "{place}")?,
            (None, None) => f.write_str("steps with no line among them")?,
        }
        f.write_str("\n    play")?;
        for argument in &self.recipe.play {
            match argument
                .chars()
                .all(|c| c.is_alphanumeric() || "_-,.:=@".contains(c))
            {
                true => write!(f, " {argument}")?,
                false => write!(f, " '{}'", argument.replace('\'', r"'\''"))?,
            }
        }
        match &self.recipe.true_calls[..] {
            [] => Ok(()),
            calls => write!(
                f,
                "\n    with the game giving true for {}",
                calls.join(", ")
            ),
        }
    }
}
