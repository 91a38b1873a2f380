//! Who takes an option: the `--choose` list, chance, or the person at the keyboard.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::str::FromStr;

use greenroom_story::{Diagnostic, Menu, StoryState};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::improvising::Improvising;
use super::transcript::Transcript;
use crate::failure::{Failure, Outcome, note};
use crate::output::counted;

/// The value of `--choose`: numbers, and then perhaps `random` for all later menus.
#[derive(Clone, Default)]
pub struct Script {
    numbers: VecDeque<usize>,
    then_random: bool,
}

impl FromStr for Script {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let mut words: Vec<_> = typed
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .collect();
        let then_random = words.pop_if(|word| *word == "random").is_some();
        let number = |word: &str| {
            word.parse()
                .map_err(|_| format!("`{word}` is not an option's number; write `1,2` or `random`"))
        };
        Ok(Self {
            numbers: words.into_iter().map(number).collect::<Result<_, _>>()?,
            then_random,
        })
    }
}

pub enum Decision {
    Scripted(usize),
    Asked(usize),
    /// No option is available.
    FallThrough,
    Quit,
}

pub struct Chooser {
    script: Script,
    /// Apart from the story's own stream, so that choosing does not change what dice roll.
    random: Pcg64,
    menus: usize,
}

impl Chooser {
    pub fn new(script: Script, seed: u64) -> Self {
        Self {
            script,
            random: Pcg64::seed_from_u64(!seed),
            menus: 0,
        }
    }

    pub fn decide(
        &mut self,
        menu: &Menu,
        state: &StoryState,
        improvising: &mut Improvising,
        transcript: &mut Transcript,
    ) -> Outcome<Decision> {
        let available = available(menu);
        if available.is_empty() {
            // Yarn Spinner's test plans write 0 for such a menu.
            self.script.numbers.pop_front_if(|number| *number == 0);
            return Ok(Decision::FallThrough);
        }
        self.menus += 1;
        if let Some(number) = self.script.numbers.pop_front() {
            return self.checked(menu, number).map(Decision::Scripted);
        }
        if self.script.then_random {
            let pick = self.random.next_u64() % available.len() as u64;
            return Ok(Decision::Scripted(available[pick as usize]));
        }
        transcript.flush()?;
        self.ask(menu, state, improvising)
    }

    fn ask(
        &self,
        menu: &Menu,
        state: &StoryState,
        improvising: &mut Improvising,
    ) -> Outcome<Decision> {
        let at_keyboard = io::stdin().is_terminal();
        loop {
            if at_keyboard {
                write!(io::stderr(), "> ")?;
            }
            let mut typed = String::new();
            if io::stdin().read_line(&mut typed)? == 0 {
                if at_keyboard {
                    note("");
                    return Ok(Decision::Quit);
                }
                let message = format!("menu {} needs a choice, and none is left", self.menus);
                return Err(Failure::new(
                    message,
                    "add it to `--choose`, or end the list with `random`",
                ));
            }
            match typed.trim() {
                "q" | "quit" => return Ok(Decision::Quit),
                "f" | "facts" => state
                    .facts()
                    .for_each(|(name, value)| note(format_args!("  {name} = {value}"))),
                "" if !at_keyboard => {}
                typed => match typed.parse().ok().map(|number| self.checked(menu, number)) {
                    Some(Ok(index)) => return Ok(Decision::Asked(index)),
                    None if improvising.has_model && !typed.is_empty() => {
                        if let Some(index) = improvising.confirmed(typed, menu, state.story())? {
                            return Ok(Decision::Asked(index));
                        }
                    }
                    _ if at_keyboard => note(format_args!(
                        "Type {}; `facts` to see them; or `quit`.",
                        numbers(menu)
                    )),
                    Some(Err(failure)) => return Err(failure),
                    None => {
                        return Err(Failure::new(
                            format!("`{typed}` is not an option's number"),
                            format!("give {}", numbers(menu)),
                        ));
                    }
                },
            }
        }
    }

    /// The index of the option with this number, if it can be taken.
    fn checked(&self, menu: &Menu, number: usize) -> Outcome<usize> {
        let message = match number
            .checked_sub(1)
            .and_then(|index| menu.options().get(index))
        {
            Some(option) if option.available() => return Ok(number - 1),
            Some(_) => format!("option {number} of menu {} is not available", self.menus),
            None => format!("menu {} has no option {number}", self.menus),
        };
        Err(Failure::new(message, format!("choose {}", numbers(menu))))
    }

    pub fn warn_of_unused(&self) {
        if !self.script.numbers.is_empty() {
            let unused = counted(self.script.numbers.len(), "choice");
            note(Diagnostic::warning(
                "unused-choices",
                format!("the talk ended with {unused} of `--choose` left over"),
            ));
        }
    }
}

fn available(menu: &Menu) -> Vec<usize> {
    let options = menu.options().iter().enumerate();
    options
        .filter(|(_, option)| option.available())
        .map(|(index, _)| index)
        .collect()
}

/// `1, 2 or 4`.
fn numbers(menu: &Menu) -> String {
    let mut numbers: Vec<_> = available(menu)
        .iter()
        .map(|index| (index + 1).to_string())
        .collect();
    let last = numbers.pop().unwrap_or_default();
    if numbers.is_empty() {
        last
    } else {
        format!("{} or {last}", numbers.join(", "))
    }
}
