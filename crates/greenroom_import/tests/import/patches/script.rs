//! A random story whose every part has a number that outlasts edits, and the edits that writers make.

use proptest::{prelude::Rng, test_runner::TestRng};

/// Said all over the story, so that words alone tell nothing.
const STOCK_LINES: [&str; 3] = ["Here.", "Thanks.", "Hm."];

pub struct Dice {
    pub rng: TestRng,
    pub issued: usize,
}

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.rng.next_u32() as usize % count.max(1)
    }

    fn number(&mut self) -> usize {
        self.issued += 1;
        self.issued
    }
}

/// Something whose name can change.
#[derive(Clone)]
pub struct Named {
    pub number: usize,
    pub name: String,
}

#[derive(Clone)]
pub struct Line {
    number: usize,
    words: String,
    id: Option<usize>,
}

#[derive(Clone)]
pub enum Step {
    Line(Line),
    /// Its number, its lines and its reward.
    Once(usize, Vec<Line>, Option<usize>),
    /// Options, of which all but the last are `once`.
    Menu(Vec<Line>),
    Earn(usize),
    /// Sets the enum fact to the case with this number.
    Ally(usize),
}

#[derive(Clone)]
pub struct Script {
    pub talks: Vec<(Named, Vec<Step>)>,
    /// The enum fact, and then the numbers.
    pub facts: Vec<Named>,
    pub cases: Vec<Named>,
    /// The entries of the story file's `renamed`: facts, talks and cases.
    renamed: [String; 3],
    is_tagged: bool,
}

fn named(dice: &mut Dice, stem: &str) -> Named {
    let number = dice.number();
    let name = format!("{stem}{number}");
    Named { number, name }
}

impl Script {
    pub fn new(dice: &mut Dice) -> Self {
        let mut script = Self {
            talks: Vec::new(),
            facts: (0..3).map(|_| named(dice, "fact")).collect(),
            cases: (0..4).map(|_| named(dice, "Case")).collect(),
            renamed: Default::default(),
            is_tagged: dice.below(2) == 0,
        };
        (0..3).for_each(|_| script.add_talk(dice));
        script
    }

    fn add_talk(&mut self, dice: &mut Dice) {
        let mut steps = Vec::from_iter((0..2 + dice.below(5)).map(|_| self.step(dice)));
        steps.push(Step::Line(self.line(dice, false)));
        self.talks.push((named(dice, "Talk"), steps));
    }

    fn line(&self, dice: &mut Dice, may_be_stock: bool) -> Line {
        let (number, stock) = (dice.number(), STOCK_LINES.get(dice.below(10)));
        let words = stock.filter(|_| may_be_stock);
        Line {
            number,
            words: words.map_or(format!("Line {number}."), |it| it.to_string()),
            id: self.is_tagged.then_some(number),
        }
    }

    fn step(&self, dice: &mut Dice) -> Step {
        let lines = |dice: &mut Dice, least, may_be_stock| {
            Vec::from_iter((0..least + dice.below(3)).map(|_| self.line(dice, may_be_stock)))
        };
        match dice.below(8) {
            0 | 1 => Step::Line(self.line(dice, true)),
            2..=4 => {
                let reward = [None, Some(50), Some(dice.number())][dice.below(3)];
                // Nothing in a script tells two blocks apart that are alike in every word.
                let mut lines = lines(dice, 0, true);
                lines.insert(dice.below(lines.len() + 1), self.line(dice, false));
                Step::Once(dice.number(), lines, reward)
            }
            5 => Step::Menu(lines(dice, 2, false)),
            6 => Step::Earn(1 + dice.below(2)),
            _ => Step::Ally(self.cases[dice.below(self.cases.len())].number),
        }
    }

