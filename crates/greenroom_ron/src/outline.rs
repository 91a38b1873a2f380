//! Where each part of a RON text lies. `ron` reads values but forgets their places, which
//! findings and edits both need. Only text that `ron` has accepted is outlined.

use std::ops::Range;

const MAX_DEPTH: usize = 200;

/// A value, with the field name or map key that it stands under.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The field name or map key.
    pub key: Option<Range<usize>>,
    /// The value, with its type's or variant's name if it has one.
    pub value: Range<usize>,
    /// The comma that follows the value.
    pub comma: Option<usize>,
    /// The fields, entries or elements, in order.
    pub children: Vec<Node>,
}

impl Node {
    /// The outline of a whole text.
    pub fn of(text: &str) -> Self {
        let mut scanner = Scanner { text, at: 0 };
        scanner.skip_blanks();
        while scanner.rest().starts_with("#!") {
            scanner.at += 2;
            scanner.skip_blanks();
            scanner.value(0);
            scanner.skip_blanks();
        }
        scanner.value(0)
    }

    /// The value that starts at the byte `at`.
    pub fn at(text: &str, at: usize) -> Self {
        Scanner { text, at }.value(0)
    }

    /// The child whose key is written as `name`. A string key includes its quotes.
    pub fn field(&self, text: &str, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| {
            (child.key.clone()).is_some_and(|key| text[key].trim_start_matches("r#") == name)
        })
    }

    /// What is inside a written-out `Some(..)`, or else this node.
    pub fn unwrapped(&self, text: &str) -> &Self {
        match &self.children[..] {
            [inner] if text[self.value.clone()].starts_with("Some") => inner,
            _ => self,
        }
    }

    /// From the key, if there is one, to the end of the value.
    pub fn span(&self) -> Range<usize> {
        self.key.as_ref().map_or(self.value.start, |key| key.start)..self.value.end
    }
}

/// Where `word` is first written `within` a text: as a whole string, inside its quotes, or else as
/// a name. Comments do not count. It suits JSON too.
pub fn find_word(text: &str, within: Range<usize>, word: &str) -> Option<Range<usize>> {
    let (text, at) = (&text[..within.end], within.start);
    let (mut scanner, mut as_name) = (Scanner { text, at }, None);
    loop {
        scanner.skip_blanks();
        let start = scanner.at;
        if scanner.skip_string() {
            let quoted = text[start..scanner.at].trim_end_matches('#');
            if let Some((_, rest)) = quoted.split_once('"')
                && rest.strip_suffix('"') == Some(word)
            {
                let end = start + quoted.len() - 1;
                return Some(end - word.len()..end);
            }
            continue;
        }
        scanner.skip_word();
        if scanner.at == start {
            if scanner.bump().is_none() {
                return as_name;
            }
        } else if &text[start..scanner.at] == word {
            as_name.get_or_insert(start..scanner.at);
        }
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn bump(&mut self) -> Option<char> {
        let next = self.rest().chars().next()?;
        self.at += next.len_utf8();
        Some(next)
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        if found {
            self.at += expected.len();
        }
        found
    }

    fn skip_while(&mut self, keep: impl Fn(char) -> bool) {
        self.at += self.rest().find(|c| !keep(c)).unwrap_or(self.rest().len());
    }

    fn skip_word(&mut self) {
        self.skip_while(|c| !c.is_whitespace() && !"()[]{},:/\"".contains(c));
    }

    fn skip_blanks(&mut self) {
        loop {
            self.skip_while(|c| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}'));
            if self.eat("//") {
                self.skip_while(|c| c != '\n');
            } else if self.eat("/*") {
                self.skip_block_comment();
            } else {
                return;
            }
        }
    }

    fn skip_block_comment(&mut self) {
        let mut depth = 1_usize;
        while depth > 0 {
            if self.eat("/*") {
                depth += 1;
            } else if self.eat("*/") {
                depth -= 1;
            } else if self.bump().is_none() {
                return;
            }
        }
    }

    fn skip_string(&mut self) -> bool {
        if let Some(quote @ ('"' | '\'')) = self.rest().chars().next() {
            self.bump();
            while let Some(next) = self.bump().filter(|&next| next != quote) {
                if next == '\\' {
                    self.bump();
                }
            }
            return true;
        }
        let Some(after_r) = self.rest().strip_prefix('r') else {
            return false;
        };
        let hashes = after_r.len() - after_r.trim_start_matches('#').len();
        let Some(body) = after_r[hashes..].strip_prefix('"') else {
            return false;
        };
        let close = format!("\"{}", "#".repeat(hashes));
        let length = body.find(&close).map_or(body.len(), |at| at + close.len());
        self.at += hashes + 2 + length;
        true
    }

    fn value(&mut self, depth: usize) -> Node {
        let start = self.at;
        let mut children = Vec::new();
        if !self.skip_string() {
            self.skip_word();
            let word_end = self.at;
            self.skip_blanks();
            if depth < MAX_DEPTH && (self.eat("(") || self.eat("[") || self.eat("{")) {
                children = self.children(depth + 1);
            } else {
                self.at = word_end;
            }
        }
        if self.at == start {
            self.bump();
        }
        Node {
            value: start..self.at,
            children,
            ..Node::default()
        }
    }

    fn children(&mut self, depth: usize) -> Vec<Node> {
        let mut children = Vec::new();
        loop {
            self.skip_blanks();
            if self.rest().is_empty() || self.eat(")") || self.eat("]") || self.eat("}") {
                return children;
            }
            let mut child = self.value(depth);
            self.skip_blanks();
            if self.eat(":") {
                self.skip_blanks();
                child = Node {
                    key: Some(child.value),
                    ..self.value(depth)
                };
                self.skip_blanks();
            }
            child.comma = self.eat(",").then(|| self.at - 1);
            children.push(child);
        }
    }
}
