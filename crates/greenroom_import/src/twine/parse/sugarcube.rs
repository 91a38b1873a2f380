//! SugarCube's macros, variables and styles.

use greenroom_story::source::BinaryOp::{Equal, Or};

use super::harlowe::back_link;
use super::library::is_among;
use super::{Parser, Until, code};
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Link, Node, Note};

const PAGE_EFFECTS: &str = "addclass removeclass toggleclass copy redo bookmark";
/// These have a second tag that divides them.
const DIVIDED: [(&str, &[&str]); 5] = [
    ("if", &["elseif", "else"]),
    ("switch", &["case", "default"]),
    ("timed", &["next"]),
    ("cycle", &["option", "optionsfrom"]),
    ("listbox", &["option", "optionsfrom"]),
];

/// `<<name args>>`
#[derive(Clone)]
struct Tag<'a> {
    name: &'a str,
    args: &'a str,
    at: Bytes,
}

/// The name in the `<<name` or `<</name` that a text starts with, with any slash.
fn tag_name(text: &str) -> Option<&str> {
    let after = text.strip_prefix("<<")?;
    let slash = usize::from(after.starts_with('/'));
    match after[slash..].chars().next()? {
        '=' | '-' if slash == 0 => Some(&after[..1]),
        first => first
            .is_alphabetic()
            .then(|| &after[..slash + code::name_length(&after[slash..], "-")]),
    }
}

fn is_end_of(tag: &str, name: &str) -> bool {
    tag.strip_prefix('/').or(tag.strip_prefix("end")) == Some(name)
}

impl<'a> Parser<'a> {
    pub(super) fn is_at_part_of(&self, name: &str, dividers: &[&str]) -> bool {
        tag_name(self.rest()).is_some_and(|tag| is_end_of(tag, name) || dividers.contains(&tag))
    }

    pub(super) fn sugarcube(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        if tag_name(rest).is_some() {
            if let Some(tag) = self.tag() {
                let nodes = self.macro_nodes(&tag);
                out.extend(nodes);
            }
        } else if let Some(length) = self.variable_length() {
            self.at += length;
            self.take_members();
            let value = self.expression(&self.text[start..self.at]);
            out.push(self.node(start, Kind::Print(value)));
        } else if rest.starts_with("[img[")
            || rest.starts_with("[<img[")
            || rest.starts_with("[>img[")
        {
            self.image(out);
        } else if self.eat("@@") {
            self.custom_style(start, out);
        } else if rest.starts_with('?')
            && rest[1..].starts_with(|it: char| it.is_ascii_alphabetic())
            && !self.text[..start].ends_with(|it: char| it.is_alphanumeric() || "?!.".contains(it))
        {
            // A template, which only a script can define.
            self.at += 1 + code::name_length(&rest[1..], "-");
            self.note(start, Note::Script);
        } else {
            return false;
        }
        true
    }

    /// The `.field` and `[index]` after a variable in text.
    fn take_members(&mut self) {
        loop {
            let rest = self.rest();
            let length = match rest.strip_prefix('.') {
                Some(field) if field.starts_with(char::is_alphabetic) => {
                    Some(1 + code::name_length(field, ""))
                }
                _ if rest.starts_with('[') && !rest.starts_with("[[") => {
                    let near = &rest[..rest.floor_char_boundary(100)];
                    code::bracket_length(near, self.dialect)
                        .filter(|it| self.expression(&near[..*it]) != Expr::Unread)
                }
                _ => None,
            };
            match length {
                Some(length) => self.at += length,
                None => return,
            }
        }
    }

    /// An image that is a link is named by its title, or else by its passage.
    fn image(&mut self, out: &mut Vec<Node>) {
        let start = self.at;
        let inside = &self.text[self.enclosed("[", "]]")];
        self.note(start, Note::PageEffect("an image".into()));
        let mut parts = inside.split_once('[').unwrap_or_default().1.split("][");
        let title = parts
            .next()
            .and_then(|it| it.split_once('|'))
            .map(|(title, _)| title);
        if let Some(target) = parts.next() {
            let at = start..self.at;
            let link = Link {
                label: vec![Node::new(Kind::Text(title.unwrap_or(target).into()), &at)],
                target: Some(self.target(target.trim())),
                body: self.statements(parts.next().unwrap_or_default(), &at),
                ..Link::default()
            };
            out.extend(self.link_nodes(start, link));
        }
    }

