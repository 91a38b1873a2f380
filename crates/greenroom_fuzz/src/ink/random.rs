//! Writes valid Ink that uses nearly all of the language, and always comes to a choice or an end.
//!
//! It leaves out chance, which no two runtimes draw alike, and what they compute differently:
//! floats that are not exact, and the division of negative numbers.

use rand_pcg::{Pcg32, rand_core::Rng};

const KNOTS: usize = 5;
const ITEMS: [&str; 7] = ["red", "green", "blue", "pink", "cat", "dog", "owl"];
const DECLARATIONS: &str = "VAR a = 0\nVAR b = 3\nVAR flag = false\nVAR word = \"oak\"\nVAR half = 0.5\n\
    VAR next = -> last\nVAR bag = ()\nCONST LIMIT = 4\n\
    LIST hues = red, (green), blue, pink = 6\nLIST pets = (cat = 11), dog, (owl)\n";

/// The same story for the same seed.
pub fn random_story(seed: u64) -> String {
    let mut writer = Writer {
        dice: Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), 5),
        out: DECLARATIONS.into(),
        part: Part::Knot(0),
        places: Vec::from_iter((0..KNOTS).map(|knot| format!("k{knot}"))),
        locals: Vec::new(),
        words: 0,
    };
    writer.story();
    writer.out
}

/// What is being written. Each may use only those of a higher number, so that nothing loops.
#[derive(Clone, Copy)]
enum Part {
    Knot(usize),
    Tunnel(usize),
    Thread,
    Function(usize),
}

