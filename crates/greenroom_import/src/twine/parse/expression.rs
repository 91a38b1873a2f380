//! Expressions: Harlowe's, and the JavaScript of the other formats. Harlowe 3 takes much of both.

use greenroom_story::source::BinaryOp::{self, *};

use super::{Parser, code, library, strings};
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{DEEPEST_EXPRESSION, Expr, Func};

/// Makes a comparison of its two sides.
type Test = fn(Expr, Expr) -> Expr;

/// Puts an operator before a value.
type Sign = fn(Expr) -> Expr;

/// Where one starts with another, the longer comes first.
const TESTS: [(&[&str], Test); 10] = [
    (&["is not in"], |a, b| library::has(b, a).negated()),
    (&["is in"], |a, b| library::has(b, a)),
    (&["does not contain"], |a, b| library::has(a, b).negated()),
    (&["contains"], library::has),
    (&["<=", "lte", "is <="], |a, b| a.with(LessOrEqual, b)),
    (&[">=", "gte", "is >="], |a, b| a.with(GreaterOrEqual, b)),
    (&["<", "lt", "is <"], |a, b| a.with(Less, b)),
    (&[">", "gt", "is >"], |a, b| a.with(Greater, b)),
    (&["!==", "!=", "is not", "isnot", "neq"], |a, b| {
        library::equal(a, b).negated()
    }),
    (&["===", "==", "is", "eq"], library::equal),
];

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub at: usize,
    pub dialect: Dialect,
    holes: &'a [Expr],
    depth: usize,
    /// What Harlowe's `it` stands for.
    pub it: Option<Expr>,
    /// The last comparison, which `$a is 1 or 2` makes again.
    test: Option<Test>,
}

impl<'a> Parser<'a> {
    pub(super) fn reader<'r>(&self, text: &'r str) -> Reader<'r>
    where
        'a: 'r,
    {
        Reader {
            text,
            at: 0,
            dialect: self.dialect,
            holes: self.holes,
            depth: 0,
            it: None,
            test: None,
        }
    }

    pub(super) fn expression(&self, text: &str) -> Expr {
        let mut reader = self.reader(text);
        let read = reader.value().filter(|_| reader.is_done());
        read.unwrap_or(Expr::Unread)
    }
}

impl<'a> Reader<'a> {
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    pub fn is_done(&mut self) -> bool {
        matches!(self.rest(), "" | ";")
    }

    fn is_harlowe(&self) -> bool {
        self.dialect == Dialect::Harlowe
    }

    /// Takes these words or signs, if they come next.
    pub fn eat(&mut self, phrase: &str) -> bool {
        let start = self.at;
        let is_there = phrase.split(' ').all(|word| {
            let rest = self.rest();
            let is_there = match word.starts_with(char::is_alphabetic) {
                true => rest[..code::name_length(rest, "")].eq_ignore_ascii_case(word),
                false => rest.starts_with(word),
            };
            self.at += if is_there { word.len() } else { 0 };
            is_there
        });
        self.at = if is_there { self.at } else { start };
        is_there
    }

    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    fn expect(&mut self, phrase: &str) -> Option<()> {
        self.eat(phrase).then_some(())
    }

