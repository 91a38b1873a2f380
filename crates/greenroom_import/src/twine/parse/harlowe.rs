//! Harlowe's macros, hooks and variables.

mod macros;

use greenroom_story::source::BinaryOp::{And, NotEqual};

use super::expression::macro_name;
use super::library::{harlowe_name, is_among, is_changer};
use super::{Parser, Until, code};
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Link, Node, Note};

/// Those that take a hook, besides the ones that style it and the families that [`takes_hook`] has.
const CHANGERS: &str = "if unless else elseif link linkreplace linkreveal linkappend linkrepeat \
    linkrerun linkrevealgoto replace append prepend for loop live after event more hidden hook";

/// Its name and whether it is hidden, if it has a tag, and what it holds.
type Hook = (Option<(String, bool)>, Vec<Node>);

/// `(name: args)`, or a variable that holds a changer.
struct Call<'a> {
    typed: &'a str,
    name: String,
    args: &'a str,
    at: Bytes,
}

fn is_click(name: &str) -> bool {
    ["click", "mouseover", "mouseout"]
        .iter()
        .any(|it| name.starts_with(it))
}

fn takes_hook(name: &str) -> bool {
    is_among(CHANGERS, name) || is_changer(name) || (is_click(name) && !name.ends_with("goto"))
}

impl<'a> Parser<'a> {
    pub(super) fn harlowe(&mut self, until: Until, out: &mut Vec<Node>) -> bool {
        let start = self.at;
        match self.rest().as_bytes()[0] {
            b'(' | b'$' | b'_' => return self.calls(until, out),
            b'[' | b'{' if self.plain_aside(out) => {}
            b'[' | b'|' if self.link_extent().is_none() => match self.hook(until) {
                Some((name, body)) => out.extend(self.named(start, name, body)),
                None => return false,
            },
            b'{' if self.find(start, "}").is_some() || self.rest().starts_with("{=") => {
                self.at += 1;
                while self.eat("=") {}
                self.elements.push(("{".into(), Vec::new()));
                self.joins_rows = true;
            }
            b'}' if let Some(open) = self.elements.iter().rposition(|(it, _)| it == "{") => {
                self.at += 1;
                self.elements.remove(open);
                self.joins_rows = self.elements.iter().any(|(it, _)| it == "{");
            }
            _ => return false,
        }
        self.spend(self.elements.len());
        true
    }

    /// `[sighs]` and `{name}` do nothing in Harlowe, so they were meant to be read.
    fn plain_aside(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        let (close, also) = if rest.starts_with('[') {
            ("]", " ,.!?'’-/=:#")
        } else {
            ("}", ".")
        };
        let length = 1 + code::name_length(&rest[1..], also);
        self.spend(length);
        let Some(after) = rest[length..].strip_prefix(close) else {
            return false;
        };
        let is_attached = self.text[..start].ends_with(')') || after.starts_with(['<', '(']);
        if length == 1 || is_attached || rest[1..length].contains('_') || rest[1..].starts_with('=')
        {
            return false;
        }
        self.at += length + 1;
        out.push(self.node(start, Kind::Verbatim(rest[..=length].into())));
        true
    }

    /// A tag such as `|name>`, between one of `opens` and one of `closes`, and whether it hides.
    fn name_tag(&mut self, opens: &[char], closes: &[char]) -> Option<(String, bool)> {
        let inside = self.rest().strip_prefix(opens)?;
        let length = code::name_length(inside, "-");
        inside[length..]
            .strip_prefix(closes)
            .filter(|_| length > 0)?;
        let hides = self.rest().starts_with('(') || inside[length..].starts_with(')');
        self.at += length + 2;
        Some((inside[..length].to_lowercase(), hides))
    }