    /// `@@#id;.class;color:red;words@@`
    fn custom_style(&mut self, start: usize, out: &mut Vec<Node>) {
        if self.elements.iter().any(|(name, _)| name == "@@") {
            return self.end_element(start, "@@", out);
        }
        let (mut styles, mut selectors) = (Vec::new(), Vec::new());
        loop {
            let near = &self.rest()[..self.rest().floor_char_boundary(200)];
            let rule = near.split_once(';').map_or("", |(rule, _)| rule);
            let key = rule.split_once(':').map_or("", |(key, _)| key.trim());
            if rule.contains(['\n', '@']) {
                break;
            } else if rule.starts_with(['#', '.']) && code::name_length(rule, "#.- ") == rule.len()
            {
                let spaced = rule.replace('#', " #").replace('.', " .");
                selectors.extend(spaced.split_whitespace().map(String::from));
                self.notes.extend(
                    rule.contains('.')
                        .then(|| (start..self.at, Note::PageEffect("CSS".into()))),
                );
            } else if !key.is_empty() && key.bytes().all(|it| it.is_ascii_lowercase() || it == b'-')
            {
                styles.extend(self.css(start, rule));
            } else {
                break;
            }
            self.at += rule.len() + 1;
        }
        self.open_element((start, "@@"), styles, selectors, out);
    }

