//! What each of Harlowe's macros does.

use super::{Call, back_link, is_click, takes_hook};
use crate::twine::parse::library::{self, is_among};
use crate::twine::parse::{Parser, code, html};
use crate::twine::syntax::{Expr, Func, Kind, Link, Node, Note, Spot};

const PAGE_EFFECTS: &str = "enchant enchantin change animate scroll gotourl openurl reload \
    restart savegame loadgame forgetundos forgetvisits seed mockvisits mockturns debug \
    linkfullscreen iconundo iconredo iconfullscreen iconrestart iconcounter meter storylet \
    exclusivity urgency metadata linkstorylet";

fn hook_name(value: &Expr) -> Option<String> {
    match value {
        Expr::Hook(name) => Some(name.clone()),
        _ => None,
    }
}

impl Parser<'_> {
    fn link_of(&mut self, call: &Call, label: Option<&Expr>, link: Link) -> Vec<Node> {
        let label = self.shown(label.cloned().unwrap_or(Expr::Unread), &call.at);
        self.link_nodes(call.at.start, Link { label, ..link })
    }

    /// Puts a changer to work on a hook.
    pub(super) fn apply(&mut self, call: &Call, mut body: Vec<Node>) -> Vec<Node> {
        let (args, at) = (self.args(call), &call.at);
        let node = |kind| Node::new(kind, at);
        let styled = |name, value: String, body: Vec<Node>| {
            [
                vec![node(Kind::Open(name, value))],
                body,
                vec![node(Kind::Close(name))],
            ]
            .concat()
        };
        let style = |it: &Expr| match it.as_text()? {
            "bold" => Some("b"),
            "italic" => Some("i"),
            "underline" => Some("u"),
            "strike" => Some("s"),
            _ => None,
        };
        let kind = match (&*call.name, &args[..]) {
            ("", _) => Kind::Attached(self.expression(call.typed), body),
            ("linkrevealgoto", _) => {
                let link = Link {
                    body,
                    target: args.get(1).or(args.first()).cloned(),
                    ..Link::default()
                };
                return self.link_of(call, args.first(), link);
            }
            (name, _) if name.starts_with("link") && name != "linkstyle" => {
                let repeats = matches!(name, "linkrepeat" | "linkrerun");
                return self.link_of(
                    call,
                    args.first(),
                    Link {
                        body,
                        repeats,
                        ..Link::default()
                    },
                );
            }
            (name, [spot, ..]) if is_click(name) => match spot {
                Expr::Hook(hook) if is_among("page passage", hook) => {
                    Kind::Click(Spot::Anywhere, body)
                }
                Expr::Hook(hook) => {
                    body.splice(
                        ..0,
                        name.ends_with("replace")
                            .then(|| node(Kind::Clear(hook.clone()))),
                    );
                    Kind::Click(Spot::Hook(hook.clone()), body)
                }
                _ if let Some(words) = spot.as_text() => {
                    Kind::Click(Spot::Words(words.into()), body)
                }
                _ => {
                    return self.link_of(
                        call,
                        Some(spot),
                        Link {
                            body,
                            ..Link::default()
                        },
                    );
                }
            },
            ("replace" | "append" | "prepend", _) => {
                body = vec![node(Kind::Apart(body))];
                for hook in args.iter().filter_map(hook_name) {
                    body.insert(0, node(Kind::Enter(hook.clone())));
                    body.splice(
                        ..0,
                        (call.name == "replace").then(|| node(Kind::Clear(hook.clone()))),
                    );
                    body.push(node(Kind::Leave(hook)));
                }
                return body;
            }
            ("for" | "loop", [_, items @ ..]) => return self.for_each(call, items, body),
            ("live" | "after" | "event" | "more", _) => {
                self.notes
                    .push((at.clone(), Note::Timer(format!("({}:)", call.typed))));
                let when = call
                    .args
                    .trim()
                    .strip_prefix("when ")
                    .map(|it| self.expression(it));
                let is_timed = when.is_none() || call.args.contains("time");
                Kind::Later(if is_timed {
                    body
                } else {
                    vec![node(Kind::If(vec![(when, body)]))]
                })
            }
            ("hook", [name]) if let Some(name) = name.as_text() => Kind::Hook {
                name: name.to_lowercase(),
                is_hidden: false,
                body,
            },
            ("hidden", _) => {
                if let [
                    Node {
                        kind: Kind::Hook { is_hidden, .. },
                        ..
                    },
                ] = &mut body[..]
                {
                    *is_hidden = true;
                    return body;
                }
                return Vec::new();
            }
            ("textstyle", [it]) if let Some(name) = style(it) => {
                return styled(name, String::new(), body);
            }
            ("color" | "colour" | "textcolor" | "textcolour", _)
                if let Some(colour) = html::colour(call.args) =>
            {
                return styled("color", colour, body);
            }
            (name, _) if takes_hook(name) => {
                self.notes
                    .push((at.clone(), Note::effect(format!("({}:)", call.typed))));
                return body;
            }
            _ => return [self.command(call), body].concat(),
        };
        vec![node(kind)]
    }

    fn for_each(&mut self, call: &Call, items: &[Expr], mut body: Vec<Node>) -> Vec<Node> {
        let head = code::split(call.args, b",", self.dialect)[0];
        let head = head.strip_prefix("each ").unwrap_or(head);
        let (item, filter) = head
            .split_once(" where ")
            .map_or((head, None), |(a, b)| (a, Some(b)));
        let item = self.expression(item);
        if let Some(filter) = filter {
            let mut reader = self.reader(filter);
            reader.it = Some(item.clone());
            let when = reader
                .value()
                .filter(|_| reader.is_done())
                .unwrap_or(Expr::Unread);
            body = vec![Node::new(Kind::If(vec![(Some(when), body)]), &call.at)];
        }
        self.each((None, item), Expr::op(Func::Array, items), body, &call.at)
    }

    /// A macro or a variable that stands by itself.
    pub(super) fn command(&mut self, call: &Call) -> Vec<Node> {
        let at = &call.at;
        if matches!(&*call.name, "set" | "put") {
            return self.statements(call.args, at);
        }
        let args = self.args(call);
        let (first, node) = (args.first().cloned().unwrap_or(Expr::Unread), |kind| {
            Node::new(kind, at)
        });
        let kind = match &*call.name {
            "" => return vec![self.node(at.start, Kind::Print(self.expression(call.typed)))],
            "print" | "verbatimprint" => return self.shown(first, at),
            "goto" | "redirect" => Kind::Goto(first),
            "display" => Kind::Include(first),
            "linkgoto" => {
                let link = Link {
                    target: args.last().cloned(),
                    ..Link::default()
                };
                return self.link_of(call, args.first(), link);
            }
            name if is_click(name) && name.ends_with("goto") => {
                let click = Call {
                    name: "click".into(),
                    at: at.clone(),
                    ..*call
                };
                return self.apply(
                    &click,
                    vec![node(Kind::Goto(args.last().cloned().unwrap_or(first)))],
                );
            }
            "undo" | "linkundo" => {
                self.notes.push((at.clone(), Note::Undo));
                if call.name == "undo" {
                    return vec![node(Kind::Back)];
                }
                return self.link_of(call, args.first(), back_link(at));
            }
            "show" | "rerun" | "linkshow" => {
                let hooks = args.iter().filter_map(hook_name);
                let body = hooks
                    .flat_map(|it| [node(Kind::Clear(it.clone())), node(Kind::Show(it))])
                    .collect();
                if call.name != "linkshow" {
                    return body;
                }
                return self.link_of(
                    call,
                    args.first(),
                    Link {
                        body,
                        ..Link::default()
                    },
                );
            }
            "hide" => {
                return args
                    .iter()
                    .filter_map(hook_name)
                    .map(|it| node(Kind::Clear(it)))
                    .collect();
            }
            "stop" | "ignore" => return Vec::new(),
            name if is_among(PAGE_EFFECTS, name) => {
                self.notes
                    .push((at.clone(), Note::effect(format!("({}:)", call.typed))));
                return Vec::new();
            }
            _ => match library::harlowe(call.typed, args) {
                Expr::Call(name, _) => return self.unknown(call, name),
                value => return self.shown(value, at),
            },
        };
        vec![node(kind)]
    }

    fn unknown(&mut self, call: &Call, name: String) -> Vec<Node> {
        let is_word = |text: &str| code::name_length(text, "-./") == text.len();
        let (mut args, mut kinds, mut bound) = (Vec::new(), Vec::new(), None);
        for typed in code::split(call.args, b",", self.dialect) {
            let variable = typed.strip_prefix("bind ").or(typed.strip_prefix("2bind "));
            args.push(match (variable, self.expression(typed)) {
                (Some(variable), _) => {
                    bound = Some((self.expression(variable), args.len() + 1));
                    Expr::of(variable.trim())
                }
                (_, Expr::Unread | Expr::Style) if is_word(typed) => Expr::of(typed),
                (_, value) => value,
            });
        }
        let is_prose = call
            .args
            .chars()
            .all(|it| it.is_alphanumeric() || " ,.'’!?-".contains(it));
        if args.contains(&Expr::Unread) && is_prose {
            let what = format!(
                "`({}:` starts a macro in Harlowe, and is shown as typed",
                call.typed
            );
            self.notes.push((
                call.at.clone(),
                Note::Broken(what, "put a space before the colon"),
            ));
            return vec![Node::new(
                Kind::Verbatim(self.text[call.at.clone()].into()),
                &call.at,
            )];
        }
        // An input starts at its first value, until the game sets another.
        if let Some((variable, next)) =
            bound.filter(|_| is_among("cyclinglink seqlink dropdown", &call.name))
        {
            let values = Expr::op(Func::Array, &args[next..]);
            let first = args.get(next).filter(|it| it.as_text().is_some()).cloned();
            let first = first.unwrap_or_else(|| Expr::op(Func::Nth, [values, Expr::of(1)]));
            self.assign(variable, first, &call.at, &mut kinds);
        }
        kinds.push(Kind::command(name, args));
        kinds
            .into_iter()
            .map(|kind| Node::new(kind, &call.at))
            .collect()
    }
}