    fn hook(&mut self, until: Until) -> Option<Hook> {
        let start = self.at;
        let name = self.name_tag(&['|'], &['>', ')']);
        let is_open_ended = self.rest().starts_with("[=");
        if !self.rest().starts_with('[') || !(is_open_ended || self.find(self.at, "]").is_some()) {
            self.at = start;
            return None;
        }
        self.at += 1;
        if is_open_ended {
            while self.eat("=") {}
            return Some((name, self.nodes(until)));
        }
        let body = self.nodes(Until::Bracket);
        if !self.eat("]") {
            self.notes.push((start..start + 1, Note::unclosed("[")));
        }
        Some((name.or_else(|| self.name_tag(&['<', '('], &['|'])), body))
    }

    fn named(&self, start: usize, name: Option<(String, bool)>, body: Vec<Node>) -> Vec<Node> {
        match name {
            Some((name, is_hidden)) => vec![self.node(
                start,
                Kind::Hook {
                    name,
                    is_hidden,
                    body,
                },
            )],
            None => body,
        }
    }

    fn call(&mut self) -> Option<Call<'a>> {
        let (start, rest) = (self.at, self.rest());
        let (typed, name, args) = if let Some(length) = self.variable_length() {
            self.at += length;
            (&rest[..length], String::new(), "")
        } else {
            let typed = macro_name(rest)?;
            let length = code::bracket_length(rest, self.dialect);
            self.spend(length.unwrap_or(rest.len()));
            let Some(length) = length.filter(|it| rest[..*it].ends_with(')')) else {
                self.at = self.row_end();
                self.note(start, Note::unclosed(format!("({typed}:")));
                return None;
            };
            self.at += length;
            let name = if typed.starts_with(['$', '_']) {
                typed.into()
            } else {
                harlowe_name(typed)
            };
            (typed, name, &rest[typed.len() + 2..length - 1])
        };
        let at = start..self.at;
        Some(Call {
            typed,
            name,
            args,
            at,
        })
    }

    fn skip_blanks(&mut self) {
        let blanks = self.rest().len() - self.rest().trim_start().len();
        self.spend(blanks);
        self.at += blanks;
    }

    /// A macro or a variable, with any that are added to it and the hook that they change.
    pub(super) fn calls(&mut self, until: Until, out: &mut Vec<Node>) -> bool {
        let start = self.at;
        let Some(first) = self.call() else {
            return self.at > start;
        };
        let (is_changer, after_first) = (takes_hook(&first.name), self.at);
        let mut calls = vec![first];
        while (is_changer || calls[0].name.is_empty()) && calls.len() < 20 {
            let before = self.at;
            self.skip_blanks();
            let is_added = self.eat("+");
            self.skip_blanks();
            let is_next = is_changer
                && macro_name(self.rest()).is_some_and(|it| takes_hook(&harlowe_name(it)));
            match (is_added || is_next).then(|| self.call()).flatten() {
                Some(call) => calls.push(call),
                None => {
                    self.at = before;
                    break;
                }
            }
        }
        let is_attached = is_changer || calls[0].name.is_empty() || self.is_unknown(&calls[0]);
        let mut attached = is_attached
            .then(|| self.attached(is_changer, until))
            .flatten();
        if attached.is_none() {
            calls.truncate(1);
            self.at = after_first;
            attached = is_changer.then(Default::default);
        }
        let Some((name, body)) = attached else {
            let nodes = self.command(&calls[0]);
            out.extend(nodes);
            return true;
        };
        let (branches, changers): (Vec<_>, _) =
            (calls.into_iter()).partition(|it| is_among("if unless else elseif", &it.name));
        let mut body = self.named(start, name, body);
        for changer in changers.iter().rev() {
            body = self.apply(changer, body);
        }
        // A comment after all of this would not be beside the link that is in it.
        if !changers.is_empty()
            && (!branches.is_empty() || self.text[start..self.at].contains("[="))
        {
            let links = body
                .iter_mut()
                .filter(|it| matches!(it.kind, Kind::Link(_)));
            links.for_each(|it| it.takes_comment = false);
        }
        match branches.is_empty() {
            true => out.extend(body),
            false => self.branch(start, &branches, body, out),
        }
        true
    }

    /// The hook, link or command that a changer is for.
    fn attached(&mut self, is_changer: bool, until: Until) -> Option<Hook> {
        if is_changer {
            self.skip_blanks();
        }
        let mut nodes = Vec::new();
        if self.link_extent().is_some() {
            is_changer.then(|| self.link(&mut nodes))?;
        } else if let Some(hook) = self.hook(until) {
            return Some(hook);
        } else {
            let call = (is_changer && self.rest().starts_with('(')).then(|| self.call())??;
            nodes = self.command(&call);
        }
        nodes.iter_mut().for_each(|it| it.takes_comment = false);
        Some((None, nodes))
    }

    fn args(&self, call: &Call) -> Vec<Expr> {
        let each = code::split(call.args, b",", self.dialect).into_iter();
        each.map(|it| self.expression(it)).collect()
    }

    fn is_unknown(&self, call: &Call) -> bool {
        call.name.starts_with(['$', '_']) || is_among("dialog alert", &call.name)
    }

    /// `(else:)` belongs to the last branch before it, whatever is between them.
    fn branch(&mut self, start: usize, calls: &[Call], mut body: Vec<Node>, out: &mut Vec<Node>) {
        let tests = calls
            .iter()
            .filter(|it| it.name != "else")
            .map(|call| match &*call.name {
                "unless" => self.expression(call.args).negated(),
                _ => self.expression(call.args),
            });
        let mut when = tests.reduce(|a, b| a.with(And, b));
        let at = start..self.at;
        let is_else = calls.iter().any(|it| it.name.starts_with("else"));
        let last = is_else.then(|| {
            out.iter()
                .rposition(|it| matches!(it.kind, Kind::If(_) | Kind::Attached(..)))
        });
        self.spend(if is_else {
            out.len() - last.flatten().unwrap_or(0)
        } else {
            0
        });
        if let Some(Some(last)) = last {
            let is_blank = |node: &Node| match &node.kind {
                Kind::Text(text) => text.trim().is_empty(),
                kind => matches!(kind, Kind::Break | Kind::Wrap),
            };
            let is_next = out[last + 1..].iter().all(is_blank);
            let gap = is_next.then(|| out.split_off(last + 1));
            if let Kind::Attached(flag, shown) = &mut out[last].kind {
                out[last].kind = Kind::If(vec![(Some(flag.clone()), std::mem::take(shown))]);
            }
            let Node {
                kind: Kind::If(arms),
                at: whole,
                ..
            } = &mut out[last]
            else {
                return;
            };
            self.spend(arms.len());
            if let Some(gap) = gap {
                let parting = gap
                    .iter()
                    .find(|it| matches!(it.kind, Kind::Break))
                    .or(gap.first());
                for (_, earlier) in arms.iter_mut() {
                    let is_parted = earlier
                        .last()
                        .is_some_and(|it| matches!(it.kind, Kind::Break));
                    earlier.extend(parting.filter(|_| !is_parted).cloned());
                }
                body.splice(..0, parting.cloned());
                whole.end = at.end;
                return arms.push((when, body));
            }
            let taken = self.made_up_variable();
            let set = |value: bool| Node::new(Kind::Set(taken.clone(), Expr::of(value)), &at);
            arms.iter_mut()
                .for_each(|(_, arm)| arm.insert(0, set(true)));
            out.insert(last, set(false));
            body.insert(0, set(true));
            let is_due = taken.clone().negated();
            when = Some(when.map_or(is_due.clone(), |when| is_due.with(And, when)));
            // A further `(else:)` is not due if the first branch was taken.
            return out.push(self.node(
                start,
                Kind::If(vec![(Some(taken), Vec::new()), (when, body)]),
            ));
        }
        if is_else {
            let note = Note::Broken(
                "this `(else:)` follows no `(if:)`".into(),
                "put one before it",
            );
            self.notes.push((calls[0].at.clone(), note));
        }
        out.push(self.node(start, Kind::If(vec![(when, body)])));
    }
}

/// A link to the passage before this one, which is not offered if there is none.
pub(super) fn back_link(at: &Bytes) -> Link {
    Link {
        body: vec![Node::new(Kind::Back, at)],
        condition: Some(Expr::op(Func::Previous, []).with(NotEqual, Expr::of(""))),
        ..Link::default()
    }
}