struct Writer {
    dice: Pcg32,
    out: String,
    part: Part,
    /// Knots, stitches and labels so far.
    places: Vec<String>,
    locals: Vec<&'static str>,
    words: usize,
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<'a>(&mut self, of: &[&'a str]) -> &'a str {
        of[self.below(of.len())]
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.out.extend([text.as_ref(), "\n"]);
    }

    fn story(&mut self) {
        self.line("-> k0");
        for knot in 0..KNOTS {
            self.begin(Part::Knot(knot), &format!("=== k{knot} ==="), &[]);
            if self.one_in(6) {
                self.weave(2, &format!("k{knot}"));
            }
            self.weave(1, &format!("k{knot}"));
            if self.one_in(2) {
                self.line("-> inner(b)");
                self.begin(Part::Knot(knot), "= inner(n)", &["n"]);
                self.places.push(format!("k{knot}.inner"));
                self.weave(1, &format!("k{knot}.inner"));
            }
            let onward = self.destination(false);
            self.line(onward);
        }
        self.line("=== last ===\nThe end.\n-> END");
        for tunnel in 0..2 {
            self.begin(
                Part::Tunnel(tunnel),
                &format!("=== t{tunnel}(n) ==="),
                &["n"],
            );
            self.weave(1, &format!("t{tunnel}"));
            let is_onward = self.one_in(8);
            self.line(if is_onward { "->-> last" } else { "->->" });
        }
        self.begin(Part::Thread, "=== aside(n, -> back) ===", &["n"]);
        self.statements(2, 1);
        for _ in 0..=self.below(2) {
            self.choice(1, "aside");
            self.statements(2, 1);
            self.line("-> back");
        }
        for function in 0..3 {
            self.begin(
                Part::Function(function),
                &format!("=== function say{function}(n) ==="),
                &["n"],
            );
            self.statements(3, 2);
            if self.one_in(3) {
                self.line("~ return n");
            }
        }
        self.line("=== function twice(n) ===\n~ return n * 2 % 50");
        self.line("=== function bump(ref x, by) ===\n~ x = (x + by) % 20\n~ return x");
        self.line("=== function pass(ref x) ===\n~ temp own = 1\n~ bump(x, bump(own, 2))");
        self.line("=== function count(n) ===\n{n > 0: {count(n - 1)} {n}}");
    }

    fn begin(&mut self, part: Part, heading: &str, parameters: &[&'static str]) {
        (self.part, self.locals) = (part, parameters.into());
        self.line(heading);
        let start = self.number(0);
        self.line(format!("~ temp t = {start}"));
        self.locals.push("t");
    }

    /// After a choice the flow may go back.
    fn destination(&mut self, has_chosen: bool) -> String {
        let Part::Knot(own) = self.part else {
            return if let Part::Tunnel(_) = self.part {
                "->->"
            } else {
                "-> last"
            }
            .into();
        };
        let first = if has_chosen { 0 } else { own + 1 };
        match first
            + self
                .below(KNOTS - first + 1)
                .min(if has_chosen { KNOTS - 1 } else { 1 })
        {
            KNOTS.. if self.one_in(2) => "-> next".into(),
            KNOTS.. => "-> last".into(),
            knot => format!("-> k{knot}"),
        }
    }

    fn label(&mut self, scope: &str) -> String {
        self.words += 1;
        self.places.push(format!("{scope}.l{}", self.words));
        format!("l{}", self.words)
    }

    fn weave(&mut self, depth: usize, scope: &str) {
        for _ in 0..=self.below(2) {
            let top = self.one_in(2).then(|| self.label(scope));
            if let Some(top) = &top {
                self.line(format!("{}({top})", "- ".repeat(depth)));
            }
            self.statements(3, 2);
            if let (Part::Knot(knot), true) = (self.part, self.one_in(5)) {
                let number = self.number(1);
                self.line(format!("<- aside({number}, -> k{knot})"));
            }
            for _ in 0..=self.below(3) {
                self.choice(depth, scope);
                self.statements(2, 1);
                match self.below(8) {
                    0 | 1 if depth < 3 => self.weave(depth + 1, scope),
                    2 => {
                        let onward = self.destination(true);
                        self.line(onward);
                    }
                    3 | 4 if let Some(top) = &top => self.line(format!("-> {top}")),
                    _ => {}
                }
            }
            if !self.one_in(6) {
                let (bullet, text) = (self.pick(&["* ", "+ ", "+ "]).repeat(depth), self.text(1));
                self.line(format!("{bullet}->\n{text}"));
            }
            if depth == 1 || !self.one_in(3) {
                let text = if self.one_in(3) {
                    String::new()
                } else {
                    self.text(1)
                };
                self.line(format!("{}{text}", "- ".repeat(depth)));
            }
        }
    }

    fn choice(&mut self, depth: usize, scope: &str) {
        let mut line = self.pick(&["* ", "* ", "+ "]).repeat(depth);
        if self.one_in(3) {
            line += &format!("({}) ", self.label(scope));
        }
        while self.one_in(4) {
            line += &format!("{{{}}} ", self.condition(1));
        }
        let [first, second, third] = [(); 3].map(|()| format!("{} {}", self.word(), self.piece(1)));
        self.line(match self.words % 5 {
            0 => format!("{line}{first}"),
            1 => format!("{line}{first}[] {third}"),
            2 => format!("{line}{first} [{second}]{third}"),
            _ => format!("{line}[{second}]"),
        });
    }

    fn statements(&mut self, most: usize, room: usize) {
        for _ in 0..self.below(most + 1) {
            self.statement(room);
        }
    }

    fn statement(&mut self, room: usize) {
        let line = match (self.below(20), self.part) {
            (0 | 1, _) if room > 0 => return self.block(room - 1),
            (2, _) => format!("~ {} = (0 + {}) % 30", self.variable(), self.number(2)),
            (3, _) => format!("~ flag = {}", self.condition(2)),
            (4, _) => {
                let names = ["bag", "hues", "pets"];
                let (name, sign) = (self.pick(&names), self.pick(&["=", "+=", "-="]));
                match self.list(2) {
                    // In Ink, an empty list forgets what it could hold if it is assigned to another.
                    list if sign == "=" && names.contains(&&*list) => {
                        format!("~ {name} = {list} + {list}")
                    }
                    list => format!("~ {name} {sign} {list}"),
                }
            }
            (5, _) => format!(
                "~ {}({})",
                self.pick(&["pass", "twice", "count"]),
                self.variable()
            )
            .replace("count(", "count(3 + 0 * "),
            // In Ink, glue within a string can end the line of the function around it.
            (6, Part::Function(_)) => format!("~ word = \"{} {{count(n % 3)}}\"", self.word()),
            (6, _) => format!(
                "~ word = \"{} {}\"",
                self.word(),
                self.piece(1).replace("{word}", "")
            ),
            (7, _) if let Some(call) = self.speaking_call() => format!("~ {call}"),
            (8, Part::Knot(_) | Part::Thread) if self.one_in(2) => {
                format!("-> t{}({}) ->", self.below(2), self.number(1))
            }
            (8, Part::Tunnel(0)) => format!("{} -> t1(n) ->", self.word()),
            (9, Part::Knot(_)) if self.one_in(3) => format!(
                "{{{}: {} {}}}",
                self.condition(1),
                self.word(),
                self.destination(false)
            ),
            (10, Part::Knot(_) | Part::Tunnel(_)) if self.one_in(2) => {
                format!("{} #{} {{a}}", self.word(), self.word())
            }
            (11, _) => format!(
                "~ {}",
                self.pick(&["a++", "half = half + 0.25", "b = a", "hues++", "half = a"])
            ),
            _ => self.text(2),
        };
        self.line(line);
    }

    fn block(&mut self, room: usize) {
        let kind = self.below(4);
        let opening = match kind {
            0 => format!("{{ {}:", self.condition(2)),
            1 => format!("{{ {} % 3:", self.variable()),
            2 => "{".into(),
            _ => format!("{{ {}:", self.pick(&["stopping", "cycle", "once"])),
        };
        self.line(opening);
        let count = if kind == 0 {
            1 + self.below(2)
        } else {
            2 + self.below(2)
        };
        for index in 0..count {
            let head = match kind {
                0 if index == 0 => String::new(),
                0..=2 if index + 1 == count => "- else:".into(),
                1 => format!("- {index}:"),
                2 => format!("- {}:", self.condition(1)),
                _ => "-".into(),
            };
            self.line(head);
            self.statement(room);
            self.statements(1, room);
        }
        let closing = self.pick(&["}", "}", "} <>", "} after"]);
        self.line(closing);
    }

    fn word(&mut self) -> String {
        self.words += 1;
        format!("w{}", self.words)
    }

    fn text(&mut self, room: usize) -> String {
        let mut text = String::from(self.pick(&["", "", "", "", "", "<>", "<> ", "Mae: "]));
        for _ in 0..=self.below(3) {
            text += &self.piece(room);
            text += self.pick(&[" ", " ", "", ", ", "  "]);
        }
        text + self.pick(&["", "", "", "", ".", "<>"])
    }

    fn piece(&mut self, room: usize) -> String {
        let inner = |writer: &mut Self| match writer.below(6) {
            0 => String::new(),
            1 => format!(" {} ", writer.piece(room - 1)),
            _ => format!("{},{}", writer.word(), writer.piece(room - 1)),
        };
        match self.below(if room == 0 { 1 } else { 16 }) {
            1 => format!("{{{}}}", self.number(2)),
            2 => format!("{{{}}}", self.list(2)),
            3 => format!(
                "{{{}}}",
                self.pick(&[
                    "word",
                    "flag",
                    "half",
                    "half * 2",
                    "word + a",
                    "FLOOR(half)",
                    "TURNS()"
                ])
            ),
            4 => format!("{{{}:{}{}}}", self.condition(1), self.word(), inner(self)),
            5 => format!("{{{}:{}|{}}}", self.condition(1), self.word(), inner(self)),
            6 => format!(
                "{{{}{};|{}|{}}}",
                self.pick(&["", "&", "!"]),
                self.word(),
                inner(self),
                inner(self)
            ),
            7 if let Some(call) = self.speaking_call() => format!("{{{call}}}"),
            8 if self.one_in(3) => format!("{{count({} % 4)}}", self.variable()),
            _ => self.word(),
        }
    }

    fn speaking_call(&mut self) -> Option<String> {
        let first = if let Part::Function(own) = self.part {
            own + 1
        } else {
            0
        };
        (first < 3).then(|| format!("say{}({})", first + self.below(3 - first), self.number(1)))
    }

    fn variable(&mut self) -> &'static str {
        let names = Vec::from_iter(["a", "b"].iter().chain(&self.locals).copied());
        self.pick(&names)
    }

    fn place(&mut self) -> String {
        let index = self.below(self.places.len());
        self.places[index].clone()
    }

    /// Never negative.
    fn number(&mut self, room: usize) -> String {
        match self.below(if room == 0 { 3 } else { 13 }) {
            0 => self.below(9).to_string(),
            1 => self.variable().into(),
            2 => self.place(),
            3 => format!("{} + {}", self.number(room - 1), self.number(room - 1)),
            4 => format!(
                "{} * {} / 2 mod 7",
                self.number(room - 1),
                self.number(room - 1)
            ),
            5 => format!("twice({})", self.number(room - 1)),
            6 => format!("bump({}, {})", self.variable(), self.number(room - 1)),
            7 => format!(
                "{}({})",
                self.pick(&["LIST_COUNT", "LIST_VALUE"]),
                self.list(room - 1)
            ),
            8 => format!(
                "{}({}, LIMIT)",
                self.pick(&["MIN", "MAX"]),
                self.number(room - 1)
            ),
            9 => format!("(TURNS_SINCE(-> {}) + 1)", self.place()),
            10 => "CHOICE_COUNT()".into(),
            _ => self.variable().into(),
        }
    }

    fn condition(&mut self, room: usize) -> String {
        let signs = ["==", "!=", "<", ">", "<=", ">="];
        match self.below(if room == 0 { 4 } else { 9 }) {
            0 => "flag".into(),
            1 => format!("not {}", self.place()),
            2 => format!(
                "{} {} {}",
                self.number(room),
                self.pick(&signs),
                self.number(0)
            ),
            3 => format!("word ? \"{}\"", self.below(4)),
            4 | 5 => format!(
                "{} {} {}",
                self.condition(room - 1),
                self.pick(&["and", "or", "&&"]),
                self.condition(room - 1)
            ),
            6 => format!(
                "({} + bag) {} {}",
                self.list(room - 1),
                self.pick(&["?", "!?", "has", "hasnt"]),
                self.pick(&ITEMS)
            ),
            7 => format!(
                "({} + bag) {} {}",
                self.list(room - 1),
                self.pick(&signs),
                self.list(0)
            ),
            _ => format!("{} > 0", self.place()),
        }
    }

    fn list(&mut self, room: usize) -> String {
        match self.below(if room == 0 { 3 } else { 8 }) {
            0 => self.pick(&ITEMS).into(),
            1 => self.pick(&["bag", "hues", "pets"]).into(),
            2 => format!("({}, pets.dog)", self.pick(&ITEMS[..5])),
            3 | 4 => format!(
                "{} {} {}",
                self.list(0),
                self.pick(&["+", "-", "^"]),
                self.list(0)
            ),
            5 => format!(
                "{}({})",
                self.pick(&["LIST_ALL", "LIST_INVERT", "LIST_MIN", "LIST_MAX"]),
                self.list(room - 1)
            ),
            6 => format!(
                "LIST_RANGE({}, 2, {})",
                self.list(room - 1),
                self.pick(&["blue", "12", "owl"])
            ),
            _ => format!("hues({})", self.number(0)),
        }
    }
}