    fn word(&mut self, also: &str) -> &'a str {
        let rest = &self.text[self.at..];
        let word = &rest[..code::name_length(rest, also)];
        self.at += word.len();
        word
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<Expr>) -> Option<Expr> {
        self.depth += 1;
        let read = (self.depth <= DEEPEST_EXPRESSION).then(|| read(self));
        self.depth -= 1;
        read?
    }

    pub fn value(&mut self) -> Option<Expr> {
        self.nested(|this| {
            let condition = this.logic(Or)?;
            if this.eat("??") {
                let is_set = Expr::op(Func::Defined, [condition.clone()]);
                return Some(Expr::op(Func::Choose, [is_set, condition, this.value()?]));
            }
            if !this.eat("?") {
                return Some(condition);
            }
            let (yes, _, no) = (this.value()?, this.expect(":")?, this.value()?);
            Some(Expr::op(Func::Choose, [condition, yes, no]))
        })
    }

    /// In Harlowe, `and` binds no tighter than `or`.
    fn logic(&mut self, level: BinaryOp) -> Option<Expr> {
        let has_levels = !self.is_harlowe();
        let operand = |this: &mut Self| match level == Or && has_levels {
            true => this.logic(And),
            false => this.comparison(),
        };
        let mut left = operand(self)?;
        loop {
            let op = match () {
                _ if level == Or && self.eat_any(&["or", "||"]) => Or,
                _ if self.eat_any(&["and", "&&"]) => And,
                _ => return Some(left),
            };
            let right = match (operand(self)?, self.test, &self.it) {
                (Expr::Literal(value), Some(test), Some(it)) if value.as_bool().is_none() => {
                    test(it.clone(), Expr::Literal(value))
                }
                (right, ..) => right,
            };
            left = left.with(op, right);
        }
    }

    fn next_test(&mut self) -> Option<Test> {
        let found = TESTS.iter().find(|(phrases, _)| self.eat_any(phrases));
        found.map(|(_, test)| *test)
    }

    fn comparison(&mut self) -> Option<Expr> {
        if self.is_harlowe() && self.eat("not") {
            return Some(self.nested(Self::comparison)?.negated());
        }
        // As in `$a > 1 and < 5`.
        let mut test = self.is_harlowe().then(|| self.next_test()).flatten();
        let mut left = match test {
            Some(_) => self.it.clone()?,
            None => self.sum()?,
        };
        while let Some(next) = test.take().or_else(|| self.next_test()) {
            let right = self.sum()?;
            if self.is_harlowe() {
                (self.it, self.test) = (Some(left.clone()), Some(next));
            }
            left = next(left, right);
        }
        Some(left)
    }

    fn sum(&mut self) -> Option<Expr> {
        let product = |this: &mut Self| {
            this.chain(
                &[("*", Multiply), ("/", Divide), ("%", Remainder)],
                Self::unary,
            )
        };
        self.chain(&[("+", Add), ("-", Subtract)], product)
    }

    fn chain(
        &mut self,
        ops: &[(&str, BinaryOp)],
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let mut left = operand(self)?;
        while let Some((_, op)) = ops.iter().find(|(sign, _)| self.eat(sign)) {
            left = left.with(*op, operand(self)?);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Expr> {
        let signs: [(&[&str], Sign); 6] = [
            (&["not", "!"], Expr::negated),
            (&["-"], library::minus),
            (&["+"], |it| Expr::op(Func::Number, [it])),
            (&["def"], |it| Expr::op(Func::Defined, [it])),
            (&["ndef"], |it| Expr::op(Func::Defined, [it]).negated()),
            (&["..."], |it| Expr::op(Func::Spread, [it])),
        ];
        if let Some((_, make)) = signs.iter().find(|(phrases, _)| self.eat_any(phrases)) {
            return self.nested(Self::unary).map(make);
        }
        if self.eat("typeof") {
            let is_set = Expr::op(Func::Defined, [self.nested(Self::unary)?]);
            let is_denied = self.eat_any(TESTS[8].0);
            let asks = is_denied || self.eat_any(TESTS[9].0);
            let is_known = asks && self.primary()?.as_text() == Some("undefined");
            return is_known.then(|| if is_denied { is_set } else { is_set.negated() });
        }
        let base = self.postfix()?;
        match self.eat("**") {
            true => Some(Expr::op(Func::Power, [base, self.nested(Self::unary)?])),
            false => Some(base),
        }
    }

    /// A value with the fields, items and methods that are taken of it.
    pub fn postfix(&mut self) -> Option<Expr> {
        let start = self.at;
        if self.is_harlowe() && !self.rest().starts_with(['$', '_', '(']) {
            let key = self.key();
            if let Some(key) = key.filter(|_| self.eat("of")) {
                return Some(library::possessed(self.nested(Self::postfix)?, key));
            }
            self.at = start;
        }
        let mut value = self.primary()?;
        loop {
            let rest = &self.text[self.at..];
            value = if self.is_harlowe() && code::is_possessive(self.text, self.at) {
                self.at += 2;
                library::possessed(value, self.key()?)
            } else if self.is_harlowe() && self.eat("of") {
                library::possessed(self.nested(Self::postfix)?, value)
            } else if rest.starts_with('[') && self.eat("[") {
                let (key, _) = (self.value()?, self.expect("]")?);
                library::member(value, key)
            } else if !rest.starts_with("..") && self.eat_any(&["?.", "."]) {
                let name = self.word("");
                match self.eat("(") {
                    true => library::method(value, name, self.list(")")?),
                    false => library::member(value, Expr::of(name)),
                }
            } else {
                return Some(value);
            };
            if value.bulk().0 > DEEPEST_EXPRESSION {
                return None;
            }
        }
    }

    /// What follows Harlowe's `'s`: a name, a position such as `2ndlast`, or a value.
    fn key(&mut self) -> Option<Expr> {
        if !self.rest().starts_with(char::is_alphanumeric) {
            return self
                .rest()
                .starts_with(['(', '$', '_', '"'])
                .then(|| self.primary())?;
        }
        let word = self.word("");
        let suffix = word.trim_start_matches(|it: char| it.is_ascii_digit());
        Some(
            match (word[..word.len() - suffix.len()].parse::<i32>(), suffix) {
                (Ok(place), "st" | "nd" | "rd" | "th") => Expr::of(place),
                (Ok(place), "stlast" | "ndlast" | "rdlast" | "thlast") => Expr::of(-place),
                (Ok(_), _) => Expr::Unread,
                (_, "last") => Expr::of(-1),
                _ => Expr::of(word),
            },
        )
    }

    fn list(&mut self, close: &str) -> Option<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.value()?);
            if !self.eat(",") && !self.rest().starts_with(close) {
                return None;
            }
        }
        Some(items)
    }

    fn primary(&mut self) -> Option<Expr> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        if let Some(hole) = strings::hole(first, self.holes) {
            self.at += first.len_utf8();
            return Some(hole.clone());
        }
        match first {
            '"' | '\'' | '`' => {
                let quoted = &rest[..code::string_length(rest)?];
                self.at += quoted.len();
                let is_template = first == '`' && quoted.contains("${");
                (!is_template).then(|| strings::filled(&code::unquote(quoted), self.holes))
            }
            '0'..='9' | '.' => self.number(),
            '(' if let Some(name) = macro_name(rest).filter(|_| self.is_harlowe()) => {
                let length = code::bracket_length(rest, self.dialect)?;
                let (end, outer) = (self.at + length, (self.it.clone(), self.test));
                self.at += name.len() + 2;
                // A changer's arguments need not be understood.
                let args = self.list(")").unwrap_or_else(|| vec![Expr::Unread]);
                (self.at, (self.it, self.test)) = (end, outer);
                Some(library::harlowe(name, args))
            }
            '(' if self.eat("(") => self.value().filter(|_| self.eat(")")),
            '[' if self.eat("[") => Some(Expr::op(Func::Array, self.list("]")?)),
            '{' if self.eat("{") => self.object(),
            '?' if self.eat("?") => Some(Expr::Hook(self.word("-").to_lowercase())),
            '#' if self.eat("#") => (!self.word("").is_empty()).then_some(Expr::Style),
            '$' if self.eat("$") => match self.word("") {
                "" => None,
                "args" if self.dialect == Dialect::SugarCube => {
                    Some(Expr::Variable("_args".into()))
                }
                name => Some(Expr::Variable(name.into())),
            },
            _ => self.name(),
        }
    }

    fn number(&mut self) -> Option<Expr> {
        let typed = self.word(".");
        let seconds = |unit, each: f64| Some(typed.strip_suffix(unit)?.parse::<f64>().ok()? * each);
        let number = seconds("", 1.0)
            .or(seconds("ms", 1.0))
            .or(seconds("s", 1_000.0));
        number.filter(|it| it.is_finite()).map(Expr::of)
    }

    fn object(&mut self) -> Option<Expr> {
        let mut fields = Vec::new();
        while !self.eat("}") {
            let key = match self.rest().starts_with(['"', '\'']) {
                true => self.primary()?.as_text()?.to_owned(),
                false => self.word("").to_owned(),
            };
            self.expect(":")?;
            fields.push((key, self.value()?));
            self.eat(",");
        }
        Some(Expr::Object(fields))
    }

    fn name(&mut self) -> Option<Expr> {
        let name = Some(self.word("")).filter(|it| !it.is_empty())?;
        if self.is_harlowe() && name == "it" {
            return self.it.clone();
        }
        if self.is_harlowe() && name == "its" {
            return Some(library::possessed(self.it.clone()?, self.key()?));
        }
        match self.text[self.at..].starts_with('(') && self.eat("(") {
            true => Some(library::function(name, self.list(")")?)),
            false => Some(library::name(name, self.dialect)),
        }
    }
}

/// The name in the `(name:` that a text starts with.
pub(super) fn macro_name(text: &str) -> Option<&str> {
    let after = text.strip_prefix('(')?;
    let name = &after[..code::name_length(after, "-$")];
    let is_name = name.starts_with(|it: char| it.is_ascii_alphabetic() || "$_".contains(it));
    let after = after[name.len()..].strip_prefix(':')?;
    (is_name && !after.starts_with("//")).then_some(name)
}