    /// Makes one edit, and says whether it is of a kind that must never change what a save means.
    pub fn patch(&mut self, dice: &mut Dice) -> bool {
        let (step, line) = (self.step(dice), self.line(dice, false));
        let (talk, is_declared) = (dice.below(self.talks.len()), dice.below(2) == 0);
        let (fact, case) = (dice.below(self.facts.len()), dice.below(self.cases.len()));
        let has_others = self.talks.len() > 1;
        let steps = &mut self.talks[talk].1;
        let count = steps.len();
        let (at, other) = (dice.below(steps.len()), dice.below(steps.len()));
        let mut rename = |dice: &mut Dice, it: &mut Named, kind: usize, prefix: &str| {
            let was = std::mem::replace(&mut it.name, named(dice, "New").name);
            if is_declared {
                self.renamed[kind] += &format!("\"{prefix}{was}\": \"{prefix}{}\",", it.name);
            }
            is_declared
        };
        let kind = dice.below(15);
        match (kind, &mut steps[at]) {
            (0 | 1, Step::Once(_, lines, _)) => {
                lines.insert(0, line);
                return lines.iter().any(|it| it.id.is_some());
            }
            (2 | 3, Step::Once(_, lines, _) | Step::Menu(lines)) => {
                let at = dice.below(lines.len());
                match kind == 2 && at + 1 < lines.len() {
                    true => drop(lines.remove(at)),
                    false => lines[at].words = line.words,
                }
                return false;
            }
            (0..=3, _) => steps.insert(at, Step::Line(line)),
            (4, _) => {
                steps.insert(at, step);
                return self.is_tagged;
            }
            (5, _) if at + 1 < count => {
                let step = self.talks[talk].1.remove(at);
                if is_declared {
                    self.talks[0].1.insert(0, step);
                }
                return false;
            }
            (5 | 6, _) => {
                self.talks[talk].1.swap(at, other);
                return self.is_tagged;
            }
            (7, _) => {
                self.retag(dice);
                // Twins are told apart by their order alone, and another edit may have changed it.
                self.is_tagged = false;
            }
            (8 | 9, _) => return rename(dice, &mut self.talks[talk].0, 1, ""),
            (10, _) => return rename(dice, &mut self.facts[fact], 0, ""),
            (11, _) => return rename(dice, &mut self.cases[case], 2, "Ally."),
            (12, _) => self.cases.insert(case, named(dice, "Case")),
            (13, _) if is_declared || self.cases.len() < 2 => self.cases.rotate_left(1),
            (13, _) => {
                self.cases.remove(case);
                return false;
            }
            _ if is_declared && has_others => {
                self.talks.remove(talk);
                return false;
            }
            _ => self.add_talk(dice),
        }
        true
    }

    /// Gives every line a new id, as another tool would.
    fn retag(&mut self, dice: &mut Dice) {
        for step in self.talks.iter_mut().flat_map(|(_, steps)| steps) {
            let lines = match step {
                Step::Line(line) => std::slice::from_mut(line),
                Step::Once(_, lines, _) | Step::Menu(lines) => lines,
                _ => continue,
            };
            lines.iter_mut().for_each(|it| it.id = Some(dice.number()));
        }
    }

    pub fn renamed(&self) -> String {
        // An entry whose talk or case has been cut since would be an error.
        let is_there = |name: &str| {
            self.yarn().contains(&format!("{name}\n")) || self.yarn().contains(&format!("{name}>>"))
        };
        let lasting = |entries: &str| {
            let mut kept: Vec<&str> = Vec::new();
            for entry in entries.rsplit(',').filter(|it| !it.is_empty()) {
                let now = entry.split('"').nth(3).unwrap();
                let leads_on = kept.iter().any(|it| it.starts_with(&format!("\"{now}\"")));
                let is_fact = self.facts.iter().any(|it| it.name == now);
                if leads_on || is_fact || is_there(now.trim_start_matches("Ally.")) {
                    kept.push(entry);
                }
            }
            kept.join(",")
        };
        let [facts, talks, cases] = self.renamed.each_ref().map(|it| lasting(it));
        format!("facts: {{{facts}}}, talks: {{{talks}}}, cases: {{{cases}}}")
    }

    /// Each line has a tag with its number, and one with that of the `once` that it is in.
    pub fn yarn(&self) -> String {
        let mut text = String::from("title: Setup\n---\n<<enum Ally>>\n");
        text.extend(
            self.cases
                .iter()
                .map(|it| format!("<<case {}>>\n", it.name)),
        );
        let ally = &self.facts[0].name;
        text += &format!(
            "<<endenum>>\n<<declare ${ally} = Ally.{}>>\n",
            self.cases[0].name
        );
        text.extend(
            self.facts[1..]
                .iter()
                .map(|it| format!("<<declare ${} = 0>>\n", it.name)),
        );
        let said = |line: &Line, guard: &str, once: usize| {
            let id = line.id.map_or(String::new(), |id| format!("#line:t{id}"));
            format!("{} {guard} #{} #{once} {id}\n", line.words, line.number)
        };
        for (talk, steps) in &self.talks {
            text += &format!("===\ntitle: {}\n---\n", talk.name);
            for step in steps {
                match step {
                    Step::Line(line) => text += &said(line, "", 0),
                    Step::Once(number, lines, reward) => {
                        text += "<<once>>\n";
                        text.extend(reward.map(|it| format!("<<give {it}>>\n")));
                        text.extend(lines.iter().map(|line| said(line, "", *number)));
                        text += "<<endonce>>\n";
                    }
                    Step::Menu(lines) => {
                        for (index, line) in lines.iter().enumerate() {
                            let guard = if index + 1 < lines.len() {
                                "<<once>>"
                            } else {
                                ""
                            };
                            text += &format!("-> {}", said(line, guard, 0));
                        }
                        text += "<<nod>>\n";
                    }
                    Step::Earn(fact) => {
                        text += &format!("<<set ${} += 1>>\n", self.facts[*fact].name)
                    }
                    Step::Ally(number) => {
                        let case = self.cases.iter().find(|it| it.number == *number);
                        text.extend(case.map(|it| format!("<<set ${ally} = Ally.{}>>\n", it.name)));
                    }
                }
            }
        }
        text + "===\n"
    }
}