    fn tag(&mut self) -> Option<Tag<'a>> {
        let (start, rest) = (self.at, self.rest());
        let name = tag_name(rest)?;
        let after = &rest[2 + name.len()..];
        let mut outside = code::outside_strings(after, self.dialect).map(|(at, _)| at);
        let end = outside.find(|at| after.as_bytes()[*at..].starts_with(b">>"));
        self.spend(end.unwrap_or(after.len()));
        // A stray quote must not swallow the macros after it.
        let plain = self
            .find(start, ">>")
            .map(|at| at - (self.text.len() - after.len()));
        let is_sound = |end: &usize| Some(*end) == plain || self.opens_no_macro(&after[..*end]);
        let Some(end) = end.filter(is_sound).or(plain) else {
            self.at = self.row_end();
            self.note(start, Note::unclosed(format!("<<{name}")));
            return None;
        };
        self.at += 2 + name.len() + end + 2;
        let (args, at) = (after[..end].trim(), start..self.at);
        Some(Tag { name, args, at })
    }

    /// Whether arguments that have `>>` in a string open no macro outside one.
    fn opens_no_macro(&self, args: &str) -> bool {
        !code::outside_strings(args, self.dialect)
            .any(|(at, _)| args.as_bytes()[at..].starts_with(b"<<"))
    }

    /// Each tag of a macro, the first included, with what follows it.
    fn parts(&mut self, first: &Tag<'a>) -> Vec<(Tag<'a>, Vec<Node>)> {
        let dividers = DIVIDED.iter().find(|(name, _)| *name == first.name);
        let until = Until::Macro(first.name, dividers.map_or(&[], |(_, it)| it));
        let (mut parts, mut tag) = (Vec::new(), first.clone());
        loop {
            parts.push((tag, self.nodes(until)));
            match (self.fuel > 0).then(|| self.tag()).flatten() {
                Some(next) if is_end_of(next.name, first.name) => return parts,
                Some(next) => tag = next,
                None => {
                    self.notes.push((
                        first.at.clone(),
                        Note::unclosed(format!("<<{}>>", first.name)),
                    ));
                    return parts;
                }
            }
        }
    }

    fn body(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        self.parts(tag)
            .into_iter()
            .flat_map(|(_, nodes)| nodes)
            .collect()
    }

    /// Whether a macro that we do not know is closed before it is next opened.
    fn has_end(&mut self, name: &str) -> bool {
        let Some(end) = self.find(self.at, &format!("<</{name}>>")) else {
            return false;
        };
        let between = &self.text[self.at..end];
        !between
            .match_indices("<<")
            .any(|(at, _)| tag_name(&between[at..]) == Some(name))
    }

    /// A word with no quotes is text, and an expression is written in backticks.
    fn arguments(&mut self, tag: &Tag) -> Vec<Expr> {
        let each = code::split(tag.args, b" \t\n", self.dialect)
            .into_iter()
            .map(|typed| {
                let typed = typed.strip_suffix(',').unwrap_or(typed);
                let inside = |open, close| typed.strip_prefix(open)?.strip_suffix(close);
                match (inside("`", "`"), inside("[[", "]]"), self.expression(typed)) {
                    (Some(code), ..) => self.expression(code),
                    (_, Some(link), _) => {
                        self.target(link.rsplit(['|', '>']).next().unwrap_or(link).trim())
                    }
                    (.., Expr::Unread | Expr::Style) if !typed.starts_with(['$', '_']) => {
                        Expr::of(typed)
                    }
                    (.., Expr::Literal(_)) if typed.ends_with('s') => Expr::of(typed),
                    (.., value) => value,
                }
            });
        each.collect()
    }

    /// A passage, as one argument or as an expression that its writer did not put in backticks.
    fn passage_argument(&mut self, tag: &Tag) -> Expr {
        match self.expression(tag.args) {
            sum @ Expr::Op(Func::Binary(_), _) => sum,
            _ => self
                .arguments(tag)
                .into_iter()
                .next()
                .unwrap_or(Expr::Unread),
        }
    }

    /// The label and the target, as `[[label|target]]` or as two arguments.
    fn link_arguments(&mut self, tag: &Tag) -> Link {
        if let Some(offset) = self.text[tag.at.clone()]
            .find("[[")
            .filter(|_| tag.args.starts_with("[["))
        {
            let outer = (self.text, self.at);
            (self.text, self.at) = (&self.text[..tag.at.end], tag.at.start + offset);
            let link = self.read_link();
            (self.text, self.at) = outer;
            return link.unwrap_or_default();
        }
        let mut args = self.arguments(tag).into_iter();
        let label = args
            .next()
            .map(|it| self.shown(it, &tag.at))
            .unwrap_or_default();
        Link {
            label,
            target: args.next(),
            ..Link::default()
        }
    }

    fn link_macro(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        let mut link = self.link_arguments(tag);
        match tag.name {
            "back" | "return" => {
                let back = back_link(&tag.at);
                if link.label.is_empty() {
                    let word = if tag.name == "back" { "Back" } else { "Return" };
                    link.label.push(Node::new(Kind::Text(word.into()), &tag.at));
                }
                if tag.name == "back" {
                    self.note(tag.at.start, Note::Undo);
                }
                match (tag.name, &link.target) {
                    (_, Some(_)) => {}
                    ("back", _) => {
                        link = Link {
                            label: link.label,
                            ..back
                        }
                    }
                    _ => link.target = Some(Expr::op(Func::Previous, [])),
                }
            }
            "choice" => {}
            "link" | "button" | "click" => {
                // What such a link holds is run and not shown.
                link.body
                    .push(Node::new(Kind::Silent(self.body(tag)), &tag.at));
                link.repeats = true;
            }
            _ => (link.target, link.body) = (None, self.body(tag)),
        }
        self.link_nodes(tag.at.start, link)
    }

    fn branches(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        let (mut nodes, mut arms) = (Vec::new(), Vec::new());
        let subject = (tag.name == "switch").then(|| match self.expression(tag.args) {
            variable @ Expr::Variable(_) => variable,
            value => {
                let variable = self.made_up_variable();
                nodes.push(Node::new(Kind::Set(variable.clone(), value), &tag.at));
                variable
            }
        });
        for (part, body) in self.parts(tag) {
            let when = match (part.name, &subject) {
                ("switch", _) => continue,
                ("case", Some(subject)) => {
                    let cases = self
                        .arguments(&part)
                        .into_iter()
                        .map(|it| subject.clone().with(Equal, it));
                    Some(cases.reduce(|a, b| a.with(Or, b)).unwrap_or(Expr::Unread))
                }
                ("else" | "default", _) => {
                    part.args.strip_prefix("if ").map(|it| self.expression(it))
                }
                _ => Some(self.expression(part.args)),
            };
            arms.push((when, body));
        }
        nodes.push(self.node(tag.at.start, Kind::If(arms)));
        nodes
    }

    fn for_loop(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        let (body, at) = (self.body(tag), &tag.at);
        if let Some((names, array)) = tag.args.split_once(" range ") {
            let (index, item) = names
                .split_once(',')
                .map_or((None, names), |(a, b)| (Some(a), b));
            let variables = (index.map(|it| self.expression(it)), self.expression(item));
            return self.each(variables, self.expression(array), body, at);
        }
        let (first, condition, step) = match code::pieces(tag.args, b";", self.dialect)[..] {
            [first, condition, step] => (first, condition, step),
            _ => ("", tag.args, ""),
        };
        let mut nodes = self.statements(first, at);
        let condition = if condition.is_empty() {
            Expr::of(true)
        } else {
            self.expression(condition)
        };
        let step = self.statements(step, at);
        nodes.push(Node::new(
            Kind::Loop {
                condition,
                body,
                step,
            },
            at,
        ));
        nodes
    }

    fn macro_nodes(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        let at = &tag.at;
        let node = |kind| Node::new(kind, at);
        let kind = match tag.name {
            "set" | "run" => return self.statements(tag.args, at),
            "unset" => {
                let each = code::split(tag.args, b", ", self.dialect).into_iter();
                return each
                    .map(|it| node(Kind::Set(self.expression(it), Expr::Undefined)))
                    .collect();
            }
            "print" | "=" | "-" => return self.shown(self.expression(tag.args), at),
            "if" | "switch" => return self.branches(tag),
            "for" => return self.for_loop(tag),
            "break" => Kind::LeaveLoop,
            "continue" => Kind::NextRound,
            "goto" => Kind::Goto(self.passage_argument(tag)),
            "include" | "display" => Kind::Include(self.passage_argument(tag)),
            "link" | "button" | "click" | "linkreplace" | "linkappend" | "linkprepend" | "back"
            | "return" | "choice" => return self.link_macro(tag),
            "nobr" => {
                let outer = std::mem::replace(&mut self.joins_rows, true);
                let body = self.body(tag);
                self.joins_rows = outer;
                return body;
            }
            "silently" | "silent" => Kind::Silent(self.body(tag)),
            "capture" | "done" | "do" => return self.body(tag),
            "replace" | "append" | "prepend" | "remove" => {
                let first = self.arguments(tag).into_iter().next();
                let name = first
                    .as_ref()
                    .and_then(Expr::as_text)
                    .unwrap_or_default()
                    .to_owned();
                let clear = matches!(tag.name, "replace" | "remove")
                    .then(|| node(Kind::Clear(name.clone())));
                let body = if tag.name == "remove" {
                    Vec::new()
                } else {
                    self.body(tag)
                };
                let body = [
                    vec![node(Kind::Enter(name.clone()))],
                    body,
                    vec![node(Kind::Leave(name))],
                ];
                return clear
                    .into_iter()
                    .chain([node(Kind::Apart(body.concat()))])
                    .collect();
            }
            "timed" | "repeat" => {
                self.notes
                    .push((at.clone(), Note::Timer(format!("<<{}>>", tag.name))));
                return self
                    .parts(tag)
                    .into_iter()
                    .map(|(_, body)| node(Kind::Later(body)))
                    .collect();
            }
            "type" => return self.body(tag),
            "stop" => return Vec::new(),
            "widget" => {
                let name = self
                    .arguments(tag)
                    .first()
                    .and_then(Expr::as_text)
                    .map(String::from);
                Kind::Widget(name.unwrap_or_default(), self.body(tag))
            }
            "script" => {
                self.at = at.start;
                let closed = self
                    .find(at.start, "<</script>>")
                    .map(|it| it + "<</script>>".len());
                self.at = closed.unwrap_or(self.text.len());
                self.notes.push((at.clone(), Note::Script));
                return Vec::new();
            }
            name if is_among(PAGE_EFFECTS, name) => {
                self.notes
                    .push((at.clone(), Note::effect(format!("<<{name}>>"))));
                return Vec::new();
            }
            name if name.starts_with('/')
                || is_among("else elseif endif case default next", name) =>
            {
                let what = format!("`<<{name}>>` belongs to no macro that is open here");
                self.notes.push((
                    at.clone(),
                    Note::Broken(what, "remove it, or open its macro"),
                ));
                return Vec::new();
            }
            _ => return self.other_macro(tag),
        };
        vec![node(kind)]
    }

    /// An input starts at its default, until the game sets another value.
    fn other_macro(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        let (mut args, mut kinds) = (self.arguments(tag), Vec::new());
        let mut body = None;
        if matches!(tag.name, "cycle" | "listbox") {
            args.truncate(1);
            for (option, _) in self
                .parts(tag)
                .into_iter()
                .filter(|(it, _)| it.name == "option")
            {
                args.extend(self.arguments(&option).into_iter().take(2).next_back());
            }
        } else if self.has_end(tag.name) {
            body = Some(self.body(tag));
        }
        let is_checked = args.contains(&Expr::of("checked"));
        let default = match tag.name {
            "textbox" | "numberbox" | "textarea" | "cycle" | "listbox" => args.get(1),
            "checkbox" => args.get(1 + usize::from(is_checked)),
            "radiobutton" => args.get(1).filter(|_| is_checked),
            _ => None,
        };
        if let Some((variable, default)) = args.first().and_then(Expr::as_text).zip(default) {
            self.assign(
                self.expression(variable),
                default.clone(),
                &tag.at,
                &mut kinds,
            );
        }
        kinds.push(Kind::Macro {
            name: tag.name.into(),
            args,
            typed: tag.args.into(),
            body,
        });
        kinds
            .into_iter()
            .map(|kind| Node::new(kind, &tag.at))
            .collect()
    }
}
