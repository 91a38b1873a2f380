//! What each of SugarCube's macros does.

use greenroom_story::source::BinaryOp::{Equal, Or};

use super::Tag;
use crate::twine::parse::harlowe::back_link;
use crate::twine::parse::library::is_among;
use crate::twine::parse::{Parser, code};
use crate::twine::syntax::{Expr, Func, Kind, Link, Node, Note};

const PAGE_EFFECTS: &str = "addclass removeclass toggleclass copy redo bookmark";

impl<'a> Parser<'a> {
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

    pub(super) fn macro_nodes(&mut self, tag: &Tag<'a>) -> Vec<Node> {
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
